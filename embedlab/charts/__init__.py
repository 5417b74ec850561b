"""A result in, a plotly Figure out. Nothing here needs the app."""
