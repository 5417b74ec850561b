"""Worker processes, and who waits for which result."""
