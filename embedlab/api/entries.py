"""Making a dictionary or a list of terms: lines, entries, and sets of words."""

from typing import Literal

from embedlab.analysis.arguments import CorpusLike, as_selection
from embedlab.analysis.entries.concordance import Concordance, ConcordancePlan
from embedlab.checks import as_optional_string, as_progress, as_string
from embedlab.progress import Progress, silent
from embedlab.tasks.plan import run_plan


def concordance(
    corpus: CorpusLike,
    word: str,
    *,
    near: str | None = None,
    reach: int = 5,
    width: int = 8,
    sort: Literal["text", "left", "right"] = "text",
    progress: Progress = silent,
) -> Concordance:
    """List every occurrence of a word, as the source spells it.

    Parameters
    ----------
    corpus : Corpus, path or name
    word : str
        It is looked up as the corpus was read, so letter case does not matter, and a form finds
        its lemma. Several words find the places where they stand in a row.
    near : str, optional
        Keep only the lines in which this word stands near it.
    reach : int
        How near, in tokens.
    width : int
        The tokens to show on each side. A line never runs past its document.
    sort : {"text", "left", "right"}
        Keep the order of the text, or sort alphabetically by the words on one side.
    progress : callable, optional
        Is told how far the reading has come.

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
