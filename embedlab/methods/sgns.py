"""word2vec's skip-gram with negative sampling (Mikolov et al. 2013), trained by gensim."""

from dataclasses import dataclass
from typing import Any

from embedlab.message import Message
from embedlab.methods.families.skipgram import SkipGram
from embedlab.works import MIKOLOV_2013B


@dataclass(frozen=True, kw_only=True)
class Sgns(SkipGram):
    """Learns to tell a word's contexts from words drawn at random."""

    name = "sgns"
    title = "word2vec SGNS"
    summary = Message("skip-gram with negative sampling (", MIKOLOV_2013B, ")")

    def model(self, types: int, **options: Any) -> Any:
        from gensim.models import Word2Vec

        return Word2Vec(**options)
