"""What each argument of `read_corpus` is: the place of a text, or the text itself.

`["a.txt", "b.txt"]` and `["It rained all day.", "We stayed at home."]` have the same type, so they
are told apart by what they hold. A list that could be either is refused, because a mistyped path
that is read as text gives a corpus of nonsense.
"""

import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import regex

from embedlab.corpus.catalogue import CATALOGUE
from embedlab.corpus.io.memory import Texts, frame_texts, is_missing, texts_of
from embedlab.corpus.io.streams import explained
from embedlab.corpus.lexicon.lemmas import LemmaList, read_lemmas
from embedlab.corpus.lexicon.phrases import AUTO
from embedlab.corpus.lexicon.word_lists import read_phrases, read_stop_words
from embedlab.errors import InputError
from embedlab.tabular.cells import WORD

Location = str | os.PathLike[str]

LARGEST_LIST = 100 * 10**6
_SAMPLE = 1000
_LONGEST_PATH = 4096
_PATH_SHAPE = re.compile(r"(?i:wikipedia):\S+|.*\.[A-Za-z]\w{0,5}|(?=.*[/\\]).{,260}(?<![.!?])")
_SENTENCE_END = regex.compile(r"""(?r)[\p{Sentence_Terminal}…]["'\p{Pi}\p{Pf}\p{Pe}]*""")
_MOST_NAMES = 9
"""More short strings than this, of which none exists or looks like a path, are text."""
_AS_TEXT = (
    'To read the strings as text, call read_corpus(pandas.DataFrame({"text": strings})). '
    "If they are the tokens of one document, call read_corpus([tokens])."
)


def resolve(source: Any, column: str | int | None) -> Sequence[Location | Texts]:
    """The paths and names in one argument, or else the texts that it holds."""
    if isinstance(source, str | os.PathLike):
        if isinstance(source, str) and _is_sentence(source) and not _exists(source):
            raise InputError(
                f"There is no file or folder {_start(source)}. Check the path or, to read the "
                "string itself as text, put it in a list: read_corpus([text])."
            )
        return [source]
    pandas = sys.modules.get("pandas")  # Whoever has a DataFrame has imported it already.
    if pandas and isinstance(source, pandas.DataFrame):
        return [frame_texts(source, column)]
    if _is_of_another_library(source):
        return resolve(_as_pandas(source), column)
    if isinstance(source, bytes | bytearray) or not isinstance(source, Iterable):
        raise InputError(
            f"A corpus cannot be read from a value of type {type(source).__name__}. Call "
            'read_corpus("a.txt"), read_corpus(list_of_texts) or read_corpus(frame, column="text").'
        )
    items = list(source)
    if all(map(_exists, items)):
        return items
    if isinstance(source, Mapping):
        raise InputError(
            "A dict is not read as text. Call read_corpus(texts.values()) or, for a dict of "
            'columns, read_corpus(pandas.DataFrame(columns), column="text").'
        )
    # A Series is text as a rule, and a survey's answers are often a single word.
    labels = source.index if pandas and isinstance(source, pandas.Series) else None
    are_tokens = labels is None and _are_tokens(items)
    if not are_tokens and _are_paths(items):
        raise InputError(f"{_no_such_path(items)} Check the path. {_AS_TEXT}")
    if labels is None and _could_be_paths(items):
        raise InputError(
            f"{_no_such_path(items)} These strings could be either paths or text, because they are "
            f"short and none ends as a sentence does. If they are paths, check them. {_AS_TEXT}"
        )
    if are_tokens:
        texts = texts_of([items], "list")
        texts.notices.append("The list's strings were read as the tokens of one document.")
        return [texts]
    texts = texts_of(items, "list" if labels is None else "Series", labels)
    if not texts.tokenized and all(_words(each.text, 10) < 10 for each in texts.documents):
        # Nothing tells the mistyped name of a folder from a short sentence.
        texts.notices.append(f"The {texts.name}'s strings were read as text, not as file names.")
    return [texts]


def as_lemmas(given: Any) -> LemmaList | None:
    """From a file, a dict or a Series from forms to lemmas, a DataFrame, or a file's lines."""
    name = "The list of lemmas"
    if given is None:
        return None
    if isinstance(given, str | os.PathLike):
        return read_lemmas(*list_file(given))
    if hasattr(given, "columns") and hasattr(given, "to_csv"):
        return read_lemmas(given.to_csv(sep="\t", index=False).encode(errors="replace"), name)
    pairs = list(given.items()) if hasattr(given, "items") else []
    pairs = [pair for pair in pairs if not any(map(_is_empty, pair))]
    if pairs and all(isinstance(word, str) for pair in pairs for word in pair):
        return LemmaList(name, tuple(pairs))
    wanted = 'Give lemmas as a file, or as a dict such as lemmas={"went": "go"}.'
    if isinstance(given, Mapping):
        raise InputError(wanted)
    return read_lemmas("\n".join(_entries(given, wanted)).encode(errors="replace"), name)


def as_phrases(given: Location | Iterable[str] | None) -> str | tuple[str, ...]:
    if isinstance(given, str) and given.lower() == AUTO:
        return AUTO
    if isinstance(given, str | os.PathLike):
        return read_phrases(*list_file(given))
    return _entries(given, 'Give phrases as a file, "auto", or a list such as ["united states"].')


