"""What is known about each document, and selecting documents by it."""
