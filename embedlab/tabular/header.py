"""Which rows of a table of prose are its header.

Any row could be a record here. A header that is read as text adds a few words, but an answer that
is taken for the header is lost. So a row is the header only if something shows that it is.
"""

from collections.abc import Sequence
from statistics import fmean

import regex

from embedlab.tabular.cells import WORD, count_words, is_missing
from embedlab.tabular.sheet import Header, Row
from embedlab.tabular.text_column import TEXT_NAME

_BELOW = 30
"""The rows under a row that it is compared with."""

_VALUE = regex.compile(r"\P{L}*\d\P{L}*|\d{4}-\d\d-\d\dT\S+|\d.*\d:\d\d.{0,12}")
_LABEL = regex.compile(
    r"(?i)(?:\w+ )?(?:id|name|date|text|number)|your(?: \w+){1,6}"
    r"|(?:\w+[_.-]|(?:open|free|other|customer|user|survey|additional) ){0,2}"
    r"(?:experience|thought|reason|impression|idea|view|detail|data|input"
    r"|id|nr|name|date|year|timestamp|title|author|speaker|user|url|label"
    r"|respondent|participant|category|topic|source|target|language|lang|gender|age|text|content"
    r"|sentence|comment|answer|response|review|question|feedback|note|remark|message|tweet|post"
    r"|description|opinion|transcript|transcription|translation|utterance|abstract|summary|body"
    r"|paragraph|document|quote|story|essay|word|reply|suggestion|headline|caption|line|item"
    r"|antwort|kommentar|satz|texte|réponse|commentaire|phrase|texto|respuesta|comentario|frase"
    r"|testo|risposta|commento|resposta|tekst|antwoord|svar|tweġiba|äntwert|текст|ответ|文本|回答"
    r")(?:s|e|en)?(?:[ _.-]?\d{1,3}| ?\(.*\))?:?"
)
_QUESTION_CODE = regex.compile(r"(?i)(?:q|qid|v|var|col|column|question)[ _]?\d+\w*")
_CODE = regex.compile(rf"{_QUESTION_CODE.pattern}|\p{{L}}+(?:_\w+)+")
_PROMPT = regex.compile(
    r"(?is)(?:q?\d+[.:)]?\s*)?(?:(?:please )?(?:describe|explain|tell us)|any other"
    r"|please (?:give|share|write|list|enter|state|specify|provide)"
    r"|(?:what|which|how|why)\b.{0,30}\b(?:do|did|would|are|were|have) you)\b.*"
)
_QUESTION = regex.compile(r"(?s).*[?:？؟](?:\s*(?:\*|\(.*\)|\[.*\]|- .*))?")
_SENTENCE_END = regex.compile(r"(?r)\p{Sentence_Terminal}\p{P}*$")
# What Qualtrics and SurveyMonkey write in their last row of labels.
_SURVEY_TOOL = regex.compile(r'\{"ImportId":.*|Open-Ended Response')


def find_header(rows: Sequence[Row], wanted: str | None = None) -> Header:
    """The header and the titles above it. A row that holds the `wanted` column's name is labels."""
    rows = [Row(line, tuple(c.strip()[:300] for c in cells)) for line, cells in rows[: 20 + _BELOW]]
    first = _first_row(rows, wanted)
    if first is None:
        return Header()
    end = first + 1
    for index in range(end, min(end + 2, len(rows))):
        by_tool = any(map(_SURVEY_TOOL.fullmatch, rows[index].cells))
        if by_tool or (
            index == end and _continues_header(rows[first], rows[index], rows[index + 1 :])
        ):
            end = index + 1
    return Header(tuple(rows[first:end]), tuple(rows[:first]))


def _first_row(rows: Sequence[Row], wanted: str | None) -> int | None:
    """The first row of labels that is as wide as the table. Any row above it must be a title."""
    filled = [list(filter(None, row.cells)) for row in rows]
    asked = " ".join((wanted or "").casefold().split())
    header = None
    for index, cells in enumerate(filled[: min(max(len(rows) - 1, 1), 20)]):
        wider = all(len(above) < len(cells) for above in filled[:index])
        chosen = not asked.isdecimal() and asked in (" ".join(c.casefold().split()) for c in cells)
        named = chosen or any(map(TEXT_NAME.fullmatch, cells))
        if header is None:
            better = wider or (named and index < 5)
        else:
            # Under a header, a row of short answers must not pass for a better one.
            first = filled[header]
            titled = not any(map(TEXT_NAME.fullmatch, first))
            narrow = len(first) <= 2 and not any(map(_CODE.fullmatch, first))
            better = titled and index < header + 5 and (wider or (named and narrow))
        if better and (chosen or _are_labels(rows[index], rows[index + 1 :])):
            header = index
    return header