def as_stop_words(given: Location | Iterable[str] | None) -> tuple[str, ...]:
    if isinstance(given, str) and not _exists(given):
        raise InputError(
            f"There is no file {_start(given)}. Check its path, or give the stop words as a list "
            "of words, not as one string."
        )
    if isinstance(given, str | os.PathLike):
        return read_stop_words(*list_file(given))
    return _entries(given, 'Give stop words as a file, or as a list such as ["the", "of"].')


def _entries(given: Any, wanted: str) -> tuple[str, ...]:
    """The strings of a list, a Series or a DataFrame's one column, without the empty cells."""
    if given is None:
        return ()
    if getattr(given, "ndim", 1) == 2 and given.shape[1] == 1:
        given = np.asarray(given)[:, 0]
    is_list = isinstance(given, Iterable) and not isinstance(given, bytes)
    if not is_list or getattr(given, "ndim", 1) != 1:
        raise InputError(wanted)
    entries = [entry for entry in given if not _is_empty(entry)]
    # Among words, a spreadsheet turns the entry “10” into a number.
    allowed = (str, int) if any(isinstance(entry, str) for entry in entries) else (str,)
    if not all(isinstance(entry, allowed) for entry in entries):
        raise InputError(wanted)
    return tuple(map(str, entries))


def _is_empty(cell: object) -> bool:
    return not isinstance(cell, str) and is_missing(cell)


def list_file(location: Location) -> tuple[bytes, str]:
    path = Path(location).expanduser()
    if not os.path.isfile(path):  # noqa: PTH113
        raise InputError(f"There is no file {_start(str(location))}. Check the path of the list.")
    with explained(path.name):
        if path.stat().st_size > LARGEST_LIST:
            raise InputError(f"{path.name} has over {LARGEST_LIST // 10**6} MB. Use a part of it.")
        return path.read_bytes(), path.name


def _is_of_another_library(source: object) -> bool:
    """Whether it is a table or a column of polars, pyarrow or the like."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(source, pandas.Series):
        return False
    is_lazy = hasattr(source, "collect") and hasattr(source, "collect_schema")
    return is_lazy or hasattr(source, "to_pandas")


def _as_pandas(source: Any) -> Any:
    table = source if hasattr(source, "to_pandas") else source.collect()
    try:
        return table.to_pandas(integer_object_nulls=True)  # Or one gap makes floats of long ids.
    except TypeError:
        return table.to_pandas()


def _are_tokens(items: list[Any]) -> bool:
    """Whether they are one text's tokens, as nltk gives them. Only a few may look like paths."""
    if len(items) < 3 or not all(isinstance(item, str) and len(item.split()) < 2 for item in items):
        return False
    words = [item for item in items[:_SAMPLE] if WORD.search(item)]
    named = sum(_has_path_shape(word) or os.path.lexists(word) for word in words)
    sentences = sum(map(_is_sentence, words))  # Such as “Yes.”, or Chinese, which has no spaces.
    return named < len(words) / 4 and sentences < len(words) / 2


def _are_paths(items: list[Any]) -> bool:
    """Whether one item is surely a path, or half of them exist or look like one."""
    if any(isinstance(item, os.PathLike) for item in items):
        return True
    strings = _strings(items)
    paths = 0
    for string in strings:
        shaped = _has_path_shape(string)
        exists = _exists(string)
        if exists and shaped:  # An answer may be “data”, but hardly “a.txt”.
            return True
        paths += exists or shaped
    return 2 * paths >= len(strings) > 0


def _could_be_paths(items: list[Any]) -> bool:
    """Whether nothing shows that they are text: `["old notes", "news"]` may name two folders."""
    strings = _strings(items)
    if not strings or len(set(strings)) < len(strings):  # Nobody lists a folder twice.
        return False
    if any(map(_ends_as_sentence, strings)) or 2 * sum(map(_is_sentence, strings)) > len(strings):
        return False
    is_few = len(strings) <= _MOST_NAMES
    return is_few or any(_has_path_shape(string) or _exists(string) for string in strings)


def _strings(items: list[Any]) -> list[str]:
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def _no_such_path(items: list[Any]) -> str:
    absent = next(item for item in items if not _exists(item))
    return f"There is no file or folder “{_start(str(absent))}”."


def _is_sentence(string: str) -> bool:
    """Three words or more, or fewer that end as a sentence does."""
    words = _words(string, 3)
    is_complete = words == 3 or (words > 0 and _ends_as_sentence(string))
    return is_complete and not _has_path_shape(string.strip())


def _ends_as_sentence(string: str) -> bool:
    return bool(_SENTENCE_END.match(string.rstrip()))  # The pattern matches from the end.


def _has_path_shape(string: str) -> bool:
    """One line that ends in a suffix, or that has a slash and does not end as a sentence does."""
    return (
        len(string) <= _LONGEST_PATH and "://" not in string and bool(_PATH_SHAPE.fullmatch(string))
    )


def _exists(item: object) -> bool:
    if not isinstance(item, str | os.PathLike):
        return False
    path = os.fspath(item)
    name = path.strip().lower() if isinstance(item, str) else ""
    named = name in CATALOGUE or bool(re.fullmatch(r"wikipedia:\s*\S+", name))
    # Unlike pathlib's, these functions do not raise on a string that no path could be.
    return named or ("\0" not in path and os.path.lexists(os.path.expanduser(path)))  # noqa: PTH111


def _words(string: str, most: int) -> int:
    return len(list(islice(WORD.finditer(string), most)))


def _start(string: str) -> str:
    return string if len(string) <= 200 else f"{string[:60]}…"
