"""Readers of files with a document in each row or record."""
