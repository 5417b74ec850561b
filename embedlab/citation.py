"""A methods paragraph for a paper, and the BibTeX entries of the works that it names."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import Self

from embedlab import __version__
from embedlab.message import joined, works_in


@dataclass(frozen=True, repr=False)
class Citation:
    """How a result was made, ready for a paper. A result's `cite()` gives one.

    Attributes
    ----------
    paragraph : str
        For the methods section: the text and its checksum, every setting, the seeds and the
        version of embedlab.

    Examples
    --------
    >>> cited = embedlab.train("toy", embedlab.Dirichlet(dim=20)).cite()
    >>> cited.keys
    ['jungmaier2020']
    >>> print(cited.bibtex)
    @inproceedings{jungmaier2020, ...
    """

    paragraph: str

    @property
    def keys(self) -> list[str]:
        """The BibTeX keys of the works that the paragraph cites, in alphabetical order."""
        return sorted({work.key for work in works_in([self.paragraph])})

    @property
    def bibtex(self) -> str:
        """The BibTeX entries of those works."""
        # Vectors that a later release saved may cite a work that this one has no entry for.
        return "\n\n".join(_entries()[key] for key in self.keys if key in _entries())

    def __repr__(self) -> str:
        return f"{self.paragraph}\n\n{self.bibtex}".strip()

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.paragraph)}</p><pre>{escape(self.bibtex)}</pre>"


def citation(sentences: Iterable[str]) -> Citation:
    """The sentences as one paragraph. Plans often share sentences, and each is said only once."""
    distinct = dict.fromkeys(sentence for sentence in sentences if sentence)
    return Citation(joined(distinct))


def software() -> str:
    """The sentence that opens every methods paragraph."""
    return f"We used embedlab {__version__}."


class Citable:
    """A result that knows how it was made."""

    provenance: tuple[str, ...] = ()
    """The sentences of its methods paragraph."""

    def cite(self) -> Citation:
        """Say how this was made, for the methods section of a paper.

        Returns
        -------
        Citation
            Its `paragraph` names the text and its checksum, every setting, the seeds and the
            version. Its `bibtex` has the entries of the works that the paragraph cites.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> print(vectors.cite().paragraph)
        We used embedlab ... (Jungmaier et al. 2020), with window = 5, dimensions = 20, ...
        """
        return citation(self.provenance or ["How this was made is not recorded."])

    def made_by(self, sentences: Iterable[str]) -> Self:
        """A copy with these sentences as its methods paragraph.

        The result itself is not changed, since texts that differ only in their names share it.
        """
        result = copy.copy(self)
        object.__setattr__(result, "provenance", tuple(sentences))
        return result


@cache
def _entries() -> dict[str, str]:
    """The entries of `references.bib` by key. Each begins like `@article{hill2015,`."""
    text = Path(__file__).with_name("references.bib").read_text("ascii")
    entries = {}
    for entry in text.strip().split("\n\n"):
        key = entry[entry.index("{") + 1 : entry.index(",")]
        entries[key] = entry
    return entries
