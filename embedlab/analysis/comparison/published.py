"""Table 2 of Jungmaier, Kassner and Roth (2020). These figures are theirs, not measured here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

SETS = ("RG-65", "WordSim-353", "SimLex-999", "MEN", "RW")


@dataclass(frozen=True)
class Published:
    corpus: str
    tokens: int
    scores: dict[str, tuple[float, ...]]
    """Each method's ρ on the first so many of `SETS`."""

    @property
    def label(self) -> str:
        return (
            f"Published by Jungmaier, Kassner and Roth (2020), not measured here: {self.corpus}, "
            f"{self.tokens:,} tokens"
        )

    def to_json(self) -> dict[str, object]:
        scores = {name: dict(zip(SETS, own, strict=False)) for name, own in self.scores.items()}
        return {"source": self.label, "scores": scores}


_BY_NAME = {
    r"enwik9(\.\w+)?": Published(
        "all of enwik9",
        124_301_827,
        {
            "sgns": (0.718, 0.674, 0.306, 0.690, 0.294),
            "pu": (0.700, 0.689, 0.267, 0.718, 0.217),
            "dirichlet": (0.744, 0.738, 0.314, 0.726, 0.308),
        },
    ),
    r"wikipedia: *lb|lbwiki[-.].*": Published(
        "the Luxembourgish Wikipedia of 2019",
        6_268_907,
        {
            "sgns": (0.146, 0.133, 0.069, 0.186),
            "pu": (0.267, 0.239, 0.075, 0.337),
            "dirichlet": (0.302, 0.193, 0.054, 0.351),
        },
    ),
    r"wikipedia: *mt|mtwiki[-.].*": Published(
        "the Maltese Wikipedia of 2019",
        1_617_402,
        {
            "sgns": (0.063, 0.047, 0.074, 0.168),
            "pu": (0.059, 0.191, 0.068, 0.320),
            "dirichlet": (0.141, 0.208, 0.106, 0.351),
        },
    ),
}


def published_for(paths: Sequence[str]) -> Published | None:
    """The paper's figures, if the corpus is one of its three: by catalogue name or file name."""
    if len(paths) != 1:
        return None
    name = PurePath(paths[0]).name.strip().lower()
    for pattern, published in _BY_NAME.items():
        if re.fullmatch(pattern, name):
            return published
    return None
