"""What transcripts share: one of several tiers is the text, and speakers take turns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import regex

from embedlab.corpus.fields.fields import Values
from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.message import with_flag
from embedlab.tabular.text_column import AmbiguousColumn, find_name, no_such_column
from embedlab.wording import listed_in_quotes, shortened

_TRANSCRIPTION = regex.compile(
    r"tx|t|txt|text[oe]?|trs|trans[ck]ri\w*|orth\w*|utt\w*|speech|spch|sentences?|vernacular"
)
_ANNOTATION = regex.compile(
    r"f[tenr]\w?|f|tl|tr|transl\w*|trad\w*|übersetzung|free|lit|literal|g[elnr]?|gls|gloss\w*"
    r"|pos|ps|p|msa|mb|m|morph\w*|lemmas?|cf|hn|type|nt|notes?|comments?|cmt|com|ref\w*|id|segnum"
    r"|gest\w*|gaze|dt|date|sp|spkr|elan\w*"
)


def likely_tiers(names: Iterable[str]) -> list[str]:
    """Those named as a transcription or, if none is, all but glosses, translations and notes."""
    others = [name for name in names if not is_annotation(name)]
    return [name for name in others if is_transcription(name)] or others


def is_transcription(name: str) -> bool:
    return not is_annotation(name) and any(map(_TRANSCRIPTION.fullmatch, _words(name)))


def is_annotation(name: str) -> bool:
    return any(map(_ANNOTATION.fullmatch, _words(name)))


def choose_tier(file: InputFile, examples: Mapping[str, str], likely: Sequence[str]) -> str:
    """The tier that was asked for, or the only likely one. `examples` has the start of each."""
    names, noun = tuple(examples), file.format.part or "tier"
    if not names:
        raise NotText(file.name, f"no {noun} of it holds text")
    offered = tuple(likely) or names
    if file.column is not None:
        chosen = tier_named(file, names, file.column)
    elif len(offered) == 1:
        [chosen] = offered
    else:
        starts = tuple(shortened(examples[name], 200) for name in offered)
        raise AmbiguousColumn(file.name, offered, noun=noun, examples=starts)
    note_tier(file, chosen, names)
    return chosen


def tier_named(file: InputFile, names: Sequence[str], wanted: str) -> str:
    index = find_name(names, wanted)
    if index is None:
        raise no_such_column(file.name, wanted, names, file.format.part or "tier")
    return names[index]


def note_tier(file: InputFile, chosen: str, names: Sequence[str]) -> None:
    if file.column != chosen:
        file.summary = f"the text is in {file.format.part} “{chosen}”."
        others = [name for name in names if name != chosen and "@" not in name]
        if others:
            advice = f" You can choose {listed_in_quotes(others, 8)} instead"
            file.summary += with_flag(advice, "--column")
    file.column, file.columns = chosen, tuple(names)


def turns(
    utterances: Iterable[tuple[str, str]], title: str = "", fields: Values = ()
) -> Iterator[Document]:
    """A document for each run of one speaker's utterances, with an utterance on each line."""
    spoken = (utterance for utterance in utterances if utterance[1].strip())
    for number, (speaker, run) in enumerate(groupby(spoken, lambda one: one[0]), 1):
        text = "\n".join(text for _, text in run)
        if speaker or number > 1:
            yield Document(text, f"{title}, turn {number}", (("speaker", speaker), *fields))
        else:
            yield Document(text, title, fields)


def _words(name: str) -> list[str]:
    """`ft@Anna` gives `ft`. A single letter counts only alone, since `T_words` names a speaker."""
    words = regex.findall(r"\p{Lu}?\p{Ll}+|\p{L}+", name.partition("@")[0])
    return [word.lower() for word in words if len(word) > 1 or name.islower()]
