"""A report as one HTML page, which runs the same parts as the app."""

import base64
import gzip
import json
import os
from collections.abc import Sequence
from dataclasses import fields
from html import escape
from typing import Any

import numpy as np
from plotly.offline import get_plotlyjs

from embedlab.analysis.report.lists import Ranking
from embedlab.analysis.report.result import SmoothingStudy
from embedlab.analysis.tuning.sweep import BAND, PREVIEW, Sweep
from embedlab.charts.sweep import HOW_TO_READ, main_curve
from embedlab.checks import as_path
from embedlab.corpus.tokenize.characters import APOSTROPHE_LETTERS, APOSTROPHES
from embedlab.evaluation.planted_scores import MEANING
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.storage.atomic import atomic_write
from embedlab.storage.outputs import check_page_name
from embedlab.vectors.neighbours import TRUSTED_COUNT
from embedlab.web import terms
from embedlab.web.live import FILES, Part, script, source
from embedlab.web.live.tables import scores_step, scores_table, slider
from embedlab.web.live.word_map import layout_step, map_base
from embedlab.web.page import for_any_theme, page, paragraph

_SEARCH = f"""
<h2>A word's neighbours</h2>
<p class="controls">
  <label>Word <input type="search" list="words" autocomplete="off" dir="auto"></label>
  <button id="random">Random rare word</button>
  <label><input type="checkbox" id="rare"> List neighbours seen under {TRUSTED_COUNT}× too</label>
</p>
<datalist id="words"></datalist>
<p id="about" role="status" dir="auto"></p>
<div class="columns">
  <div id="before"></div><div id="after"></div><div id="contexts"></div>
</div>
<ul id="lines" class="small"></ul>
"""


