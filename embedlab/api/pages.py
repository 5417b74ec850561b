"""Web pages that work with no server."""

from __future__ import annotations

from collections.abc import Iterable
from typing import get_args

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    StoreLike,
    as_selection,
    as_store,
)
from embedlab.analysis.lesson.plan import CoursePlan
from embedlab.analysis.report.plan import ReportPlan
from embedlab.checks import (
    as_boolean,
    as_choice,
    as_progress,
    as_strings,
)
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.evaluation.datasets.sets import Wanted, choose_sets
from embedlab.evaluation.scores import Missing
from embedlab.methods import as_method
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan
from embedlab.web.course import Course
from embedlab.web.smoothing_report import SmoothingReport


def report(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    words: Iterable[str] = (),
    lines: bool = False,
    pairs: Wanted = None,
    missing: Missing = "zero",
    store: StoreLike = None,
    progress: Progress | None = None,
) -> SmoothingReport:
    """Make one web page in which a reader moves λ and sees what changes. It needs no server.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        A method that has a λ: "dirichlet", "subword" or "blend".
    words : list of str, optional
        Up to 500 words to add to those that the reader can look up.
    lines : bool, default False
        Whether the page may quote lines of the text.
    pairs : str, path or a list of them, optional
        The test sets of word pairs that people have rated: names such as "MEN" or "SimLex-999",
        files, or results of `read_pairs`. The default is the built-in sets of the language.
    missing : {"zero", "skip"}, default "zero"
        Whether a pair with a word that has no vector gets a cosine of 0, or is left out.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    SmoothingReport
        `save(path)` writes the page, and `to_html()` gives it as a string.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("toy").first(12)
    >>> report = embedlab.report(corpus, embedlab.Dirichlet(dim=4), pairs="MEN")
    >>> report.save("smoothing.html")
    """
    store, progress = as_store(store), as_progress(progress)
    words, lines = as_strings("words", words), as_boolean("lines", lines)
    missing = as_choice("missing", missing, get_args(Missing))
    selection = as_selection(corpus, progress)
    rated = pairs is not None or default_sets(selection.language)
    sets = choose_sets(pairs, selection.language, progress) if rated else ()
    plan = ReportPlan(selection, as_method(method), sets, missing, words, lines)
    return SmoothingReport.of(run_plan(plan, store, None, progress))


def course(
    corpus: CorpusLike = "sample",
    *,
    pairs: Wanted = None,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Course:
    """Make a course on PMI and smoothing, as a static site that any class can open.

    Parameters
    ----------
    corpus : Corpus, str or path, default "sample"
        The real text that the later steps use. The site lists its words, but quotes no lines.
    pairs : str, path or a list of them, optional
        The test sets of word pairs that people have rated. The default is the built-in sets of
        the language.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Course
        `save(folder)` writes the site. `notices` names the steps that the text is too small for.

    Examples
    --------
    >>> course = embedlab.course(embedlab.read_corpus("toy").first(12), pairs="MEN")
    >>> course.save("course")
    """
    store, progress = as_store(store), as_progress(progress)
    selection = as_selection(corpus, progress)
    rated = pairs is not None or default_sets(selection.language)
    sets = choose_sets(pairs, selection.language, progress) if rated else ()
    lesson = run_plan(CoursePlan(ReportPlan(selection, PAPER, sets)), store, None, progress)
    return Course(lesson.steps, lesson.study).made_by(lesson.provenance)
