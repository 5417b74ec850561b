"""Readers of annotated corpora, which have a token on each line."""
