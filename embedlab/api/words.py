"""Looking at words: what is near them, why, and in which documents."""

from __future__ import annotations

from collections.abc import Iterable

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    StoreLike,
    as_selection,
    as_store,
)
from embedlab.analysis.contrast.plan import ContrastPlan
from embedlab.analysis.contrast.result import Contrast
from embedlab.analysis.contrast.sides import choose_sides
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.map.result import MapFrame
from embedlab.analysis.neighbours.explanation import ExplainPlan, Explanation
from embedlab.analysis.neighbours.thesaurus import Thesaurus, ThesaurusPlan
from embedlab.checks import (
    as_boolean,
    as_progress,
    as_strings,
    as_tuple,
    as_whole_number,
)
from embedlab.methods import as_method
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan


def explain(
    corpus: CorpusLike,
    word: str,
    other: str,
    method: MethodLike = PAPER,
    *,
    top: int = 10,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Explanation:
    """Show why two words are near: the contexts that they share, and the lines of text behind them.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    word, other : str
        The two words.
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    top : int, default 10
        How many shared contexts to give, the weightiest first.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Explanation
        The `cosine` of the words' vectors and, for `Blend` and `Subword`, its `parts` from the
        text and from spelling. Each of its `contexts` has a `word`, `lines` of the text, and its
        `share` of `ppmi_cosine`, the cosine of the words' PPMI rows. `caveat` warns if spelling
        or a single passage makes the two words near.

    Examples
    --------
    >>> why = embedlab.explain("toy", "tea", "coffee", embedlab.Dirichlet(dim=20), top=3)
    >>> why.contexts[0].word
    'some'
    >>> line = why.contexts[0].lines[0]
    >>> print(line.before + line.word + line.after)
    drink hot coffee in the kitchen. Some drink tea with milk, and some drink coffee with sugar.
    """
    store, progress = as_store(store), as_progress(progress)
    top = as_whole_number("top", top)
    plan = ExplainPlan(as_selection(corpus, progress), as_method(method), (word, other), top)
    return run_plan(plan, store, None, progress)


def thesaurus(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    headword_count: int = 5,
    top: int = 10,
    resamples: int = 10,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Thesaurus:
    """List the neighbours of every word, and how firmly the text supports each.

    The text is resampled and trained again several times. A pair's *support* is the share of those
    resamples in which the neighbour stays among the word's nearest.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    headword_count : int, default 5
        Only words that were seen at least this often are headwords or neighbours.
    top : int, default 10
        The neighbours of each headword, up to 100.
    resamples : int, default 10
        Up to 200. Each takes about as long as `train`.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Thesaurus
        `to_frame()` has a row for each pair, and `save(path)` writes a .csv or .xlsx file.

    Examples
    --------
    >>> method = embedlab.Dirichlet(dim=20)
    >>> table = embedlab.thesaurus("toy", method, headword_count=3, top=1, resamples=2).to_frame()
    >>> table.set_index("word").loc["tea", "neighbour"]
    'coffee'
    """
    store, progress = as_store(store), as_progress(progress)
    selection = as_selection(corpus, progress)
    plan = ThesaurusPlan(selection, as_method(method), headword_count, top, resamples)
    return run_plan(plan, store, None, progress)


def contrast(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    by: str,
    groups: Iterable[object] = (),
    unit: str | None = None,
    words: Iterable[str] = (),
    store: StoreLike = None,
    progress: Progress | None = None,
    hide_common: bool = False,
) -> Contrast:
    """Find the words that are used differently in two groups of documents.

    Each word's contexts are compared between the groups. The documents are then shuffled between
    the groups many times, to see how large a difference chance alone would give. Copies of a
    document count once.

    Parameters
    ----------
    corpus : Corpus, str or path
        A text whose documents have fields, such as the other columns of a table.
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    by : str
        The field that divides the documents, such as "party" or "year".
    groups : list of two, optional
        The two sides, each a value, a list of values or a range such as "1950:1959". The default
        is the field's two values, or its earlier and its later half.
    unit : str, optional
        A field, such as the author, whose documents are shuffled together. Give it when
        documents are not independent, or one writer's habits may pass for a group's.
    words : list of str, optional
        Words to give the details of, whether or not they differ.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.
    hide_common : bool, default False
        Leave the 100 commonest words out of the list. They show even a small change of style.

    Returns
    -------
    Contrast
        Its two `groups`, and its `words`. Each of those has a `word`, the size of its `change`,
        whether it `differs`, and its `neighbours` in each group. Its `p` allows for testing every
        word, and its `p_alone` is for a word that was chosen beforehand.

    Examples
    --------
    >>> contrast = embedlab.contrast("toy:harbour", by="year")
    >>> [each.word for each in contrast.words if each.differs]
    ['net']
    """
    store, progress = as_store(store), as_progress(progress)
    selection = as_selection(corpus, progress)
    sides = choose_sides(selection, by, as_tuple(groups), unit)
    named, hide_common = as_strings("words", words), as_boolean("hide_common", hide_common)
    plan = ContrastPlan(selection, as_method(method), sides, named, hide_common)
    return run_plan(plan, store, None, progress)


def project(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    words: Iterable[str] = (),
    store: StoreLike = None,
    progress: Progress | None = None,
) -> MapFrame:
    """Lay words out on a plane by UMAP, as the app's map does.

    The first call after an install takes a minute or two, while UMAP is compiled.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    words : list of str, optional
        Words that must be on the map. The others are drawn equally from each frequency band.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    MapFrame
        A pandas DataFrame with a row for each word and its place. `plot()` draws the map.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("toy").first(12)
    >>> places = embedlab.project(corpus, embedlab.Dirichlet(dim=8), words=["river"])
    >>> "river" in places["Word"].tolist()
    True
    """
    store, progress = as_store(store), as_progress(progress)
    plan = MapPlan(as_selection(corpus, progress), as_method(method), as_strings("words", words))
    return MapFrame.of(run_plan(plan, store, None, progress))
