"""The field's terms in plain words, for the place on a page where each first appears."""

PAPER = "the smoothing paper (Jungmaier, Kassner and Roth 2020)"

PURPOSE = (
    "embedlab learns from a small text which words are alike, and shows what smoothing does to its "
    "rare words. Smoothing adds a tiny count, λ, to every pair of words, so that a single chance "
    "meeting weighs less."
)

PLANTED = (
    "Nobody has rated your rare words, so we plant some whose meaning is known. A few occurrences "
    "of a common word are treated as a separate, rare word. All its other occurrences, its source, "
    "mean exactly the same."
)

PLANTED_IN_BRIEF = (
    "We plant rare words whose true meaning is known, by making common words rare on purpose. Then "
    "we look for that meaning among each one's nearest words."
)

RATINGS = (
    "In a test set, people have rated how alike pairs of mostly common words are. The score, "
    "Spearman's ρ, is 1 if we order the pairs as they did, and 0 by chance."
)

PPMI = (
    "PMI (pointwise mutual information) says how much more often a word and a context, a word near "
    "it, meet than chance would have them. A word's PPMI row holds its positive PMI values."
)

PMI = f"{PPMI} The SVD compresses that row into the word's vector."

COSINE = (
    "Nearness is the cosine of two words' vectors: 1 if they are used alike, near 0 if unrelated."
)

MAP = "The words are a sample, from the rarest to the commonest. The axes mean nothing."
