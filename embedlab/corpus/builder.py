"""Growing a corpus one document at a time."""

from array import array
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import compress, repeat

import numpy as np

from embedlab.corpus.corpus import Corpus, renumber
from embedlab.corpus.fields.fields import MOST_FIELDS, FieldCollector
from embedlab.corpus.io.document import Document
from embedlab.corpus.limits import check_size
from embedlab.corpus.report import Report
from embedlab.corpus.text import SourceText
from embedlab.corpus.tokenize.forms import LINE_JOINERS, phrase_breaks
from embedlab.corpus.tokenize.own_words import END_MARK
from embedlab.corpus.tokenize.scanner import Scanner
from embedlab.corpus.tokenize.scripts import script_notices
from embedlab.corpus.tokenize.tokenizer import LONGEST_TOKEN, Tokenizer, has_icu
from embedlab.wording import listed_in_quotes

CHUNK = 1 << 19
"""Characters that are gathered before they are tokenized."""
_INDEX_STEP = 16
"""Forms from one entry of the source text's index to the next."""


class Builder:
    """Takes documents and gives a Corpus. Only distinct forms ever become Python strings."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        stop_after: int | None = None,
        find_breaks: bool = False,
        may_go: Set[str] = frozenset(),
    ) -> None:
        """The words that `may_go` in a later step do not count towards `stop_after`."""
        self._tokenizer = tokenizer
        self._stop_after = stop_after
        self._may_go, self._uncounted = may_go, 0
        self._scanner = Scanner(tokenizer.kind, tokenizer.language)
        self._text = bytearray()
        self._scanned = 0
        self._waiting = 0
        self._words: dict[str, int] = {}
        # Form f gives the word ids _form_ids[_form_ends[f] : _form_ends[f + 1]].
        self._form_ids, self._form_ends = array("i"), array("q", [0])
        self._own_words: set[str] = set()
        self._long_in_form: dict[int, int] = {}
        self._ids = array("i")
        self._positions, self._offsets = array("q"), array("q")
        self._titles: list[str] = []
        self._fields = FieldCollector()
        self._document_offsets, self._borders = array("q"), array("q")
        self._filled = 0  # Documents with tokens, among those before the last border.
        self.long_tokens = 0
        self.breaks = array("q")
        """With `find_breaks`, the tokens that cannot go on with a phrase."""
        self._break_offsets = array("q") if find_breaks else None

    @property
    def full(self) -> bool:
        """Whether more tokens than were asked for are in."""
        return self._stop_after is not None and len(self._ids) - self._uncounted > self._stop_after

    @property
    def documents(self) -> int:
        """How many of the documents so far have tokens."""
        return self._filled + (bool(self._borders) and self._borders[-1] < len(self._ids))

    def add(self, document: Document, tick: Callable[[int], None]) -> None:
        """Add a document, or with no title more of the last. `tick` hears how much is in."""
        text, title, fields = document
        if title:
            self._titles.append(title)
            self._fields.add(fields)
            self._document_offsets.append(len(self._text))
        if self._break_offsets is not None:
            text += "\n"  # With an empty line after it, the source text shows the border too.
            self._break_offsets.extend(self._breaks_in(f"{text}\n"))
        for start in range(0, len(text), CHUNK):
            chunk = text[start : start + CHUNK]
            self._text += chunk.encode(errors="replace")
            self._waiting += len(chunk)
            # The second test keeps one endless form from being scanned anew for every chunk.
            if self._waiting >= CHUNK and 8 * self._waiting >= len(self._text) - self._scanned:
                check_size(len(self._text), "The corpus")
                self._tokenize()
                tick(start + len(chunk))
                if self.full:
                    del self._text[self._scanned :]
                    break
        # An empty line keeps a last soft hyphen from joining this text to the next.
        self._text += b"\n\n" if text[-1:] in LINE_JOINERS else b"\n"

    def flush(self) -> int:
        """Tokenize all that was added, and give the number of tokens so far."""
        self._tokenize()
        return len(self._ids)

    def finish(self, report: Report, notices: list[str]) -> Corpus:
        self.flush()
        self._borders.extend([len(self._ids)] * (len(self._titles) + 1 - len(self._borders)))
        ids = np.frombuffer(self._ids, np.int32)
        words, frequencies = renumber(ids, list(self._words))
        borders = np.array(self._borders)
        filled = np.diff(borders) > 0
        borders = np.append(borders[:-1][filled], len(ids))
        starts = np.append(np.array(self._document_offsets)[filled], len(self._text))
        text = np.frombuffer(self._text, np.uint8)
        source = SourceText(text, np.array(self._positions), np.array(self._offsets))
        return Corpus(
            ids=ids,
            words=words,
            frequencies=frequencies,
            borders=borders,
            titles=tuple(compress(self._titles, filled.tolist())),
            tokenizer=self._tokenizer.with_own_words(self._own_words),
            source=source.with_borders(borders, starts),
            fields=self._fields.finish(filled),
            report=report,
            notices=(*notices, *self._notices(words, frequencies)),
        )

    def _notices(self, words: Sequence[str], frequencies: np.ndarray) -> list[str]:
        notices = []
        if self.long_tokens:
            notices.append(
                f"Tokens of over {LONGEST_TOKEN} characters were dropped: {self.long_tokens:,}."
            )
        if left_out := self._fields.left_out:
            notices.append(
                f"Only {MOST_FIELDS} fields can be kept, so these were left out: "
                f"{listed_in_quotes(left_out, 3)}."
            )
        if self._tokenizer.kind == "words":
            language = self._tokenizer.language
            notices += script_notices(words, frequencies, language, has_icu(), self._own_words)
        return notices

    def _breaks_in(self, text: str) -> Iterator[int]:
        """The bytes at which they will stand once `text` is added."""
        done, offset = 0, len(self._text)
        for found in phrase_breaks(self._tokenizer.kind).finditer(text):
            offset += len(text[done : found.start()].encode(errors="replace"))
            done = found.start()
            yield offset

    def _tokenize(self) -> None:
        self._waiting = 0
        while True:
            forms, offsets, new, self._scanned = self._scanner.scan(self._text, self._scanned)
            if not len(forms):
                return
            self._learn(new)
            self._expand(forms, offsets)

    def _learn(self, forms: list[str]) -> None:
        words, ids, ends = self._words, self._form_ids, self._form_ends
        split, keeps = self._tokenizer.split, self._tokenizer.keeps
        for number, form in enumerate(forms, len(ends) - 1):
            tokens = split(form)
            if form[-1] == END_MARK:
                self._own_words.update(tokens)
            for token in tokens:
                if keeps(token):
                    ids.append(words.setdefault(token, len(words)))
                elif len(token) > LONGEST_TOKEN:
                    self._long_in_form[number] = self._long_in_form.get(number, 0) + 1
            ends.append(len(ids))

    def _expand(self, forms: np.ndarray, offsets: np.ndarray) -> None:
        """Append the tokens of `forms`, and note where documents and index entries fall."""
        ends = np.frombuffer(self._form_ends, np.int64)
        sources = ends.take(forms)
        sizes = ends[1:].take(forms) - sources
        places = np.cumsum(sizes) - sizes
        if (sizes != 1).any():
            sources = np.repeat(sources - places, sizes) + np.arange(sizes.sum())
        places += len(self._ids)
        ids = np.frombuffer(self._form_ids, np.int32).take(sources)
        self._ids.frombytes(ids.tobytes())
        if self._may_go and self._stop_after is not None:
            uncertain = [self._words[word] for word in self._may_go if word in self._words]
            self._uncounted += int(np.isin(ids, uncertain).sum())

        indexed = sizes > 2  # Phrases of unspaced scripts, which are slow to split again.
        indexed[::_INDEX_STEP] = True
        self._positions.frombytes(places[indexed].tobytes())
        self._offsets.frombytes(offsets[indexed].tobytes())

        def tokens_after(marks: "array[int]", done: int) -> np.ndarray:
            waiting = np.frombuffer(marks, np.int64)[done:]
            return places[
                offsets.searchsorted(waiting[: waiting.searchsorted(offsets[-1], "right")])
            ]

        if self._break_offsets:
            self.breaks.frombytes(tokens_after(self._break_offsets, len(self.breaks)).tobytes())
        borders = tokens_after(self._document_offsets, len(self._borders))
        self._filled += int(np.count_nonzero(np.diff(np.append(self._borders[-1:], borders))))
        self._borders.frombytes(borders.tobytes())

        if self._long_in_form:
            self.long_tokens += sum(map(self._long_in_form.get, forms.tolist(), repeat(0)))
