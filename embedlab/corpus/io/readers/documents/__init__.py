"""Readers of formatted documents: Word, PDF, HTML and Markdown."""
