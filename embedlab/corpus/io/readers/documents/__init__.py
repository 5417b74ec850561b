"""Readers of formatted documents: Word, PDF, HTML, Markdown and TEI."""
