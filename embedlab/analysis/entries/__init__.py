"""What does the text say about a word? Its lines, its collocates, and lists of such entries."""
