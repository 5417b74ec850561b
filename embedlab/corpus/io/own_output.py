"""What embedlab itself has written. It often lands in the folder that the corpus came from."""

import re

from embedlab.tabular.sheet import Column, Sheet
from embedlab.tabular.text_column import TEXT_NAME

_SIGNATURE = re.compile(
    rb'<!doctype html>.{,300}<meta name="generator" content="embedlab '
    rb"|word\tfrequency\n"  # For the Embedding Projector.
    rb"|(?:\xef\xbb\xbf)?word,count,rank,neighbour,"
    rb"|\xef\xbb\xbf(?:left,word,right,document|word,count,passages,kind,)"
    # The app's tables that quote text. `is_word_list` tells the others.
    rb"|\xef\xbb\xbf(?:Test set,|Planted words,|Tried,|Method,.*\xcf\x81|Times,Repeated text,"
    rb"|Skipped,Why|Name,Format,(?:Enc|Col|Doc)|Context,Share,|Dimension,Spread|Word,Seen"
    rb"|Word seen,|word1,word2,rating|\xce\xbb,)",
    re.S,
)
_NEIGHBOURS = re.compile(r"[^\s,]+(?:, [^\s,]+){2,}")


def is_own_output(head: bytes) -> bool:
    return _SIGNATURE.match(head) is not None


def is_word_list(sheet: Sheet) -> bool:
    """Whether a table has words beside figures or lists of neighbours, and no prose."""
    lists = [column for column in sheet.columns if _mostly(column, _NEIGHBOURS)]
    figures = any(column.is_numeric and not column.counts_up for column in sheet.columns[1:])
    others = (column for column in sheet.columns if column not in lists)
    return bool(figures or lists) and not any(map(_is_prose, others))


def _is_prose(column: Column) -> bool:
    several = sum(words > 2 for words in column.word_counts)
    return bool(TEXT_NAME.fullmatch(column.name)) or several > len(column.word_counts) / 5


def _mostly(column: Column, pattern: re.Pattern[str]) -> bool:
    return 2 * sum(pattern.fullmatch(cell) is not None for cell in column.cells) > len(column.cells)
