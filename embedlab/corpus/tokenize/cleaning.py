"""Cleaning: the step before the tokenizer, which takes out what is not the text's own words.

Web addresses, halves of broken words and a caption's `[door slams]` would all become rare words,
and rare words are what embedlab looks at. Each rule finds one such thing and gives the edits that
remove it. `Cleaner` makes the edits, counts them and keeps a few as examples.

Most text needs no edit. So a rule runs only on a text that has one of its `signs`, and its patterns
are tried only where one stands: Python finds a single character far faster than a pattern.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import regex

from embedlab.corpus.report import Cleaned, CleanedExample
from embedlab.corpus.tokenize.own_words import without_marks

TextKind = Literal["prose", "typeset", "captions", "transcript", "tokens", "clean"]
"""What a format holds, which decides the rules for it."""

GUTENBERG = "Project Gutenberg's header and licence"
BROKEN_WORDS = "words broken at a line's end"
ADDRESSES = "web and email addresses"
SOUNDS = "notes on sounds and actions"
SPEAKERS = "speakers' names"
# Only a reader can tell these two, by the structure of its file. It reports them with `count`.
ROLLING_LINES = "lines that rolling captions repeat"
HIDDEN_TEXT = "hidden text"

MOST_EXAMPLES = 5
_EXAMPLE_MARGIN = 40
_LONGEST_EXAMPLE = 160


class Edit(NamedTuple):
    """`text[start:end]` becomes `replacement`."""

    start: int
    end: int
    replacement: str = ""


class Rule(NamedTuple):
    name: str
    signs: Sequence[str]
    find: Callable[[str], Iterable[Edit]]


class Cleaner:
    """Cleans the documents of one corpus, and remembers what it has changed."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[CleanedExample]] = {}

    def clean(self, text: str, rules: Iterable[Rule], title: str = "") -> str:
        for name, signs, find in rules:
            for sign in signs:
                if sign in text:
                    text = self._apply(name, text, list(find(text)), title)
                    break
        return text

    def count(self, name: str, left_out: str, title: str) -> None:
        """Note a piece of text that a reader has left out."""
        self._apply(name, left_out, [Edit(0, len(left_out))], title)

    def _apply(self, name: str, text: str, edits: list[Edit], title: str) -> str:
        if not edits:
            return text
        self._counts[name] += len(edits)
        examples = self._examples.setdefault(name, [])
        examples += [_example(text, edit, title) for edit in edits[: MOST_EXAMPLES - len(examples)]]
        return _edited(text, edits)

    @property
    def report(self) -> tuple[Cleaned, ...]:
        return tuple(
            Cleaned(name, count, tuple(self._examples[name]))
            for name, count in self._counts.items()
        )


def rules_for(kind: TextKind, tokenizer: str, lines_apart: bool) -> list[Rule]:
    """The rules for a kind of text, in order. With `lines_apart`, each line is a document."""
    rules = []
    if kind == "typeset":
        rules.append(Rule(BROKEN_WORDS, [*_TYPESET_BREAKS], typeset_words))
    # Text for `whitespace` is prepared already, and `enwik` has to give the paper's tokens.
    if tokenizer != "words" or kind == "clean":
        return rules
    if kind in ("prose", "typeset"):
        rules.insert(0, Rule(GUTENBERG, ["*"], gutenberg))
    if kind == "prose" and not lines_apart:
        rules.append(Rule(BROKEN_WORDS, [*_BREAKS], broken_words))
    rules.append(Rule(ADDRESSES, ["/", "@", "www."], addresses))
    if kind in ("captions", "transcript"):
        rules += [Rule(SOUNDS, ["[", "("], sounds), Rule(SPEAKERS, [":"], speakers)]
    if kind == "captions":
        rules.append(Rule(SOUNDS, ["("], sounds_in_parentheses))
    return rules


# Project Gutenberg

# A long title makes the marker run on to a second line.
_GUTENBERG = re.compile(
    r"\*\*\*\s?(START|END)\sOF[^*\r\n]{0,30}PROJECT\sGUTENBERG(?:[^*]{0,300}\*\*\*|[^\r\n]*)",
    re.I,
)


