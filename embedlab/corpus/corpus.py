"""A corpus: word ids in running order, with document borders and the text behind them."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from itertools import compress, starmap
from typing import TYPE_CHECKING, Any

import numpy as np

from embedlab.checks import as_integer, as_string, as_strings
from embedlab.corpus.fields import where
from embedlab.corpus.fields.fields import FILE, FOLDER, NONE, Field, Values, find_field
from embedlab.corpus.report import Report
from embedlab.corpus.sizes import Size, token_count
from embedlab.corpus.text import SourceText
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

_BLOCK = 1 << 18
"""Tokens handled at once, since NumPy makes a 64-bit copy of any index."""


@dataclass(frozen=True)
class Line:
    """A word in its source text, which is `before + word + after`, and its document's title."""

    before: str
    word: str
    after: str
    title: str
    fields: Values = ()

    @property
    def citation(self) -> str:
        """The document's first short fields, and its title, which names the file."""
        short = [
            f"{name}: {value}"
            for name, value in self.fields
            if name not in (FILE, FOLDER) and len(name) + len(value) <= 60 and value != self.title
        ]
        return " · ".join([*short[:5], self.title])


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Token `i` is `words[ids[i]]`; document `d` is tokens `borders[d]` to `borders[d + 1]`.

    `words` runs from the most frequent down, with ties in order of first occurrence. Every word
    occurs, and no document is empty.
    """

    ids: np.ndarray
    words: tuple[str, ...]
    frequencies: np.ndarray
    borders: np.ndarray
    titles: tuple[str, ...]
    tokenizer: Tokenizer
    source: SourceText
    report: Report
    notices: tuple[str, ...] = ()
    start: int | None = None
    """For a slice, its first token's place in the corpus that was read."""
    fields: tuple[Field, ...] = ()
    selections: tuple[str, ...] = ()
    """In words, each step by which `where` has cut it."""

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus: {len(self):,} tokens, {len(self.words):,} types>"

    def _repr_html_(self) -> str:
        documents = f"{len(self.titles):,} document{'' if len(self.titles) == 1 else 's'}"
        about = f"{len(self):,} tokens, {len(self.words):,} types, {documents}"
        opening = f"“{self.text(0, 30)[:400]}{' …' if len(self) > 30 else ''}”"
        lines = "<br>".join(map(escape, (about, opening, *self.notices)))
        # The classes keep Jupyter from typesetting what stands between two dollar signs.
        return f'<p class="tex2jax_ignore mathjax_ignore"><b>Corpus</b>: {lines}</p>'

    def to_frame(self) -> "pd.DataFrame":
        """The frequency list: each `word` and its `count`, from the most frequent down."""
        import pandas as pd

        return pd.DataFrame({"word": self.words, "count": self.frequencies})

    @cached_property
    def digest(self) -> str:
        """Equal for corpora with the same tokens, borders and tokenizer."""
        head = [len(self), len(self.borders), list(self.tokenizer.settings.values()), self.words]
        digest = hashlib.sha256(json.dumps(head).encode())
        digest.update(np.ascontiguousarray(self.ids, "<i4").data)
        digest.update(np.ascontiguousarray(self.borders, "<i8").data)
        return digest.hexdigest()

    @property
    def document_sizes(self) -> np.ndarray:
        """The number of tokens in each document."""
        return np.diff(self.borders)

    def count_of(self, word: str) -> int:
        """How often a word is seen, whatever its letter case."""
        form = self.tokenizer.normalise(as_string("word", word))
        return int(self.frequencies[self.words.index(form)]) if form in self.words else 0

    def first(self, n: Size) -> "Corpus":
        """The first `n` tokens, such as `100_000`, `1e5` or `"100k"`."""
        return self._slice(0, token_count(n))

    def last(self, n: Size) -> "Corpus":
        """The last `n` tokens."""
        n = token_count(n)
        return self._slice(len(self) - n, len(self)) if 0 < n <= len(self) else self._slice(0, n)

    def range(self, start: Size, stop: Size) -> "Corpus":
        """Tokens `start` to `stop`, counted from 0 and without `stop` itself."""
        return self._slice(token_count(start), token_count(stop))

    def where(self, *conditions: str, **values: Any) -> "Corpus":
        """The documents that meet every condition, such as `"year=1946:1980"` or `party="Whig"`.

        A value may be a list of values or a range, which includes both its ends.
        """
        asked = [*map(str, conditions), *(f"{k}={where.spell(v)}" for k, v in values.items())]
        if not asked:
            return self
        parsed = [where.parse(self.fields, condition) for condition in asked]
        chosen = np.all([where.matching(*each) for each in parsed], axis=0)
        wanted = " and ".join(f"{field.name} = {text}" for field, text in parsed)
        if not chosen.any():
            there = "; ".join(dict.fromkeys(where.describe_values(field) for field, _ in parsed))
            raise InputError(f"No document has {wanted}, so the selection is empty: {there}.")
        sizes = self.document_sizes
        ids = self.ids[np.repeat(chosen, sizes)]
        words, frequencies = renumber(ids, self.words)
        cut = [self.token_range] if self.token_range else []
        return replace(
            self,
            ids=ids,
            words=words,
            frequencies=frequencies,
            borders=np.append(0, sizes[chosen].cumsum()),
            titles=tuple(compress(self.titles, chosen.tolist())),
            source=self.source.of_documents(self.borders, chosen),
            notices=(*self.notices, *filter(None, starmap(where.unplaced, parsed))),
            start=None,
            fields=tuple(field.of(chosen) for field in self.fields),
            selections=(*self.selections, *cut, f"the documents with {wanted}"),
        )

    @property
    def token_range(self) -> str:
        """Which tokens these are, counted from 1, or nothing if they are all."""
        if self.start is None and (self.report.complete or self.selections):
            return ""
        return f"tokens {(self.start or 0) + 1:,} to {(self.start or 0) + len(self):,}"

    def groups(self, field: str) -> "pd.DataFrame":
        """Each `value` of a field, with its `documents` and `tokens`. None stands for no value."""
        import pandas as pd

        names = as_strings("field", field)
        if len(names) != 1:
            raise InputError('Name one field at a time, as in corpus.groups("year").')
        found = find_field(self.fields, names[0])
        documents, tokens = found.totals(), found.totals(self.document_sizes)
        codes = found.used + [NONE] * bool(documents[NONE])
        values = [None if code == NONE else found.values[code] for code in codes]
        return pd.DataFrame(
            {"value": values, "documents": documents[codes], "tokens": tokens[codes]}
        )

    def context(self, position: int, width: int = 8) -> Line:
        """The source text of a token and of up to `width` each side of it in its document."""
        position, width = as_integer("position", position), as_integer("width", width)
        if not 0 <= position < len(self) or width < 0:
            raise InputError(f"Choose a token from 0 to {len(self) - 1:,} and a width from 0 up.")
        document = int(self.borders.searchsorted(position, "right")) - 1
        start = max(position - width, int(self.borders[document]))
        stop = min(position + width + 1, int(self.borders[document + 1]))
        parts = self.source.around(start, position, stop, self.tokenizer)
        codes = ((field, field.codes[document]) for field in self.fields)
        fields = tuple((field.name, field.values[code]) for field, code in codes if code != NONE)
        return Line(*parts, self.titles[document], fields)

    def text(self, start: int, stop: int) -> str:
        """The source text of tokens `start` to `stop`, or of those of them that exist."""
        start, stop = as_integer("start", start), as_integer("stop", stop)
        start, stop = max(start, 0), min(stop, len(self))
        if start >= stop:
            return ""
        return "".join(self.source.around(start, start, stop, self.tokenizer))

    def tokens(self, start: int, stop: int) -> list[str]:
        """Tokens `start` to `stop` as words."""
        start, stop = as_integer("start", start), as_integer("stop", stop)
        return [self.words[word] for word in self.ids[max(start, 0) : max(stop, 0)].tolist()]

    def _slice(self, start: int, stop: int) -> "Corpus":
        if start < 0 or stop <= start:
            raise InputError("The slice holds no tokens. Ask for at least one, from token 0 on.")
        if start >= len(self):
            raise InputError(
                f"The slice starts at token {start:,}, past the end of the corpus, which has "
                f"{len(self):,} tokens. Choose an earlier start."
            )
        notices = self.notices
        if stop > len(self):
            used = f"the last {len(self) - start:,} are" if start else "the whole corpus is"
            notices += (
                f"The slice asks for {stop - start:,} tokens, but the corpus has only "
                f"{len(self):,}, so {used} used.",
            )
            stop = len(self)
        if stop - start == len(self):
            return self if notices == self.notices else replace(self, notices=notices)
        ids = np.array(self.ids[start:stop])
        words, frequencies = renumber(ids, self.words)
        first = int(self.borders.searchsorted(start, "right")) - 1
        last = int(self.borders.searchsorted(stop, "left"))
        return replace(
            self,
            ids=ids,
            words=words,
            frequencies=frequencies,
            borders=np.clip(self.borders[first : last + 1], start, stop) - start,
            titles=self.titles[first:last],
            source=self.source.cut(start, stop),
            notices=notices,
            start=(self.start or 0) + start,
            fields=tuple(field.of(slice(first, last)) for field in self.fields),
        )


def renumber(ids: np.ndarray, words: Sequence[str]) -> tuple[tuple[str, ...], np.ndarray]:
    """Number the words that occur by falling frequency, in place; give them and their counts."""
    frequencies = np.zeros(len(words), np.int64)
    first_seen = np.full(len(words), len(ids), np.int64)
    for start in range(0, len(ids), _BLOCK):
        block = ids[start : start + _BLOCK].astype(np.intp)
        np.add.at(frequencies, block, 1)
        np.minimum.at(first_seen, block, np.arange(start, start + len(block)))
    order = np.flatnonzero(frequencies)
    order = order[np.lexsort((first_seen[order], -frequencies[order]))]
    rank = np.zeros(len(words), np.int32)
    rank[order] = np.arange(len(order))
    for start in range(0, len(ids), _BLOCK):
        ids[start : start + _BLOCK] = rank.take(ids[start : start + _BLOCK])
    return tuple(words[word] for word in order.tolist()), frequencies[order]
