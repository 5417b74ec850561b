"""Readers of recorded speech: subtitles, ELAN and Toolbox."""
