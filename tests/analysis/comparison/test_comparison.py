import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

import embedlab
from embedlab.analysis.comparison import protocol, tables, trials
from embedlab.analysis.comparison.plan import ComparePlan
from embedlab.analysis.comparison.protocol import Tuning, paper_sizes
from embedlab.analysis.comparison.published import published_for
from embedlab.analysis.comparison.result import leader
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.charts.comparison import measures, score_intervals, size_curve, size_curves
from embedlab.charts.style import colour_of
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import InputError
from embedlab.evaluation.datasets.analogy_files import Analogies
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.intervals import Estimate, Interval
from embedlab.methods import Dirichlet, Ppmi, Pu
from embedlab.tabular.writers import as_csv
from embedlab.tasks.plan import run_plan
from embedlab.tasks.runner import run
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors
from embedlab.web.comparison_report import html_report

WORDS = [f"w{n}" for n in range(60)]
HOSTILE = "</script><b>$x$</b>"


def wandering_text(tokens):
    """A random walk round a ring of words, so that words are alike when their numbers are near."""
    steps = np.random.default_rng(0).integers(-9, 10, tokens)
    return corpus_from_text(" ".join(WORDS[n] for n in steps.cumsum() % 60))


def ring_ratings(name, seed):
    firsts, gaps = np.random.default_rng(seed).integers([0, 1], [60, 25], (80, 2)).T
    seconds = [WORDS[n] for n in (firsts + gaps) % 60]
    return Pairs(name, [*(WORDS[n] for n in firsts), "w1"], [*seconds, "unseen"], [*-gaps, -3])


def true_vectors() -> Vectors:
    """The ring itself, less five of its words."""
    angles = np.arange(55) * 2 * np.pi / 60
    return Vectors(WORDS[:55], np.column_stack([np.cos(angles), np.sin(angles)]))


CORPUS = wandering_text(2400)
SETS = (ring_ratings("one", 1), ring_ratings(HOSTILE + " set", 2))
PLAN = ComparePlan(
    selection=Selection.of(CORPUS),
    planted=False,
    methods=(Dirichlet(dim=8), Ppmi(dim=8), Pu(dim=8)),
    sizes=(600, 2400),
    sets=SETS,
)


def compared(store=None, **changes):
    return run_plan(replace(PLAN, **changes), store)


@pytest.fixture(scope="module")
def with_guest():
    return compared(imported=((HOSTILE, Task(true_vectors)),), missing="skip")


def test_each_row_is_the_method_trained_on_the_first_tokens():
    comparison = compared()
    assert [(row.method, row.tokens) for row in comparison.rows] == [
        (method.name, size) for size in PLAN.sizes for method in PLAN.methods
    ]
    for row, method in zip(comparison.rows, PLAN.methods * 2, strict=True):
        expected = embedlab.evaluate(embedlab.train(CORPUS.first(row.tokens), method), SETS)
        assert row.scores.average == pytest.approx(expected.average)
        assert row.trial.settings == method.record()
    assert comparison.rows[0].settings.startswith("λ = 0.0001 (the default), window = 5, dim = 8")
    assert not comparison.tables[0].shared


