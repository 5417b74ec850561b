"""From files to documents: finding, unpacking, decoding, and a reader for each format."""
