"""Text that is in memory already: a DataFrame's column, a Series, strings or lists of tokens."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, repeat
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from embedlab.corpus.fields.fields import Values
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.tags import without_html
from embedlab.errors import InputError
from embedlab.tabular.prose import column_names
from embedlab.tabular.sheet import SAMPLE, Row, Sheet
from embedlab.tabular.text_column import AmbiguousColumn, text_column
from embedlab.wording import counted

if TYPE_CHECKING:
    import pandas as pd

_TOKEN_LISTS = (list, tuple, np.ndarray)


@dataclass
class Texts:
    """The documents of one argument. If they came `tokenized`, spaces now separate the tokens."""

    name: str
    documents: list[Document] = field(default_factory=list)
    tokenized: bool = False
    column: str | None = None
    columns: tuple[str, ...] = ()
    notices: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(len(document.text) for document in self.documents)


def texts_of(
    values: Iterable[Any],
    name: str,
    labels: Iterable[object] | None = None,
    fields: Iterable[Values] = (),
) -> Texts:
    """A document for each value, named by its label in pandas' index or else by its place."""
    texts = Texts(name)
    missing = strings = with_html = 0
    labelled = enumerate(values) if labels is None else zip(labels, values, strict=True)
    for (label, value), own in zip(labelled, chain(fields, repeat(())), strict=False):
        title = f"{name}, {'item' if labels is None else 'row'} {label}"
        if isinstance(value, str):
            text = without_html(value)
            strings += 1
            with_html += text != value
        elif isinstance(value, _TOKEN_LISTS):
            text, texts.tokenized = _joined(value, title), True
        elif is_missing(value):
            missing += 1
            continue
        elif isinstance(value, Real):  # A spreadsheet turns the answer “42” into a number.
            text = str(value)
        else:
            raise _wrong_type(value, title)
        texts.documents.append(Document(text, title, own))
    if not strings and not texts.tokenized:
        raise InputError(f"The {name} holds no text, only numbers or missing values. Give strings.")
    if strings and texts.tokenized:
        raise InputError(f"The {name} mixes strings and lists of tokens. Give one kind only.")
    if missing:
        texts.notices.append(f"{name}: left out {counted(missing, 'missing value')}.")
    if with_html:
        texts.notices.append(f"{name}: removed HTML from {counted(with_html, 'row')}.")
    return texts


def frame_texts(frame: "pd.DataFrame", column: str | int | None) -> Texts:
    """The column with this label, or else the one that would be chosen in a CSV file."""
    sample = frame.iloc[:: len(frame) // SAMPLE + 1].itertuples(index=False, name=None)
    rows = [Row(line, tuple(map(_cell, values))) for line, values in enumerate(sample)]
    sheet = Sheet(rows, column_names(map(str, frame.columns)))
    labels = list(frame.columns)
    if column is None:
        try:
            chosen = text_column(sheet, "The DataFrame", None)
        except AmbiguousColumn as error:
            example = labels[sheet.names.index(error.columns[0])]
            call = f"read_corpus(frame, column={example!r})"
            raise AmbiguousColumn(error.name, error.columns, call) from None
        if chosen is None:
            raise InputError("No column of the DataFrame holds text. Give one with words in it.")
        index = chosen.index
    elif labels.count(column) == 1:
        index = labels.index(column)
    else:
        # Never a place, since pandas counts columns from 0 and `--column` from 1.
        raise InputError(
            f"The DataFrame has {'more than one' if column in labels else 'no'} column {column!r}. "
            f"Call read_corpus(frame, column=label) with one of {str(labels[:20])[1:-1]}."
        )
    texts = texts_of(frame.iloc[:, index], "DataFrame", frame.index, _fields(frame, sheet, index))
    texts.column = sheet.names[index]
    texts.columns = tuple(other.name for other in sheet.columns if any(other.word_counts))
    if column is None:
        texts.notices.insert(0, f"DataFrame: the text is in column “{texts.column}”.")
    return texts


def _fields(frame: "pd.DataFrame", sheet: Sheet, text: int) -> Iterator[Values]:
    """Each row's other cells. An index that has a name, such as a date, is a field too."""
    columns = {name: frame.iloc[:, n] for n, name in enumerate(sheet.names) if n != text}
    for level, name in enumerate(frame.index.names):
        if name is not None:
            columns.setdefault(str(name), frame.index.get_level_values(level))
    for row in zip(*columns.values(), strict=True):
        yield tuple(zip(columns, map(_value, row), strict=True))


def _value(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, Iterable) or is_missing(cell):
        return ""
    return str(cell).removesuffix(".0")  # One missing year makes floats of them all.


def _cell(value: object) -> str:
    if isinstance(value, _TOKEN_LISTS):
        return " ".join(map(str, value))
    return value if isinstance(value, str) else ""


def _joined(tokens: Iterable[object], title: str) -> str:
    words = []
    for token in tokens:
        if not isinstance(token, str) or len(token.split()) > 1:
            raise InputError(
                f"{token!r:.60} in {title} is not a token. Give strings without spaces, as in "
                'read_corpus([["in", "new_york"], ["it", "rained"]]).'
            )
        words.append(token)
    return " ".join(words)


def is_missing(value: Any) -> bool:
    import pandas as pd

    return pd.isna(value) is True


def _wrong_type(value: object, title: str) -> InputError:
    if isinstance(value, Mapping):
        remedy = 'For records, call read_corpus(pandas.DataFrame(records), column="text").'
    else:
        remedy = 'Give strings or lists of tokens, as in read_corpus(["It rained all day."]).'
    return InputError(f"{title} is of type {type(value).__name__}, which is not text. {remedy}")
