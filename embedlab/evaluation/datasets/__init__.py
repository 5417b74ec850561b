"""Test sets of rated pairs and analogies: the catalogue, and readers of users' files."""
