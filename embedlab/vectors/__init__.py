"""The one result type of every method, and its file formats."""
