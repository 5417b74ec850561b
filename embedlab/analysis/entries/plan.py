"""A list of entries: its plan, and its result with the user's decisions."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from embedlab.analysis.entries.collocates import LEAST_MEETINGS
from embedlab.analysis.entries.concordance import line_to_json
from embedlab.analysis.entries.decisions import (
    COLUMNS,
    NO,
    NOTE,
    YES,
    Decisions,
    Key,
    UnclearDecision,
    read_decisions,
)
from embedlab.analysis.entries.entry import Entry, EntryOptions, Headwords, make_entries
from embedlab.analysis.entries.good_lines import LONGEST, SHORTEST
from embedlab.analysis.entries.occurrences import REACH
from embedlab.analysis.entries.spreadsheet import DROPPED, NEW, TableRow, table_rows
from embedlab.analysis.entries.table_files import save_table, table_bytes
from embedlab.analysis.neighbours.lists import Filter
from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.result import Result
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task
from embedlab.wording import counted, listed_in_quotes
from embedlab.works import RYCHLY_2008

_WHOLE_NUMBERS = ("count", "passages", "together", "suggestion_count")
_WIDTHS = {"count": 9, "passages": 11, "kind": 13, "suggestion": 60, "decision": 11, "cosine": 9}


@dataclass(frozen=True, eq=False, repr=False)
class Entries(Result):
    """Entries for a list of words. Loop over it, or index it by a word or a number.

    Attributes
    ----------
    entries : tuple of Entry
        In the order in which they were asked for.
    notices : tuple of str
        What was odd about the file of decisions.

    Examples
    --------
    >>> found = embedlab.entries("toy", words=["bread", "wug"])
    >>> found["bread"].count, found["wug"].note
    (5, '“wug” is not in the text.')
    """

    entries: tuple[Entry, ...]
    decisions: Decisions
    rows: list[list[TableRow]]
    """The rows of the spreadsheet, entry by entry."""

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __getitem__(self, word: str | int) -> Entry:
        if not isinstance(word, str):
            return self.entries[word]
        for entry in self.entries:
            if word == entry.word or word in entry.typed:
                return entry
        raise KeyError(word)

    @property
    def notices(self) -> tuple[str, ...]:
        """What you should know about how the file of decisions was read."""
        return self.decisions.notices

    @property
    def sentence(self) -> str:
        rows = [row for rows in self.rows for row in rows if row["kind"] != NOTE]
        parts = [f"{counted(len(rows), 'suggestion')} for {counted(len(self), 'word')}."]
        if absent := [entry.word for entry in self.entries if not entry.count]:
            parts.append(f"The text lacks {listed_in_quotes(absent, 3)}.")
        decided = Counter(row["decision"] for row in rows)
        if decided[YES] or decided[NO]:
            parts.append(f"You have accepted {decided[YES]:,} and rejected {decided[NO]:,}.")
        if self.decisions.name:
            status = Counter(row["status"] for row in rows)
            parts.append(f"New since {self.decisions.name}: {status[NEW]:,}.")
            if status[DROPPED]:
                parts.append(f"No longer suggested, but kept for you: {status[DROPPED]:,}.")
        return " ".join(parts)

    def to_frame(self) -> pd.DataFrame:
        """The spreadsheet: a row for each suggestion, with a column for the user's `decision`."""
        rows = [row for rows in self.rows for row in rows]
        frame = pd.DataFrame(rows, columns=[*COLUMNS, *self.decisions.own_columns])
        return frame.astype(dict.fromkeys(_WHOLE_NUMBERS, "Int64"))

    def to_json(self) -> dict[str, Any]:
        """The `entries`, each with its lists, its lines and the `decisions` on it."""
        return {"entries": list(map(_entry_to_json, self.entries, self.rows))}

    def to_bytes(self, suffix: str) -> bytes:
        """The content of the `.csv` or `.xlsx` file that `save` would write."""
        return table_bytes(self, suffix, COLUMNS, _WIDTHS)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the spreadsheet. It never replaces a file whose decisions it would lose.

        Parameters
        ----------
        path : str or path
            A `.csv` file, or an `.xlsx` file, whose second sheet explains the columns.

        Examples
        --------
        >>> embedlab.entries("toy", words="bread").save("entries.xlsx")
        >>> embedlab.entries("toy", decisions="entries.xlsx").sentence
        '... suggestions for 1 word. New since entries.xlsx: 0.'
        """
        decided = {Key.of(row) for rows in self.rows for row in rows if row["decision"]}
        check_nothing_is_lost(Path(path), decided | decided_keys(self.decisions))
        save_table(path, self.to_bytes, sum(map(len, self.rows)))


def decided_keys(decisions: Decisions) -> set[Key]:
    return {key for key, cells in decisions.rows.items() if cells["decision"]}


def check_nothing_is_lost(path: Path, kept: set[Key]) -> None:
    """Refuse to replace a spreadsheet that holds any decisions other than those `kept`."""
    try:
        lost = decided_keys(read_decisions(path.read_bytes(), path.name)) - kept
    except UnclearDecision:
        raise
    except (OSError, InputError):  # It is missing, or it is no spreadsheet of entries.
        return
    if lost:
        raise InputError(
            Message(
                f"{path.name} holds {counted(len(lost), 'decision')} that would be lost. ",
                "Give it as the decisions to keep (",
                Flag("--decisions"),
                "), or choose another name.",
            )
        )


def _entry_to_json(entry: Entry, rows: list[TableRow]) -> dict[str, Any]:
    decided = [row for row in rows if row["decision"]]
    return {
        "word": entry.word,
        "count": entry.count,
        "passages": entry.passages,
        "related": list(map(asdict, entry.related)),
        "spelled_alike": list(map(asdict, entry.spelled_alike)),
        "collocates": list(map(asdict, entry.collocates)),
        "lines": list(map(line_to_json, entry.lines)),
        "note": entry.note,
        "decisions": [{c: row[c] for c in ("kind", "suggestion", "decision")} for row in decided],
    }


@dataclass(frozen=True, eq=False)
class EntriesPlan(MethodPlan[Entries]):
    headwords: Headwords
    options: EntryOptions = field(default_factory=EntryOptions)
    decisions: Decisions = field(default_factory=Decisions)

    def __post_init__(self) -> None:
        seen = self.headwords.seen
        if seen and not seen.passes(self.selection.frequencies).any():
            raise InputError(f"The text has no {seen}. Widen the band of counts.")
        if not seen and not self._all_headwords.words:
            raise InputError(
                "There is no word to make an entry for. Name some, or a band of counts."
            )

    @cached_property
    def _all_headwords(self) -> Headwords:
        """Those asked for, and those that the user has worked on. If none is asked, the file's."""
        asked, decisions = self.headwords, self.decisions
        earlier = decisions.words_with_work if asked.words or asked.seen else decisions.words
        intact = (word for word in earlier if "?" not in word)  # See `decisions.restored`.
        words = tuple(dict.fromkeys([*asked.words, *intact]))
        return replace(asked, words=words, sampled_first=decisions.words if asked.sample else ())

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        text = self.selection.text
        inputs = (text, vectors_task(text, self.method), self._all_headwords, self.options)
        # Two corpora with the same tokens have one digest but lines of their own. So entries are
        # stored only under the task that reads the text, which is named after its files.
        return [Task(make_entries, *inputs, kept=isinstance(text, Task))]

    def result(self, done: Done) -> Entries | None:
        entries = done(self.tasks[0])
        if entries is None:
            return None
        rows = table_rows(entries, self.decisions)
        return Entries(entries, self.decisions, rows).made_by(self.provenance)

    @property
    def calls(self) -> list[Call]:
        asked, options, usual = self.headwords, self.options, EntryOptions()
        named: dict[str, Any] = {
            "words": asked.words,
            "seen": asked.seen and _as_typed(asked.seen),
            "sample": asked.sample,
            "decisions": self.decisions.name or None,
            "sentences": options.sentences,
        }
        if options.top != usual.top:
            named["top"] = options.top
        if options.lines != usual.lines:
            named["examples"] = options.lines
        if options.allowed != usual.allowed:
            named["related_seen"] = _as_typed(options.allowed)
        return [Call("entries", self.method, named, flags=("-o", "entries.xlsx"))]

    @property
    def procedure(self) -> list[str]:
        options = self.options
        return [
            *super().procedure,
            f"An entry's related words are its {options.top} nearest by cosine among "
            f"{options.allowed}; words that are spelled like it are listed apart.",
            Message(
                f"Its collocates are the words that stand within {REACH} tokens of it at least "
                f"{LEAST_MEETINGS} times, ranked by logDice (",
                RYCHLY_2008,
                ").",
            ),
            f"Its lines are up to {options.lines} sentences from different passages, by "
            f"preference of {SHORTEST} to {LONGEST} tokens and with a collocate.",
        ]


def _as_typed(band: Filter) -> str:
    return f"{band.least}:{band.most or ''}"
