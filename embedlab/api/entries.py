"""Making a dictionary or a list of terms: lines, entries, and sets of words."""

import math
from collections.abc import Iterable
from typing import Literal

from embedlab.analysis.arguments import (
    CorpusLike,
    MethodLike,
    StoreLike,
    as_selection,
    as_store,
    as_vectors,
)
from embedlab.analysis.entries.concordance import Concordance, ConcordancePlan
from embedlab.analysis.entries.decisions import Decisions, read_decisions
from embedlab.analysis.entries.entry import EntryOptions, Headwords
from embedlab.analysis.entries.plan import Entries, EntriesPlan
from embedlab.analysis.entries.table_files import read_bytes
from embedlab.analysis.neighbours.lists import Filter
from embedlab.analysis.neighbours.word_set import WordSet, grow_set
from embedlab.checks import (
    FileName,
    as_boolean,
    as_optional_string,
    as_path,
    as_progress,
    as_string,
    as_strings,
    as_tuple,
    as_whole_number,
    to_number,
)
from embedlab.errors import InputError
from embedlab.methods import Blend, as_method
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan
from embedlab.vectors.vectors import Vectors

BLEND = Blend()
"""Our best method for rare words."""

Band = tuple[int, int | None] | str


def concordance(
    corpus: CorpusLike,
    word: str,
    *,
    near: str | None = None,
    reach: int = 5,
    width: int = 8,
    sort: Literal["text", "left", "right"] = "text",
    progress: Progress | None = None,
) -> Concordance:
    """List every occurrence of a word, as the source spells it.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    word : str
        It is looked up as the corpus was read, so letter case does not matter, and a form finds
        its lemma. Several words find the places where they stand in a row.
    near : str, optional
        Keep only the lines in which this word stands near it.
    reach : int, default 5
        How near, in tokens.
    width : int, default 8
        The tokens to show on each side. A line never runs past its document.
    sort : {"text", "left", "right"}
        Keep the order of the text, or sort alphabetically by the words on one side.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Concordance
        With `lines()`, `to_frame()` and `save()`. A word that the text lacks has no lines, and
        `notices` names near spellings.

    Examples
    --------
    >>> found = embedlab.concordance("toy", "bread", near="butter", width=3)
    >>> found.to_frame().loc[0, ["left", "word", "right"]].tolist()
    ['The children eat ', 'bread', ' with butter in']
    """
    word, near = as_string("word", word), as_optional_string("near", near)
    progress = as_progress(progress)
    plan = ConcordancePlan(as_selection(corpus, progress), word, near, width, sort, reach)
    return run_plan(plan, None, None, progress)


def entries(
    corpus: CorpusLike,
    method: MethodLike = BLEND,
    *,
    words: Iterable[str] = (),
    seen: Band | None = None,
    sample: int | None = None,
    decisions: FileName | None = None,
    top: int = 10,
    examples: int = 3,
    related_seen: Band = (5, None),
    sentences: Iterable[str] = (),
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Entries:
    """Gather what a corpus knows of each word: related words, collocates and good lines.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Blend()
        It makes the vectors that find the related words.
    words : iterable of str
        The headwords. One that the text lacks gets an entry whose `note` says so.
    seen : (int, int) or str, optional
        In place of `words`, take all that are seen so often, such as `(3, 15)` or "3:15".
    sample : int, optional
        Take only so many of those. The same words are taken on each run.
    decisions : str or path, optional
        A spreadsheet that `save` wrote, in which the user has written yes or no. Each such row is
        kept, and what is new is marked. With no `words` or `seen`, its headwords are taken.
    top : int, default 10
        The most words in each of an entry's lists.
    examples : int, default 3
        The most lines in an entry.
    related_seen : (int, int or None) or str, default (5, None)
        How often a word must be seen to be listed as related. Rarer ones are often near by chance.
    sentences : iterable of str
        Sentences that contain headwords which the text lacks, to find their related words.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Entries
        An `Entry` for each word. `to_frame()` and `save()` give a row for each suggestion.

    Examples
    --------
    >>> [entry] = embedlab.entries("toy", words=["tea"])
    >>> entry.count, entry.collocates[0].word
    (3, 'some')
    >>> len(embedlab.entries("toy", seen=(3, 15), sample=30))
    30
    """
    store, progress = as_store(store), as_progress(progress)
    named = as_strings("words", words)
    if named and seen is not None:
        raise InputError("Give either words or a band of counts, not both.")
    if sample is not None and seen is None:
        raise InputError("A sample is taken from a band of counts. Give one, such as 3:15.")
    headwords = Headwords(
        named,
        None if seen is None else _as_band(seen),
        None if sample is None else as_whole_number("sample", sample),
    )
    options = EntryOptions(
        as_whole_number("top", top, high=100),
        as_whole_number("examples", examples, high=100),
        _as_band(related_seen),
        as_strings("sentences", sentences),
    )
    earlier = Decisions()
    if decisions is not None:
        path = as_path("decisions", decisions)
        earlier = read_decisions(read_bytes(path), path.name)
    chosen = as_method(method)
    plan = EntriesPlan(as_selection(corpus, progress), chosen, headwords, options, earlier)
    return run_plan(plan, store, None, progress)


def grow(
    vectors: Vectors | FileName,
    words: Iterable[str],
    *,
    rejected: Iterable[str] = (),
    top: int = 10,
    min_count: int = 1,
    max_count: int | None = None,
    hide_alike: bool = False,
) -> WordSet:
    """Find the words that belong with a set of words, and not with those that were rejected.

    Add the good candidates to `words` and the bad ones to `rejected`, and call it again.

    Parameters
    ----------
    vectors : Vectors, str or path
        Trained vectors, or their file.
    words : iterable of str
        The set so far. A word with no vector is left out, and named in `notices`.
    rejected : iterable of str
        Words that do not belong. Candidates that are near them fall in the ranking.
    top : int, default 10
        How many candidates to give. None is one of `words` or of `rejected`.
    min_count, max_count : int, optional
        Take candidates only from the words that are seen so often.
    hide_alike : bool, default False
        Leave out the words that are spelled like one of the set.

    Returns
    -------
    WordSet
        Its `candidates`, the best first, each have a `word`, a `count` and a `score`.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> found = embedlab.grow(vectors, ["tea", "milk"], rejected=["some"], top=3)
    >>> "coffee" in [candidate.word for candidate in found.candidates]
    True
    """
    allowed = Filter(
        as_whole_number("min_count", min_count),
        None if max_count is None else as_whole_number("max_count", max_count),
        as_boolean("hide_alike", hide_alike),
    )
    members, outsiders = as_strings("words", words), as_strings("rejected", rejected)
    return grow_set(as_vectors(vectors), members, outsiders, as_whole_number("top", top), allowed)


def _as_band(given: object) -> Filter:
    """From `(3, 15)` or "3:15". Either end may be left open, and one number is both ends."""
    ends = list(given.split(":") if isinstance(given, str) else as_tuple(given))
    if len(ends) in (1, 2):
        low = 1 if ends[0] in (None, "") else to_number(ends[0])
        high = math.inf if ends[-1] in (None, "") else to_number(ends[-1])
        if low is not None and high is not None and 1 <= low <= high and low < math.inf:
            return Filter(math.ceil(low), None if high == math.inf else int(high))
    raise InputError(
        f"{given!r:.40} is not a band of counts. Write the lower count first, as in 3:15."
    )
