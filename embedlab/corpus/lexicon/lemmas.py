"""A user's list of lemmas: `go -> goes, went`, two columns, or UniMorph's three."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from embedlab.corpus.io.document import lines
from embedlab.corpus.io.files import ZIP_MAGIC
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.corpus.lexicon.word_lists import list_text
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.tabular.records import check_rows, text_records, xlsx_records
from embedlab.tabular.sheet import SAMPLE, Row, name_lines
from embedlab.wording import listed_in_quotes

_ARROW = re.compile(r"\s*(?:->|=>|→)\s*")
_FREQUENCY = re.compile(r"(?<=\D)/\d+$")  # As in `go/2078`.
_FEATURES = re.compile(r"[A-Z][^\s;]*(?:[;|][^\s;]+)+")
_LEMMA = re.compile(r"(?i)lemm?(as?|ata|e)|head ?words?|base( ?form)?|stem|lexeme")
_FORM = re.compile(r"(?i)((word|surface|inflected)[ _-]?)?forms?|words?|tokens?|types?|surface")


@dataclass(frozen=True)
class LemmaList:
    name: str
    pairs: tuple[tuple[str, str], ...]
    """Each form with its lemma, as they were typed."""
    notices: tuple[str, ...] = ()

    def spelt_by(self, tokenizer: Tokenizer) -> tuple[str, set[str], list[str]]:
        """The `lemmas` of a tokenizer, every word that the list knows, and notices."""
        lemmas: dict[str, dict[str, None]] = {}
        several_tokens = []
        for typed in self.pairs:
            of_form, of_lemma = (tokenizer.split_entry(word) for word in typed)
            if len(of_form) == len(of_lemma) == 1:
                lemmas.setdefault(of_lemma[0], {}).update(dict.fromkeys(of_lemma + of_form))
            else:
                several_tokens.append(typed[0])
        # Only its sentence tells whether “leaves” is of “leaf” or of “leave”.
        readings = Counter(form for forms in lemmas.values() for form in forms)
        entries = []
        for lemma, forms in sorted(lemmas.items()):
            certain = sorted(form for form in forms if readings[form] == 1 and form != lemma)
            if certain:
                entries.append("\t".join([lemma, *certain]))
        ambiguous = [form for form, count in readings.items() if count > 1]
        left = {
            "these forms have two lemmas, so they stay as they are": ambiguous,
            "these entries are not one token each, so they were left out": several_tokens,
        }
        notices = [
            f"{self.name}: {why}: {listed_in_quotes(some, 3)}."
            for why, some in left.items()
            if some
        ]
        return "\n".join(entries), set(readings), [*self.notices, *notices]


def read_lemmas(data: bytes, name: str) -> LemmaList:
    text = list_text(data, name)
    if _ARROW.search(text):
        return _from_arrows(text, name)
    if data.startswith(ZIP_MAGIC):
        with office_file(data, name, "xlsx") as content:
            return _from_columns(xlsx_records(content, name, _is_pair, _is_header).rows, name)
    return _from_columns(text_records(text, name, _is_pair, _is_header).rows, name)


def _from_arrows(text: str, name: str) -> LemmaList:
    pairs, strays = [], []
    for number, line in enumerate(lines(text), 1):
        if not line.strip() or line.lstrip().startswith(("#", ";", "[")):
            continue
        lemma, *forms = _ARROW.split(line.strip(' \t"'), maxsplit=1)
        if not (lemma and forms):
            strays.append(Row(number, (line,)))
        for form in re.findall(r'[^\s,;"]+', "".join(forms)):
            pairs.append((form, _FREQUENCY.sub("", lemma)))
        check_rows(len(pairs), name)
    return _checked(name, pairs, strays)


def _from_columns(all_rows: Iterable[Row], name: str) -> LemmaList:
    rows = [row for row in all_rows if not row.is_comment]
    notices = []
    header = next((row for row in rows[:10] if _is_header(row.cells)), None)
    if header:
        form, lemma = (_column(header.cells, label) for label in (_FORM, _LEMMA))
        rows = rows[rows.index(header) + 1 :]
        complete = [row for row in rows if row.cell(form) and row.cell(lemma)]
    elif _is_unimorph(rows):
        lemma, form = 0, 1
        complete = [row for row in rows if len(row.cells) > 2 and all(row.cells[:2])]
    else:
        complete = [row for row in rows if len(row.cells) == 2 and all(row.cells)]
        if len(complete) < len(rows) / 2:
            complete = []
        lemma = _lemma_column(complete, name) if complete else 0
        form = 1 - lemma
        example = next((row.cells for row in complete if row.cells[0] != row.cells[1]), None)
        if example:
            notices.append(
                f"{name} has no header, and was read so that “{example[form]}” counts as "
                f"“{example[lemma]}”. If that is wrong, name its columns “form” and “lemma”."
            )
    pairs = [(row.cells[form], row.cells[lemma]) for row in complete]
    return _checked(name, pairs, sorted(set(rows) - set(complete)), notices)


def _is_unimorph(rows: list[Row]) -> bool:
    """A lemma, a form and its features, as in `run⇥ran⇥V;PST`."""
    sample = rows[:SAMPLE]
    return sum(bool(_FEATURES.fullmatch(row.cell(2))) for row in sample) > len(sample) / 2


def _lemma_column(rows: list[Row], name: str) -> int:
    """Lemmas are fewer than their forms or, failing that, shorter."""
    columns = zip(*(row.cells for row in rows), strict=True)
    first, second = ((len(set(cells)), sum(map(len, cells))) for cells in columns)
    if first == second:
        raise InputError(
            f"Either column of {name} could hold the lemmas. Name the columns “form” and “lemma”."
        )
    return 1 if second < first else 0


def _checked(
    name: str, pairs: list[tuple[str, str]], strays: list[Row], notices: Sequence[str] = ()
) -> LemmaList:
    if not pairs:
        raise InputError(
            f"{name} is not a list of lemmas. Write lines such as “go -> goes, went”, or a table "
            "with the columns “form” and “lemma”."
        )
    left_out = [f"{name}: left out {name_lines(strays)}, with no form and lemma."] if strays else []
    return LemmaList(name, tuple(pairs), (*notices, *left_out))


def _is_pair(cells: Sequence[str]) -> bool:
    """A comma in a form shows a wrong separator, such as the semicolon of `run,ran,V;PST`."""
    return len(cells) > 1 and not re.search("[,\t]", cells[0])


def _is_header(cells: Sequence[str]) -> bool:
    return all(any(map(label.fullmatch, cells)) for label in (_FORM, _LEMMA))


def _column(header: Sequence[str], label: re.Pattern[str]) -> int:
    return next(index for index, cell in enumerate(header) if label.fullmatch(cell))
