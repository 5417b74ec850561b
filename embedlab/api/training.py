"""From a text to counts and to vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    StoreLike,
    as_selection,
    as_store,
)
from embedlab.analysis.pipeline import counts_task
from embedlab.analysis.training import TrainPlan
from embedlab.checks import (
    as_progress,
)
from embedlab.citation import software
from embedlab.methods import Ppmi, as_method
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan
from embedlab.tasks.runner import result_of
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:  # It needs pandas, which `train` should not wait for.
    from embedlab.analysis.cooccurrences import Cooccurrences


def count(
    corpus: CorpusLike,
    window: int = 5,
    *,
    min_count: int = 1,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Cooccurrences:
    """Count how often each word stands near each other word.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    window : int, default 5
        How many words on each side count as near. A window never crosses a document's border.
    min_count : int, default 1
        Rarer words are taken out of the text before counting.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Cooccurrences
        Its `words`, their counts as a sparse `matrix`, and `ppmi(smoothing)` for the same table
        weighted by positive PMI.

    Examples
    --------
    >>> counts = embedlab.count(embedlab.read_corpus([["hot", "tea", "hot", "soup"]]), window=1)
    >>> counts.words
    ('hot', 'tea', 'soup')
    >>> counts.matrix.toarray().tolist()
    [[0.0, 2.0, 1.0], [2.0, 0.0, 0.0], [1.0, 0.0, 0.0]]
    """
    from embedlab.analysis.cooccurrences import Cooccurrences

    store, progress = as_store(store), as_progress(progress)
    method = Ppmi(window=window, min_count=min_count)
    selection = as_selection(corpus, progress)
    counts = result_of(counts_task(selection.text, method), store, progress)
    how = (
        f"Pairs were counted with window = {method.window} and minimum count = {method.min_count}."
    )
    return Cooccurrences(counts, method.window).made_by([software(), selection.description, how])


def train(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Vectors:
    """Make a vector for each word of a corpus.

    The default method counts the words within five tokens of each other, adds λ = 0.0001 to every
    count, weighs the counts by positive PMI, and reduces them to 100 dimensions by an SVD.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Vectors
        Look words up with `neighbours` and `cosine`, and write them to a file with `save`.

    See Also
    --------
    suggest : Choose λ and other settings for your text.
    evaluate : Score the vectors against human ratings.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(smoothing=0.01, dim=20))
    >>> vectors
    <Vectors: 189 words, 20 dimensions>
    >>> vectors.neighbours("tea")[0].word
    'coffee'
    """
    store, progress = as_store(store), as_progress(progress)
    plan = TrainPlan(as_selection(corpus, progress), as_method(method))
    return run_plan(plan, store, None, progress)
