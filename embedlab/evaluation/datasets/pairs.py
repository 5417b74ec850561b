"""Word pairs that people have rated, and the files that hold them."""

import csv
import hashlib
import io
import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from embedlab.checks import as_optional_string, as_path
from embedlab.errors import InputError
from embedlab.evaluation.datasets.pair_files import parse_pairs
from embedlab.tabular.cells import as_text


@dataclass(frozen=True, eq=False, repr=False)
class Pairs:
    """`ratings[i]` says how alike `firsts[i]` and `seconds[i]` are. Only their order counts.

    Words are kept as the file spells them; vectors normalise them when they look them up.
    `layout` says in a sentence how the file was understood. In the app, `uploads` holds the id
    of the upload that it came from.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("mine.csv").write_text("tea,coffee,9\\ntea,horse,1\\ncat,dog,7\\n")
    >>> pairs = embedlab.read_pairs("mine.csv")
    >>> pairs.firsts[0], pairs.seconds[0], float(pairs.ratings[0])
    ('tea', 'coffee', 9.0)
    """

    name: str
    firsts: tuple[str, ...]
    seconds: tuple[str, ...]
    ratings: np.ndarray
    notices: tuple[str, ...] = ()
    layout: str = ""
    translated: bool = False
    uploads: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "firsts", tuple(self.firsts))
        object.__setattr__(self, "seconds", tuple(self.seconds))
        object.__setattr__(self, "ratings", np.asarray(self.ratings, dtype=np.float64))
        if len(self.seconds) != len(self) or self.ratings.shape != (len(self),):
            raise InputError(f"Every pair of {self.name} needs two words and one rating.")
        if not np.isfinite(self.ratings).all():
            raise InputError(f"{self.name} has a rating that is not a number. Leave that pair out.")

    def __repr__(self) -> str:
        return f"<Pairs {self.name}: {len(self):,} pairs>"

    def __len__(self) -> int:
        return len(self.firsts)

    @cached_property
    def digest(self) -> str:
        """Names the words and ratings, whatever the file was called and however it was saved."""
        words = json.dumps([self.firsts, self.seconds]).encode()
        return hashlib.sha256(words + self.ratings.astype("<f8").tobytes()).hexdigest()


def read_pairs(
    path: str | os.PathLike[str], *, encoding: str | None = None, header_rows: int | None = None
) -> Pairs:
    """Read two words and a rating from each row of a text file or a spreadsheet.

    Parameters
    ----------
    path : str or path
        A CSV, TSV, plain text or xlsx file. The separator and the columns are recognised.
    encoding : str, optional
        The file's encoding, if it is recognised wrongly.
    header_rows : int, optional
        How many rows at the top are not pairs, if the result's `layout` shows a wrong guess.

    Returns
    -------
    Pairs
        A test set for `evaluate`, `sweep` and `compare`. Its `notices` name any row left out.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("mine.csv").write_text("word1,word2,rating\\ncat,dog,7.5\\ncat,car,1\\n")
    >>> pairs = embedlab.read_pairs("mine.csv")
    >>> pairs.seconds, pairs.ratings.tolist()
    (('dog', 'car'), [7.5, 1.0])
    """
    path, encoding = as_path("path", path), as_optional_string("encoding", encoding)
    return Pairs(path.stem, *parse_pairs(path, encoding, header_rows))


def ratings_template(pairs: Iterable[tuple[str, str]]) -> bytes:
    """A CSV file with the pairs and an empty column, for people to write their ratings in."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["word1", "word2", "rating"])
    writer.writerows([as_text(first), as_text(second), ""] for first, second in pairs)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to recognise UTF-8.
