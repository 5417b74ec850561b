"""The Learn page: a lesson from counts to a score."""
