"""What several methods share: an SVD of PPMI, a weighted fit, or gensim's training."""
