"""The Learn page: the course of `web/course` in a frame, with the sidebar's corpus."""
