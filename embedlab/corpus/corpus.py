"""A corpus: word ids in running order, with document borders and the text behind them."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from embedlab.checks import as_integer, as_string, as_strings
from embedlab.corpus.copies import find_originals, retweet_marks
from embedlab.corpus.fields.fields import FILE, FOLDER, NONE, Field, Values, find_field, folded
from embedlab.corpus.fields.where import Condition, describe_values
from embedlab.corpus.report import Report
from embedlab.corpus.sizes import Size, token_count
from embedlab.corpus.text import SourceText
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.wording import counted, shortened

if TYPE_CHECKING:
    import pandas as pd

_BLOCK = 1 << 18
"""Tokens handled at once, since NumPy makes a 64-bit copy of any index."""


@dataclass(frozen=True)
class Line:
    """A word in its source text.

    Attributes
    ----------
    before, word, after : str
        Together they are the text, as the source spells it.
    title : str
        The document's title, which names its file.
    fields : tuple of (str, str)
        The document's fields, each as its name and its value.

    Examples
    --------
    >>> embedlab.read_corpus("toy:harbour").context(0).citation
    'year: 1951 · topic: work · harbour.csv, row 2'
    """

    before: str
    word: str
    after: str
    title: str
    fields: Values = ()

    @property
    def citation(self) -> str:
        """The document's first short fields, and its title, which names the file."""
        short, said = [], {folded(self.title)}
        for name, value in self.fields:
            is_repeated = folded(value) in said and not value.isdigit()
            if name not in (FILE, FOLDER) and len(name) + len(value) <= 60 and not is_repeated:
                short.append(f"{name}: {value}")
                said.add(folded(value))
        return " · ".join([*short[:5], self.title])


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """A text as tokens, with its documents, their fields and the source. `read_corpus` makes one.

    Token `i` is `words[ids[i]]`, and document `d` is tokens `borders[d]` to `borders[d + 1]`.
    Every word occurs, and no document is empty. `len(corpus)` is the number of tokens.

    Attributes
    ----------
    words : tuple of str
        The types, from the most frequent down, with ties in order of first occurrence.
    frequencies : numpy.ndarray
        How often each of the `words` is seen.
    notices : tuple of str
        What was assumed or left out in reading and slicing it.
    report : Report
        How each file was read, and which were skipped.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("toy")
    >>> corpus
    <Corpus: 720 tokens, 189 types>
    >>> corpus.words[:3]
    ('the', 'and', 'in')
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
    """In words, each step by which documents were selected."""

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus: {len(self):,} tokens, {len(self.words):,} types>"

    def _repr_html_(self) -> str:
        documents = counted(len(self.titles), "document")
        about = f"{len(self):,} tokens, {len(self.words):,} types, {documents}"
        opening = f"“{shortened(self.text(0, 200), 200)}”"
        lines = "<br>".join(map(escape, (about, opening, *self.notices)))
        # The classes keep Jupyter from typesetting what stands between two dollar signs.
        return f'<p class="tex2jax_ignore mathjax_ignore"><b>Corpus</b>: {lines}</p>'

    def to_frame(self) -> "pd.DataFrame":
        """The frequency list.

        Returns
        -------
        pandas.DataFrame
            Each `word` and its `count`, from the most frequent down.

        Examples
        --------
        >>> embedlab.read_corpus("toy").to_frame().head(2)
          word  count
        0  the    167
        1  and     42
        """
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

    @cached_property
    def originals(self) -> np.ndarray:
        """For each document, the earlier one that it repeats, or else itself."""
        marks = retweet_marks(self.source, self.borders, self.tokenizer)
        return find_originals(self.ids, self.words, self.borders, marks, self.fields)

    @property
    def is_copy(self) -> np.ndarray:
        """For each document, whether it repeats an earlier one."""
        return self.originals != np.arange(len(self.originals))

    def count_of(self, word: str) -> int:
        """How often a word is seen.

        Parameters
        ----------
        word : str
            In any letter case. With lemmas, any of its forms.

        Returns
        -------
        int
            0 if the corpus does not have the word.

        Examples
        --------
        >>> embedlab.read_corpus("toy").count_of("Bread")
        5
        """
        form = self.tokenizer.normalise(as_string("word", word))
        return int(self.frequencies[self.words.index(form)]) if form in self.words else 0

    def first(self, n: Size) -> "Corpus":
        """The first tokens.

        Parameters
        ----------
        n : int, float or str
            A number of tokens, such as `100_000`, `1e5` or `"100k"`.

        Returns
        -------
        Corpus
            The slice. If the corpus is shorter, all of it, with a notice.

        Examples
        --------
        >>> embedlab.read_corpus("toy").first(100)
        <Corpus: 100 tokens, 40 types>
        """
        return self._slice(0, token_count(n))

    def last(self, n: Size) -> "Corpus":
        """The last tokens.

        Parameters
        ----------
        n : int, float or str
            A number of tokens, such as `100_000`, `1e5` or `"100k"`.

        Returns
        -------
        Corpus
            The slice. If the corpus is shorter, all of it, with a notice.

        Examples
        --------
        >>> embedlab.read_corpus("toy").last(100)
        <Corpus: 100 tokens, 46 types>
        """
        size = token_count(n)
        start = max(len(self) - size, 0)
        return self._slice(start, start + size)

    def range(self, start: Size, stop: Size) -> "Corpus":
        """The tokens between two places.

        Parameters
        ----------
        start, stop : int, float or str
            Counted from 0, and without `stop` itself.

        Returns
        -------
        Corpus
            The slice.

        Examples
        --------
        >>> len(embedlab.read_corpus("toy").range(100, 250))
        150
        """
        return self._slice(token_count(start), token_count(stop))

    def where(self, *conditions: str, **values: Any) -> "Corpus":
        """The documents that meet every condition.

        Parameters
        ----------
        *conditions : str
            As `--where` takes them: `"party=Whig,Tory"`, `"party!=Whig"` or `"year=1946:1980"`.
            A range includes both its ends.
        **values
            For a field, a value, a list of values, a `range` or a `slice`.

        Returns
        -------
        Corpus
            Those documents. An unknown value or an empty selection is an `InputError`.

        Examples
        --------
        >>> corpus = embedlab.read_corpus("toy:harbour")
        >>> corpus.where(topic=["work", "trade"], year="2001:")
        <Corpus: 259 tokens, 81 types>
        >>> corpus.where("topic!=weather")
        <Corpus: 741 tokens, 125 types>
        """
        asked = [Condition.parse(self.fields, str(text)) for text in conditions]
        for name, wanted in values.items():
            asked.append(Condition.of(find_field(self.fields, name), wanted))
        if not asked:
            return self
        chosen = np.all([condition.documents for condition in asked], axis=0)
        in_words = " and ".join(map(str, asked))
        notices = list(dict.fromkeys(notice for each in asked for notice in each.notices))
        if not chosen.any():
            there = "; ".join(dict.fromkeys(describe_values(each.field) for each in asked))
            empty = f"No document has {in_words}, so the selection is empty: {there}."
            raise InputError(" ".join([empty, *notices]))
        selected = select_documents(self, chosen, f"the documents with {in_words}")
        return replace(selected, notices=(*self.notices, *notices))

    @property
    def token_range(self) -> str:
        """Which tokens these are, counted from 1, or nothing if they are all."""
        if self.start is None and (self.report.complete or self.selections):
            return ""
        return f"tokens {(self.start or 0) + 1:,} to {(self.start or 0) + len(self):,}"

    def groups(self, field: str) -> "pd.DataFrame":
        """The size of each group of documents.

        Parameters
        ----------
        field : str
            The name of a field.

        Returns
        -------
        pandas.DataFrame
            Each `value`, with its `documents` and `tokens`. None stands for no value.

        Examples
        --------
        >>> embedlab.read_corpus("toy:harbour").groups("topic")
             value  documents  tokens
        0    trade          6     221
        1  village          6     221
        2  weather          8     313
        3     work          8     299
        """
        import pandas as pd

        names = as_strings("field", field)
        if len(names) != 1:
            raise InputError('Name one field at a time, as in corpus.groups("year").')
        found = find_field(self.fields, names[0])
        documents, tokens = found.totals(), found.totals(self.document_sizes)
        codes = [*found.used, NONE] if documents[NONE] else found.used
        values = [None if code == NONE else found.values[code] for code in codes]
        return pd.DataFrame(
            {"value": values, "documents": documents[codes], "tokens": tokens[codes]}
        )

    def context(self, position: int, width: int = 8) -> Line:
        """A token in its source text.

        Parameters
        ----------
        position : int
            The token's place, from 0.
        width : int
            The most tokens on each side. The line stays within its document.

        Returns
        -------
        Line
            The text `before`, the `word` and the text `after`, with their document's `citation`.

        Examples
        --------
        >>> line = embedlab.read_corpus("toy").context(3, width=2)
        >>> line.before, line.word, line.after
        ('village lies ', 'between', ' the river')
        """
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
        """The source text of some tokens.

        Parameters
        ----------
        start, stop : int
            Counted from 0, and without `stop` itself. Places outside the corpus are left out.

        Returns
        -------
        str
            With its capitals, punctuation and stop words.

        Examples
        --------
        >>> embedlab.read_corpus("toy").text(0, 5)
        'The village lies between the'
        """
        start, stop = as_integer("start", start), as_integer("stop", stop)
        start, stop = max(start, 0), min(stop, len(self))
        if start >= stop:
            return ""
        return "".join(self.source.around(start, start, stop, self.tokenizer))

    def tokens(self, start: int, stop: int) -> list[str]:
        """Some tokens as words.

        Parameters
        ----------
        start, stop : int
            Counted from 0, and without `stop` itself. Places outside the corpus are left out.

        Returns
        -------
        list of str
            As they are counted.

        Examples
        --------
        >>> embedlab.read_corpus("toy").tokens(0, 5)
        ['the', 'village', 'lies', 'between', 'the']
        """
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


def select_documents(corpus: Corpus, chosen: np.ndarray, in_words: str) -> Corpus:
    """The documents for which `chosen` is true. A methods paragraph names them `in_words`."""
    sizes = corpus.document_sizes
    ids = corpus.ids[np.repeat(chosen, sizes)]
    words, frequencies = renumber(ids, corpus.words)
    sliced = [corpus.token_range] if corpus.token_range else []
    return replace(
        corpus,
        ids=ids,
        words=words,
        frequencies=frequencies,
        borders=np.append(0, sizes[chosen].cumsum()),
        titles=tuple(compress(corpus.titles, chosen.tolist())),
        source=corpus.source.of_documents(corpus.borders, chosen),
        start=None,
        fields=tuple(field.of(chosen) for field in corpus.fields),
        selections=(*corpus.selections, *sliced, in_words),
    )


def in_copies(corpus: Corpus, positions: np.ndarray) -> np.ndarray:
    """For each of these tokens, whether its document repeats an earlier one."""
    if not corpus.report.copies:  # Reading has looked already.
        return np.zeros(len(positions), bool)
    return corpus.is_copy[corpus.borders.searchsorted(positions, "right") - 1]


def without_copies(corpus: Corpus) -> Corpus:
    """Only the first of each set of equal documents."""
    if not corpus.is_copy.any():
        return corpus
    return select_documents(corpus, ~corpus.is_copy, "the distinct documents")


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
