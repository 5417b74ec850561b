"""The steps that `subword` and `blend` add after the SVD, to help rare words."""
