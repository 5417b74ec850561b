"""Readers of wiki dumps."""