def gutenberg(text: str) -> Iterator[Edit]:
    """All but what stands between `*** START OF…` and `*** END OF…`, for one book or several."""
    outside_from: int | None = 0
    markers = list(_matches(_GUTENBERG, text, "*"))
    for marker in markers:
        if marker[1].upper() == "END":
            if outside_from in (0, None):
                outside_from = marker.start()
        elif outside_from is not None:
            yield Edit(outside_from, marker.end(), "\n\n")
            outside_from = None
    if markers and outside_from is not None:
        yield Edit(outside_from, len(text))


# Broken words

_CERTAIN_HYPHENS = "¬⸗\u00ad"
"""Text recognition and old print have these only where a word was broken."""
_LINE_END = r"[ \t]*+(?:\r?\n|\r)[ \t]*+"
_BREAKS = {
    "-": re.compile(rf"-{_LINE_END}"),
    "‐": re.compile(rf"‐{_LINE_END}"),
    "⸗": re.compile(rf"⸗(?:{_LINE_END})++"),
    "¬": re.compile(r"¬\s++"),  # Also where the lines have been run together.
}
_TYPESET_BREAKS = _BREAKS | {hyphen: re.compile(rf"{hyphen} ?\n++") for hyphen in "-‐\u00ad"}
_HEAD = regex.compile(r"(?r)\p{L}[\p{L}\p{M}]{0,99}")
_TAIL = regex.compile(r"\p{L}[\p{L}\p{M}]{0,99}")


class _BrokenWord(NamedTuple):
    head: str
    tail: str
    start: int
    """Where its hyphen is."""
    end: int
    """Where its tail begins."""


def broken_words(text: str) -> Iterator[Edit]:
    """`Re¬/gierung`, and `consti-/tution` if the text has that word. `well-/known` stays."""
    found = _find_broken_words(text, _BREAKS)
    in_doubt = any(text[word.start] not in _CERTAIN_HYPHENS for word in found)
    known = _distinct_words(text) if in_doubt else set()
    for head, tail, start, end in found:
        if text[start] in _CERTAIN_HYPHENS or (head + tail).casefold() in known:
            yield Edit(start, end)


def typeset_words(text: str) -> Iterator[Edit]:
    """In a PDF most such hyphens are the typesetter's, so `exam-/ple` needs no evidence.

    Only `il-/ħobż` stays, whose first half is a word elsewhere in the text.
    """
    found = _find_broken_words(text, _TYPESET_BREAKS)
    if not found:
        return
    halves = [Edit(word.start - len(word.head), word.end + len(word.tail), " ") for word in found]
    known = _distinct_words(_edited(text, halves))
    for head, tail, start, end in found:
        certain = text[start] in _CERTAIN_HYPHENS
        if certain or (head + tail).casefold() in known or head.casefold() not in known:
            yield Edit(start, end)


def _find_broken_words(text: str, breaks: dict[str, re.Pattern[str]]) -> list[_BrokenWord]:
    found = []
    for hyphen, pattern in breaks.items():
        # Some languages have too many hyphens to stop at each, as `_matches` would.
        for gap in pattern.finditer(text) if hyphen in text else ():
            head, tail = _HEAD.match(text, 0, gap.start()), _TAIL.match(text, gap.end())
            # A capital in the tail alone shows a compound, such as Nord-Amerika.
            if head and tail and (not tail[0][0].isupper() or (head[0] + tail[0]).isupper()):
                found.append(_BrokenWord(head[0], tail[0], *gap.span()))
    return sorted(found, key=lambda word: word.start)


def _distinct_words(text: str) -> set[str]:
    from embedlab.corpus.tokenize.scanner import distinct_forms  # numba takes a while to import.

    forms = " ".join(distinct_forms(text)).casefold()
    return set(forms.replace("'", " ").replace("’", " ").split())


# Addresses

GAP = "[…]"
"""Stands where an address was, so that a quoted line shows that something is missing."""
# It ends at a space, a quotation mark, a long dash or a script that has no spaces.
_IN_ADDRESS = r"[^\s<>\"“”«»—…\u0e00-\u0eff\u200b\u2e80-\ud7ff\ufdd0-\U0010ffff]"
_REST = rf"{_IN_ADDRESS}*(?<![.,;:!?'’)\]])"
# An address is found at its slashes or its @, and its start is then matched backwards: `(?r)`.
_WEB_ADDRESS = re.compile(rf"//(?=\w){_REST}")
_SCHEME = regex.compile(r"(?ri)(?:https?|ftps?|file):")
_BARE_WEB_ADDRESS = re.compile(rf"(?<![\w/.@])www\.[\w-]+\.\w{_REST}")
_EMAIL_DOMAIN = re.compile(r"@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,}")
_EMAIL_NAME = regex.compile(r"(?r)(?:mailto:)?[\p{Latin}0-9][\p{Latin}0-9._%+-]{0,63}")


