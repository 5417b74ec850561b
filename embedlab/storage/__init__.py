"""What is kept on disk: the result store, uploads, downloads and atomic writes."""
