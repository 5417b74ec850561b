"""Test sets, and how vectors score on them."""
