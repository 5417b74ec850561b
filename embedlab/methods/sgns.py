"""word2vec's skip-gram with negative sampling (Mikolov et al. 2013), trained by gensim."""

from dataclasses import dataclass
from typing import Any

from embedlab.message import Message
from embedlab.methods.families.skipgram import SkipGram
from embedlab.works import MIKOLOV_2013B


@dataclass(frozen=True, kw_only=True)
class Sgns(SkipGram):
    """word2vec's skip-gram with negative sampling, trained by gensim.

    It learns to tell a word's contexts from words that are drawn at random (Mikolov et al. 2013).
    Its defaults were made for billions of tokens.

    Parameters
    ----------
    window : int, default 5
        Context words on each side, up to 50. A window never crosses a document's border.
    dim : int, default 100
        The length of a vector, up to 1,000. A tiny vocabulary gets fewer, with a notice.
    min_count : int, default 1
        Rarer words are taken out of the text, and get no vector.
    epochs : int, default 5
        The passes through the text. A small text needs more.
    negative : int, default 5
        The negative samples for each pair in the text.
    rate : float, default 0.025
        The learning rate at the start. It falls to nearly 0 by the last epoch.
    subsample : float, default 0.001
        Thin out the words that make up more than this share of the text. 0 is off.
    alpha : float, default 0.75
        Negative samples are drawn by their counts to this power.
    threads : {"all", "one"}, default "all"
        With "all", two runs give slightly different vectors. With "one" they are equal.

    Examples
    --------
    >>> embedlab.train("toy", embedlab.Sgns(epochs=10, dim=20))
    <Vectors: 189 words, 20 dimensions>
    """

    name = "sgns"
    title = "word2vec SGNS"
    in_brief = "Learns to guess which words stand near each word."
    summary = Message("skip-gram with negative sampling (", MIKOLOV_2013B, ")")

    def model(self, types: int, **options: Any) -> Any:
        from gensim.models import Word2Vec

        return Word2Vec(**options)
