"""The larger parts of pages, one file each, so that a script in pages/ reads as an outline."""