def addresses(text: str) -> list[Edit]:
    """`https://t.co/Ab3x`, `www.example.org` and `ann@example.org`."""
    edits = []
    for sign, end, start in (("/", _WEB_ADDRESS, _SCHEME), ("@", _EMAIL_DOMAIN, _EMAIL_NAME)):
        for ending in _matches(end, text, sign):
            if beginning := start.match(text, 0, ending.start()):
                edits.append(Edit(beginning.start(), ending.end(), GAP))
    for address in _matches(_BARE_WEB_ADDRESS, text, "www."):
        edits.append(Edit(address.start(), address.end(), GAP))
    return _without_overlaps(edits)


# Captions and transcripts

_SOUND = re.compile(r"\[(?!…\])[^\[\]\n]{1,200}\]|\(\([^()\n]{1,200}\)\)")
_SOUND_IN_PARENTHESES = r"(?m)(?<=^[-–> ]{0,4})\([^()\n]{1,100}\)|\([\p{Lu} ,'-]{4,100}\)"
# Up to three words in capitals, as in `DR. ROE (V.O.):`, where someone can begin to speak.
_SPEAKER = (
    r"(?m)(?<=(?:^|[.!?…] |(?:^| )[-–]|>>) {0,3})"
    r"\p{Lu}[\p{Lu}\d.'’-]{0,20}(?: [\p{Lu}\d#][\p{Lu}\d.'’-]{0,20}){0,2}"
    r"(?: {0,2}\([^()\n]{1,30}\))? {0,2}:(?!\S)"
)


def sounds(text: str) -> list[Edit]:
    """`[door slams]` and `((laughs))`."""
    return [Edit(note.start(), note.end(), " ") for note in _SOUND.finditer(text)]


def sounds_in_parentheses(text: str) -> list[Edit]:
    """`(sighs)` at the start of a caption, and `(APPLAUSE)` anywhere."""
    notes = regex.finditer(_SOUND_IN_PARENTHESES, text)
    return [Edit(note.start(), note.end(), " ") for note in notes]


def speakers(text: str) -> list[Edit]:
    """The `JOHN:` of `JOHN: At home.`"""
    return [Edit(name.start(), name.end()) for name in regex.finditer(_SPEAKER, text)]


# Finding and editing


def _matches(pattern: re.Pattern[str], text: str, sign: str) -> Iterator[re.Match[str]]:
    """Like `pattern.finditer(text)`, for a pattern whose every match starts with `sign`."""
    at = text.find(sign)
    while at >= 0:
        match = pattern.match(text, at)
        if match:
            yield match
        at = text.find(sign, match.end() if match else at + 1)


def _without_overlaps(edits: list[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def _edited(text: str, edits: list[Edit]) -> str:
    parts, done = [], 0
    for start, end, replacement in edits:
        parts += [text[done:start], replacement]
        done = end
    return "".join([*parts, text[done:]])


def _example(text: str, edit: Edit, title: str) -> CleanedExample:
    """The edit with a few whole words on each side of it."""
    before = text[max(edit.start - _EXAMPLE_MARGIN, 0) : edit.start]
    after = text[edit.end : edit.end + _EXAMPLE_MARGIN]
    if edit.start > _EXAMPLE_MARGIN:
        before = re.sub(r"\A\S*\s", "… ", before)
    if edit.end + _EXAMPLE_MARGIN < len(text):
        after = re.sub(r"\s\S*\Z", " …", after)
    removed = text[edit.start : edit.end]
    if len(removed) > _LONGEST_EXAMPLE:
        removed = f"{removed[: _LONGEST_EXAMPLE // 2]} … {removed[-_LONGEST_EXAMPLE // 2 :]}"

    def shown(part: str) -> str:
        one_line = re.sub(r"\s*[\r\n]\s*", " ⏎ ", without_marks(part))
        return one_line.encode(errors="replace").decode()

    return CleanedExample(shown(before), shown(removed), shown(after), title)