def _are_labels(row: Row, below: Sequence[Row]) -> bool:
    columns = _columns(row, below)
    if any(_VALUE.fullmatch(cell) for cell, _ in columns):
        # A year may name a column, but then the others are plainly names.
        named = [cell for cell, _ in columns if _LABEL.fullmatch(cell)]
        return len(named) > 1 and any(map(TEXT_NAME.fullmatch, named))
    above = [cell for cell, under in columns if _is_over_values(cell, under)]
    if len(columns) > 1 and above:
        # Beside a sentence, one word among the numbers is more likely a slip in a record.
        said = any(c.endswith((".", "!")) and not _asks(c, under) for c, under in columns)
        first = above[0]
        return not said or len(above) > 1 or not _is_short(first) or bool(_LABEL.fullmatch(first))
    if not all(
        _is_short(cell) or _LABEL.fullmatch(cell) or _asks(cell, under) for cell, under in columns
    ):
        # Long labels show themselves only by having no full stop above sentences that do.
        long = [(cell, under) for cell, under in columns if not _is_short(cell)]
        return len(long) > 1 and all(_asks(*one) or _is_over_sentences(*one) for one in long)
    if any(_LABEL.fullmatch(cell) or _CODE.fullmatch(cell) for cell, _ in columns):
        return not all(_CODE.fullmatch(cell) for _, under in columns[:1] for cell in under or [""])
    if any(cell in under for cell, under in columns):
        return False
    return (
        any(_asks(*column) or _is_unlike(*column) for column in columns)
        or sum(_is_over_prose(*column) for column in columns) > 1
    )


def _continues_header(names: Row, row: Row, below: Sequence[Row]) -> bool:
    """Whether the row under the names spells them out, as a survey's questions do."""
    below = [other for other in below if not any(map(_SURVEY_TOOL.fullmatch, other.cells))]
    columns = _columns(row, below)
    if not below or row.cells == names.cells or any(_VALUE.fullmatch(c) for c, _ in columns):
        return False
    coded = any(map(_QUESTION_CODE.fullmatch, names.cells))
    questions = sum(_asks(*column) for column in columns)
    over_values = sum(_is_over_values(*column) for column in columns)
    labelled = any(_LABEL.fullmatch(cell) for cell, _ in columns)
    # A record has numbers where the other records have them.
    no_record = any(
        _are_values([other.cell(n) for other in below]) for n in range(len(names.cells))
    )
    return (
        questions > 1
        or over_values > 1
        or bool(questions and (coded or no_record or labelled))
        or bool(over_values and (coded or labelled))
    )


def _columns(row: Row, below: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Each filled cell, with the filled cells under it."""
    return [
        (cell, [other.cell(n) for other in below[:_BELOW] if other.cell(n)])
        for n, cell in enumerate(row.cells)
        if cell
    ]


def _is_short(cell: str) -> bool:
    return len(cell) <= 40 and len(WORD.findall(cell)) <= 3 and not cell.endswith((".", "!", "。"))


def _asks(cell: str, under: list[str]) -> bool:
    """A question above answers. In a column of questions it is one of them."""

    def is_question(text: str) -> bool:
        return bool(_QUESTION.fullmatch(text) or _PROMPT.fullmatch(text))

    worded = count_words(cell) > 2 or cell.endswith(":")
    return worded and is_question(cell) and sum(map(is_question, under[1:])) <= len(under) / 10


def _are_values(cells: list[str]) -> bool:
    values = [bool(_VALUE.fullmatch(cell)) for cell in cells if not is_missing(cell)]
    # The first may be a second row of labels.
    return any(values) and all(values[1:])


def _is_over_values(cell: str, under: list[str]) -> bool:
    return not is_missing(cell) and _are_values(under)


def _is_over_prose(cell: str, under: list[str]) -> bool:
    return bool(under) and fmean(map(count_words, under)) >= max(3, 2 * count_words(cell))


def _is_over_sentences(cell: str, under: list[str]) -> bool:
    ended = sum(_SENTENCE_END.search(text) is not None for text in under)
    return not _SENTENCE_END.search(cell) and ended >= 0.8 * len(under) > 0


def _is_unlike(cell: str, under: list[str]) -> bool:
    """A word above codes or addresses, or above a few categories of which it is none."""
    coded = count_words(cell) > 0 and len(under) > 0 and not any(map(count_words, under))
    return coded or (len(under) >= 8 and len(set(under)) <= len(under) / 4)