def test_the_time_includes_the_counting(monkeypatch):
    clock, count = [0.0], trials.count

    def slow_count(*arguments):
        clock[0] += 7
        return count(*arguments)

    monkeypatch.setattr(trials, "count", slow_count)
    monkeypatch.setattr(trials.time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(trials, "WARM_UP_TOKENS", 100)
    assert {row.trial.seconds for row in compared(sizes=(600,)).rows} == {7}


def test_resumes_from_the_store_and_a_new_test_set_needs_no_training(monkeypatch):
    store = embedlab.Store()
    first = compared(store)
    monkeypatch.setattr(trials, "_fit", None)
    questions = Analogies("ring", (("w1", "w2", "w3", "w4"), ("w1", "w2", "w3", "no")), ("s", "s"))
    again = compared(store, sets=SETS[:1], analogies=questions)
    assert [row.trial.seconds for row in again.rows] == [row.trial.seconds for row in first.rows]
    assert tables.analogy_table(again.tables[0]).rows[0][-1].value == 1


def test_gathers_what_has_arrived():
    results = dict(zip(PLAN.tasks[:5], run(PLAN.tasks[:5]), strict=True))
    assert PLAN.result(lambda task: None) is None
    [table] = PLAN.result(results.get).tables
    assert [row.method for row in table.rows] == ["dirichlet", "ppmi"]


def test_sizes_past_the_end_become_the_whole_corpus_once():
    comparison = compared(sizes=(5000, 2400, 9000), methods=PLAN.methods[:1])
    assert [row.tokens for row in comparison.rows] == [2400]
    assert "stands in for 5k" in comparison.notices[0]


def test_a_lead_is_marked_only_beyond_paired_noise():
    shared, own = np.random.default_rng(0).standard_normal((2, 1000))

    def estimate(value, noise):
        return Estimate(value, value + noise)

    assert leader([estimate(0.30, 0.1 * shared), estimate(0.31, 0.1 * shared), None]) == 1
    assert leader([estimate(0.30, 0.1 * own), estimate(0.40, 0.1 * shared)]) is None
    close_third = [estimate(0.5, 0.01 * shared), estimate(0.4, 0.01 * shared), estimate(0.3, own)]
    assert leader(close_third) is None
    assert leader([estimate(0.3, own), estimate(0.3, own)]) is None
    assert leader([estimate(0.3, own), None]) is None


def test_imported_vectors_stand_in_every_table(with_guest):
    assert [table.rows[-1].title for table in with_guest.tables] == [HOSTILE] * 2
    [guest] = [row for row in with_guest.rows if row.method == "imported"]
    assert guest.tokens is None and guest.trial.seconds is None
    small = with_guest.tables[0]
    assert f"{HOSTILE} has the highest mean" in small.verdict()
    assert "leads every other" in small.verdict()
    frame = tables.score_table(small).to_frame()
    assert frame["Weighted mean leads"].tolist() == [False, False, False, True]
    assert frame["Plain mean"].tolist() == [row.scores.average for row in small.rows]


def test_a_spreadsheet_gets_each_number_bare_and_in_a_column_of_its_own(with_guest):
    table = with_guest.tables[0]
    scores, coverage = (
        pd.read_csv(io.BytesIO(as_csv(make(table).to_frame())), index_col="Method")
        for make in (tables.score_table, tables.coverage_table)
    )
    assert {dtype.kind for dtype in [*scores.dtypes, *coverage.dtypes]} == {"b", "f", "i"}
    lows = [row.scores.sets[0].low for row in table.rows]
    assert scores[f"{SETS[0].name} low"].tolist() == pytest.approx(lows)
    assert set(coverage[f"{SETS[0].name} total"]) == {len(SETS[0])}

    cell = tables.Cell("-0.100", -0.1, Interval(-0.1, -0.3, 0.2))
    negative = as_csv(tables.TextTable("", ("ρ",), ((cell,),)).to_frame()).decode("utf-8-sig")
    assert negative.splitlines() == ["ρ,ρ low,ρ high,ρ leads", "-0.1,-0.3,0.2,False"]


def test_scores_the_pairs_that_all_cover(with_guest):
    table, pairs = with_guest.tables[1], SETS[0]
    known = np.isin([pairs.firsts, pairs.seconds], WORDS[:55]).all(axis=0)
    for row, shared in zip(table.rows, table.shared, strict=True):
        expected = spearmanr(pairs.ratings[known], row.trial.cosines[0][known].round(9))
        assert shared.sets[0].covered == known.sum() < 80
        assert shared.sets[0].spearman == pytest.approx(expected.statistic)
    assert len(tables.coverage_table(table).rows) == 2


def test_the_paper_takes_the_best_lambda_of_the_end_and_flags_an_overlap(monkeypatch):
    values = (1e-6, 1e-2, 0.1, 1.0)
    monkeypatch.setattr(protocol, "PAPER_VALUES", values)
    comparison = compared(protocol=True, methods=PLAN.methods[:1], sizes=(300, 1500))
    for row in comparison.rows:
        end = CORPUS.last(row.tokens)
        means = [
            embedlab.evaluate(embedlab.train(end, Dirichlet(dim=8, smoothing=v)), SETS).average
            for v in values
        ]
        assert row.trial.settings["smoothing"] == values[np.argmax(means)]
    apart, overlapping = comparison.rows
    assert "last 300 tokens" in apart.lambda_from and "overlap" not in apart.lambda_from
    assert "600 tokens overlap" in overlapping.settings
    for table in comparison.tables:
        assert tables.score_table(table).to_frame()["λ"][0] == table.rows[0].added_count in values
    assert sum("overlaps" in notice for notice in comparison.notices) == 1


def test_a_given_lambda_is_not_tuned():
    methods = (Dirichlet(dim=8, smoothing=0.5),)
    [row] = compared(protocol=True, given=set(methods), methods=methods, sizes=(600,)).rows
    assert row.settings.startswith("λ = 0.5 (given)")


def test_ratings_that_the_text_does_not_cover():
    foreign = (Pairs("foreign", ["x", "y"], ["y", "z"], [1, 2]),)
    comparison = compared(sets=foreign, sizes=(600,))
    assert "no test set has enough pairs" in comparison.tables[0].verdict()
    assert "not covered" in html_report(comparison, "ring")
    with pytest.raises(InputError, match="Give λ yourself"):
        compared(sets=foreign, sizes=(100,), protocol=True)


def test_the_papers_slices_of_enwik9():
    total = 124_301_827
    tunings = [Tuning(size, total) for size in paper_sizes(total)]
    assert [t.scored // 10**6 for t in tunings] == [1, 2, 4, 8, 16, 32, 64, 124]
    assert [t.tokens // 10**6 for t in tunings] == [1, 2, 4, 8, 16, 32, 60, 60]
    assert [t.overlap for t in tunings] == [0] * 7 + [60_000_000]


@pytest.mark.parametrize(
    ("paths", "tokens"),
    [
        (["enwik9"], 124_301_827),
        (["data/enwik9.zip"], 124_301_827),
        (["Wikipedia:MT"], 1_617_402),
        (["lbwiki-20190101-pages-articles.xml.bz2"], 6_268_907),
        (["text8"], None),
        (["enwik9", "more.txt"], None),
    ],
)
def test_published_figures_go_with_the_papers_corpora_alone(paths, tokens):
    assert getattr(published_for(paths), "tokens", None) == tokens


def test_figure_2_has_a_panel_a_set_and_one_colour_a_method(with_guest):
    curves = [trace for trace in size_curves(with_guest).data if trace.name == "PU-learning"]
    rows = [row for row in with_guest.rows if row.method == "pu"]
    assert {trace.line.color for trace in curves} == {colour_of("pu")}
    assert [list(trace.y) for trace in curves] == [
        [row.scores.weighted.value for row in rows],
        *([row.scores.sets[n].spearman for row in rows] for n in range(2)),
    ]
    means = [trace.x[0] for trace in score_intervals(with_guest.tables[0], "Weighted mean").data]
    assert means == sorted(row.scores.weighted.value for row in with_guest.tables[0].rows)


def test_the_report_is_self_contained_and_names_stay_text(with_guest):
    from lxml import html

    page = html.fromstring(html_report(with_guest, HOSTILE, published_for(["enwik9"])))
    assert not page.xpath("//*[@src or @href] | //b")
    assert page.findtext(".//h1") == f"Methods compared on {HOSTILE}"
    assert HOSTILE in page.xpath("//th/text()")
    [caption] = page.xpath("//table[.//td='0.744']/caption/text()")
    assert caption.startswith("Published by Jungmaier") and "not measured here" in caption


def test_two_settings_of_one_method_get_a_row_each():
    methods = [Dirichlet(dim=8), Dirichlet(dim=8, smoothing=0.5), Dirichlet(dim=8)]
    first, second = embedlab.compare(CORPUS, methods, pairs=SETS).rows
    assert (first.title, second.title) == (
        "Dirichlet PPMI (λ = 0.0001)",
        "Dirichlet PPMI (λ = 0.5)",
    )
    assert (first.lambda_from, second.lambda_from) == ("the default", "given")
    assert first.scores.average != second.scores.average


def test_rows_are_ranked_on_the_sets_that_all_have():
    unseen = [f"{word}x" for word in WORDS[:30]]  # Only spelling can reach these.
    only_spelled = Pairs("spelled", unseen, WORDS[1:31], np.arange(30) % 7)
    methods = (Dirichlet(dim=8), embedlab.Subword(dim=8))
    [table] = compared(methods=methods, sets=(*SETS, only_spelled), sizes=()).tables
    assert [row.scores.sets[2].spearman is None for row in table.rows] == [True, False]
    [alone] = compared(methods=methods, sizes=()).tables
    assert [m.value for m in table.means.values()] == [r.scores.weighted.value for r in alone.rows]
    assert "only the test sets on which every method has a score" in table.notices[-1]


def test_the_papers_protocol_reports_pu_on_both_countings():
    flat, authors = compared(protocol=True, methods=PLAN.methods[2:], sizes=()).rows
    assert authors.title == "PU-learning, authors' counts"
    for row, expected in ((flat, ("flat", 0)), (authors, ("linear", 1e-5))):
        assert (row.trial.settings["window_weight"], row.trial.settings["subsample"]) == expected


def test_planted_words_rank_the_methods_where_there_are_no_ratings(plantable):
    corpus = replace(plantable, tokenizer=replace(plantable.tokenizer, language="fo"))
    methods = [Dirichlet(dim=2), Ppmi(dim=24)]
    comparison = embedlab.compare(corpus, methods, sizes=[2000, 50_000])
    small, large = comparison.tables
    assert small.rows[0].planted is None and "too small" in small.notices[0]
    ranks = [embedlab.probe(corpus, method).rank for method in methods]
    assert tables.score_table(large).to_frame()["Planted rank"].tolist() == pytest.approx(ranks)
    assert "Plain PPMI finds planted words best" in comparison.sentence
    assert "Among sources" in html_report(comparison, "text")


def test_every_size_plants_the_same_words_so_more_text_does_not_look_worse():
    text = embedlab.read_corpus("sample", stop_after=150_000).first(150_000)
    method, sizes = Dirichlet(dim=24), [2000, 50_000, 150_000]
    comparison = embedlab.compare(text, [method], sizes=sizes, pairs="RG-65")
    _, small, large = (row.planted for row in comparison.rows)
    alone = run([ProbePlan(Selection.of(text.first(size)), method).scores for size in sizes[1:]])
    assert alone[1].rank > alone[0].rank == small.rank > large.rank
    assert small.planted == large.planted < alone[1].planted
    assert f"same {small.planted} words" in comparison.about_planting
    assert "first 50k tokens" in html_report(comparison, "text")
    assert size_curves(comparison).data[0].y == (small.rank, large.rank)


def test_the_page_draws_each_measure_apart_with_the_lines_of_the_whole_figure(with_guest):
    assert measures(with_guest) == ["Weighted mean", *(pairs.name for pairs in SETS)]
    apart = [size_curve(with_guest, measure) for measure in measures(with_guest)]
    assert [line.y for figure in apart for line in figure.data] == [
        line.y for line in size_curves(with_guest).data
    ]
    assert "<b>" not in apart[-1].layout.yaxis.title.text + apart[-1].data[-1].name
