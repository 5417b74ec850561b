"""Entries as a table with a row for each suggestion, merged with the user's earlier decisions."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from embedlab.analysis.entries.decisions import (
    COLLOCATE,
    LINE,
    NOTE,
    RELATED,
    SPELLED_ALIKE,
    Cells,
    Decisions,
    Key,
    comparable,
    restored,
)
from embedlab.analysis.entries.entry import Entry
from embedlab.analysis.entries.good_lines import text_of
from embedlab.errors import InputError

NEW, DROPPED = "new", "no longer suggested"

TableRow: TypeAlias = dict[str, Any]


def table_rows(entries: Sequence[Entry], decisions: Decisions) -> list[list[TableRow]]:
    """The rows of each entry. None in which the user has written is ever left out."""
    earlier = _by_entry(entries, decisions)
    return [_merged(entry, earlier.get(entry.word, []), decisions) for entry in entries]


def _suggestions(entry: Entry) -> Iterator[TableRow]:
    if entry.note:
        yield {"kind": NOTE, "suggestion": str(entry.note)}
    for kind, words in ((RELATED, entry.related), (SPELLED_ALIKE, entry.spelled_alike)):
        for each in words:
            figures = {"cosine": round(each.cosine, 4), "suggestion_count": each.count}
            yield {"kind": kind, "suggestion": each.word, **figures}
    for collocate in entry.collocates:
        yield {
            "kind": COLLOCATE,
            "suggestion": collocate.word,
            "log_dice": round(collocate.log_dice, 2),
            "together": collocate.together,
            "suggestion_count": collocate.count,
        }
    for line in entry.lines:
        yield {"kind": LINE, "suggestion": text_of(line), "document": line.citation}


def _merged(entry: Entry, earlier: list[Cells], decisions: Decisions) -> list[TableRow]:
    headword = {"word": entry.word, "count": entry.count, "passages": entry.passages}
    rows = [{**headword, "decision": "", "status": "", **each} for each in _suggestions(entry)]
    unmatched = {Key.of(row): row for row in rows}
    for cells in earlier:
        key = Key.of(cells | {"word": entry.word})
        if key not in unmatched:
            same_kind = (other.suggestion for other in unmatched if other.kind == key.kind)
            key = key._replace(suggestion=restored(key.suggestion, same_kind) or key.suggestion)
        written = {column: cells.get(column, "") for column in ("decision", *decisions.own_columns)}
        if key in unmatched:
            unmatched.pop(key).update(written)
        elif decisions.has_work(cells):
            kept = {column: cells.get(column, "") for column in ("suggestion", "document")}
            kind = cells["kind"] or RELATED
            rows.append({**headword, "kind": kind, **kept, **written, "status": DROPPED})
    if decisions.name:
        for row in unmatched.values():
            row["status"] = NEW
    return rows


def _by_entry(entries: Sequence[Entry], decisions: Decisions) -> dict[str, list[Cells]]:
    """The earlier rows under today's headwords. A new list of lemmas may have renamed some."""
    headword_of = {comparable(typed): entry.word for entry in entries for typed in entry.typed}
    headword_of |= {comparable(entry.word): entry.word for entry in entries}
    for saved in map(comparable, decisions.words):
        if saved not in headword_of and (whole := restored(saved, headword_of)):
            headword_of[saved] = headword_of[whole]
    rows: dict[str, list[Cells]] = {}
    for key, cells in decisions.rows.items():
        if key.word in headword_of:
            rows.setdefault(headword_of[key.word], []).append(cells)
        elif decisions.has_work(cells):
            raise InputError(
                f"“{cells['word']}” in {decisions.name} has lost letters, as happens in Excel's "
                "plain CSV. Type them in again, and save the file as .xlsx or “CSV UTF-8”."
            )
    return rows
