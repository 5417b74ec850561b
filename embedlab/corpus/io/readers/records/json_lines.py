"""JSON Lines, or a JSON list: a document for each record's text field. The rest are its fields."""

import json
from collections.abc import Iterator
from itertools import islice

from embedlab.corpus.fields.fields import MOST_FIELDS
from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.records.json_records import Scalar, records
from embedlab.corpus.io.readers.records.tables import choose_column, row_documents
from embedlab.corpus.io.tags import without_tags
from embedlab.errors import InputError
from embedlab.tabular.sheet import SAMPLE, Row, Sheet

_MOST_FIELDS = 1000
_WIKIEXTRACTOR = {"id", "url", "title", "text"}


def read(file: InputFile) -> Iterator[Document]:
    names: dict[str, int] = {}
    found: list[dict[str, str]] = []
    try:
        for record in records(file.text(), file.column):
            found.append(dict(_fields(record)))
            for name, text in found[-1].items():
                if not isinstance(text, Scalar):
                    names.setdefault(name, len(names))
            if len(names) > _MOST_FIELDS:
                reason = f"its records have over {_MOST_FIELDS:,} different fields"
                raise NotText(file.name, reason, "Save one record a line, with the same fields.")
    except json.JSONDecodeError as error:
        raise InputError(
            f"Line {error.lineno:,} of {file.name} is not valid JSON. "
            "Correct the line, or copy the file again if it is cut short."
        ) from None
    except RecursionError:
        raise NotText(file.name, "its JSON is nested too deeply") from None
    articles = bool(found) and found[0].keys() - {"revid"} == _WIKIEXTRACTOR
    if articles:
        file.column = file.column or "text"
        for article in found:
            # Older versions start the text with the title.
            text = without_tags(article.get("text", ""))
            article["text"] = text.removeprefix(f"{article.get('title')}\n\n")
    column = choose_column(file, _sheet(found[:: len(found) // SAMPLE + 1], [*names])).name
    every = dict.fromkeys(name for record in found for name in record if name != column)
    sheet = _sheet(found, [column, *islice(every, MOST_FIELDS + 1)])
    for text, title, fields in row_documents(file, sheet, 0, "record"):
        own_title = dict(fields).get("title") if articles else None
        yield Document(text, own_title or title, fields)


def _sheet(records: list[dict[str, str]], names: list[str]) -> Sheet:
    cells = (tuple(record.get(name, "") for name in names) for record in records)
    return Sheet([Row(*each) for each in enumerate(cells, 1)], tuple(names))


def _fields(value: object, name: str = "") -> list[tuple[str, str]]:
    """The values in a record, by dotted name. The strings of a list are joined."""
    if isinstance(value, bool):
        value = Scalar(value)
    if isinstance(value, str):
        return [(name.encode(errors="replace").decode() or "text", value)]
    if isinstance(value, dict):
        prefix = f"{name}." if name else ""
        return [field for key, item in value.items() for field in _fields(item, prefix + key)]
    joined: dict[str, list[str]] = {}
    for item in value if isinstance(value, list) else ():
        for key, text in _fields(item, name):
            if not isinstance(text, Scalar):
                joined.setdefault(key, []).append(text)
    return [(key, " ".join(texts)) for key, texts in joined.items()]
