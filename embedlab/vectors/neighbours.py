"""A word's nearest words, as the library gives them."""

from html import escape
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pandas as pd

TRUSTED_COUNT = 5
"""A word that is seen less often is near another mostly by the chance of one passage."""


class _Pair(NamedTuple):
    word: str
    cosine: float


class Neighbour(_Pair):
    """A word near another. It unpacks as `word, cosine`.

    Attributes
    ----------
    word : str
    cosine : float
        How near it is, from -1 to 1.
    count : int or None
        How often it was seen, if the vectors record that.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> vectors.neighbours("tea")[0]
    Neighbour(word='coffee', cosine=0..., count=3)
    """

    count: int | None = None  # type: ignore[assignment]

    @classmethod
    def of(cls, word: str, cosine: float, count: int | None) -> "Neighbour":
        """A neighbour with its count, which is no part of the pair."""
        neighbour = cls(word, cosine)
        neighbour.count = count
        return neighbour

    def __repr__(self) -> str:
        return f"Neighbour(word={self.word!r}, cosine={self.cosine:.3f}, count={self.count})"


class Neighbours(list[Neighbour]):
    """A list of `Neighbour`s, nearest first. In a notebook it shows itself as a table.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> [word for word, cosine in vectors.neighbours("tea", top=1)]
    ['coffee']
    """

    def warning(self, remedy: str = f"min_count={TRUSTED_COUNT}") -> str:
        """Warn if most of the list is words that were seen only once.

        Parameters
        ----------
        remedy : str, default "min_count=5"
            What to tell the reader to add, so that such words are left out.

        Returns
        -------
        str
            Two sentences, or an empty string if there is nothing to warn of.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.neighbours("tea", top=3, max_count=1).warning()
        '3 of these 3 words are seen only once, ...'
        """
        once = sum(neighbour.count == 1 for neighbour in self)
        if 2 * once <= len(self):
            return ""
        return (
            f"{once} of these {len(self)} words are seen only once, so they may be near by chance. "
            f"For words with more evidence, add {remedy}."
        )

    def to_frame(self) -> "pd.DataFrame":
        """Copy the list to a table.

        Returns
        -------
        pandas.DataFrame
            A row for each neighbour, with its `word`, `cosine` and `count`.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.neighbours("tea").to_frame().loc[0, "word"]
        'coffee'
        """
        import pandas as pd

        rows = [(*neighbour, neighbour.count) for neighbour in self]
        return pd.DataFrame(rows, columns=["word", "cosine", "count"])

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.warning()}".strip()

    def _repr_html_(self) -> str:
        table = self.to_frame().to_html(index=False, border=0, float_format="{:.3f}".format)
        return f"{table}<p>{escape(self.warning())}</p>"
