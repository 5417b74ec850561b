"""Word embeddings from small corpora, and what smoothing does to them."""

__version__ = "0.1.0"
