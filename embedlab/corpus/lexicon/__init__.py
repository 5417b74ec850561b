"""Changes to the tokens that a user asks for: stop words, lemmas and phrases."""