class SmoothingReport(SmoothingStudy):
    """A study of λ that can be written as one web page. `embedlab.report` returns it.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("toy").first(12)
    >>> report = embedlab.report(corpus, embedlab.Dirichlet(dim=4), pairs="MEN")
    >>> print(report.cite().paragraph)
    We used embedlab ...
    """

    @classmethod
    def of(cls, study: SmoothingStudy) -> "SmoothingReport":
        """The report of a finished study."""
        parts = {field.name: getattr(study, field.name) for field in fields(study)}
        return cls(**parts).made_by(study.provenance)

    def to_html(self) -> str:
        """Make the page.

        Returns
        -------
        str
            HTML with its data and scripts inside, so that it needs no server and no network.

        Examples
        --------
        >>> corpus = embedlab.read_corpus("toy").first(12)
        >>> report = embedlab.report(corpus, embedlab.Dirichlet(dim=4), pairs="MEN")
        >>> "<html" in report.to_html()
        True
        """
        return html_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file.

        Parameters
        ----------
        path : str or path
            A name that ends in `.html`.

        Examples
        --------
        >>> corpus = embedlab.read_corpus("toy").first(12)
        >>> report = embedlab.report(corpus, embedlab.Dirichlet(dim=4), pairs="MEN")
        >>> report.save("smoothing.html")
        """
        path = as_path("path", path)
        check_page_name(path)
        with atomic_write(path) as file:
            file.write(self.to_html().encode("utf-8", "replace"))


def html_page(report: SmoothingStudy) -> str:
    verdict = report.verdict
    tables = [scores_table([scores_step(s, value) for value in LAMBDAS]) for s in verdict.sweeps]
    parts = [slider(report.chosen), *tables]
    data = {"parts": [vars(part) for part in parts], **_lists(report), "map": _map(report).data}
    figures = (for_any_theme(main_curve(sweep, height=300)) for sweep in verdict.sweeps)
    data |= {"charts": [figure.to_json() for figure in figures], "plotly": get_plotlyjs()}
    files = (name for names in FILES.values() for name in names)
    body = [
        paragraph(terms.PURPOSE, "small"),
        paragraph(report.subject, "small"),
        paragraph(verdict.sentence, "finding"),
        *(paragraph(note, "note") for note in (verdict.disagreement, *report.notices) if note),
        '<noscript><p class="note">This page needs JavaScript.</p></noscript>',
        '<div class="part" id="slider"></div>',
        f'<div class="columns">{"".join(_curve(report, s) for s in verdict.sweeps)}</div>',
        paragraph(HOW_TO_READ if verdict.sweeps else "", "small"),
        _SEARCH,
        paragraph(f"{terms.COSINE} {terms.PMI} {PREVIEW}", "small"),
        '<h2>Map</h2><div id="map"></div>',
        paragraph(f"{report.layouts[report.chosen].sentence} {terms.MAP}", "small"),
        _numbers_section(len(tables)),
        f"<h2>Methods</h2>{report.cite()._repr_html_()}",
        paragraph(
            "The charts are drawn by plotly.js, © Plotly, Inc., under the MIT licence.", "small"
        ),
        f'<script id="data" type="application/octet-stream">{_packed(data)}</script>',
        f'<script type="module">{script(*files, "search", "report")}</script>',
    ]
    style = source("live.css") + source("report.css")
    return page(
        "What smoothing does to rare words", ['<main class="live">', *body, "</main>"], style
    )


def _numbers_section(tables: int) -> str:
    """An empty element for each table, which the script fills."""
    if not tables:
        return ""
    elements = '<div class="part"></div>' * tables
    return f"<h2>The curves in numbers</h2>{elements}{paragraph(f'{MEANING} {BAND}', 'small')}"


def _curve(report: SmoothingStudy, sweep: Sweep) -> str:
    lead, numbers = report.verdict.finding(sweep)
    about = terms.PLANTED_IN_BRIEF if sweep.planted else terms.RATINGS
    above = f"<p><b>{escape(lead)}</b> {about}</p>"
    return f'<div>{above}<div class="chart"></div>{paragraph(numbers)}</div>'


def _lists(report: SmoothingStudy) -> dict[str, Any]:
    """Words are given by their place among those that are listed anywhere."""
    trusted, any_count = zip(*report.neighbours, strict=True)
    vocabulary = report.vocabulary
    row_of = {word: row for row, word in enumerate(vocabulary.words)}
    own = np.array([row_of[word] for word in report.words])
    listed = [ranking.rows.ravel() for ranking in (*trusted, *any_count, *report.contexts)]
    used = np.unique(np.concatenate([own, *listed]))
    used = used[used >= 0]  # Short lists are padded with -1.
    return {
        "words": [vocabulary.words[row] for row in used],
        "seen": vocabulary.seen[used].tolist(),
        "nearby": vocabulary.nearby[used].tolist(),
        "weights": vocabulary.weights[used].astype(float).round(2).tolist(),
        "own": used.searchsorted(own).tolist(),
        "lists": {
            "trusted": _compact(trusted, used, digits=3),
            "all": _compact(any_count, used, digits=3),
            "contexts": _compact(report.contexts, used, digits=2),
        },
        "previews": [value in report.previews for value in LAMBDAS],
        "lines": report.lines,
        "spelling": {
            "lemmas": vocabulary.lemmas,
            "dotlessI": vocabulary.dotless_i,
            "apostrophes": APOSTROPHES + APOSTROPHE_LETTERS,
        },
    }


def _compact(steps: Sequence[Ranking], used: np.ndarray, digits: int) -> dict[str, Any]:
    """Word by rank by step, in small numbers that pack well.

    A word's lists draw on a small pool of words, and a score differs little from the step before.
    """
    rows = np.stack([each.rows for each in steps], axis=-1)
    places = np.where(rows < 0, -1, used.searchsorted(rows))
    pools = [np.unique(own, return_inverse=True) for own in places]
    scores = np.rint(np.stack([each.scores for each in steps], axis=-1) * 10.0**digits).astype(int)
    return {
        "digits": digits,
        "pools": [pool.tolist() for pool, _ in pools],
        "picks": [picks.reshape(places.shape[1:]).tolist() for _, picks in pools],
        "changes": np.diff(scores, prepend=0).tolist(),
    }


def _map(report: SmoothingStudy) -> Part:
    first = report.layouts[0]
    steps = [
        layout_step(LAMBDAS.index(value), layout, first, "frequency")
        for value, layout in sorted(report.layouts.items())
    ]
    pinned = [first.words.index(form) for form in report.own_words.values() if form]
    own = {"layouts": steps, "pinned": pinned}
    return Part("wordMap", map_base(first, "frequency") | own)


def _packed(data: dict[str, Any]) -> str:
    """In base 64 no word can end the script, whatever it is."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), 7, mtime=0)).decode()
