import json
import shlex
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import embedlab
from embedlab import InputError
from embedlab.analysis.contrast.permutations import Null, Permutations, UnitVectors, measure_gap
from embedlab.analysis.contrast.plan import ContrastPlan
from embedlab.analysis.contrast.sides import choose_sides
from embedlab.analysis.entries.collocates import collocates
from embedlab.analysis.entries.occurrences import find_occurrences
from embedlab.analysis.neighbours.stability import resample
from embedlab.analysis.pipeline import Selection
from embedlab.charts.contrast import contrast_chart
from embedlab.cli import main
from embedlab.matrix.arrays import unit
from embedlab.tasks.runner import result_of

SMALL = embedlab.Dirichlet(dim=20)
HARBOUR = "toy:harbour"


def topical(random, documents, length=60, topics=None):
    """Documents that each draw most of their words from one of four topics."""
    shares = np.ones((4, 24))
    for topic in range(4):
        shares[topic, 6 * topic : 6 * topic + 6] = 6
    topics = random.integers(4, size=documents) if topics is None else topics
    return [random.choice(24, length, p=shares[t] / shares[t].sum()) for t in topics]


def corpus_of(documents, **fields):
    texts = [" ".join(f"w{word}" for word in document) for document in documents]
    return embedlab.read_corpus(pd.DataFrame({"text": texts, **fields}), column="text")


def flagged(corpus, **asked):
    found = embedlab.contrast(corpus, embedlab.Dirichlet(dim=8), by="side", **asked)
    return [each.word for each in found.words if each.differs]


def test_the_figures_are_those_of_a_plain_loop_over_the_permutations():
    random = np.random.default_rng(0)
    labels, units = np.arange(40) % 3 == 0, np.sort(random.choice(40, 22, replace=False))
    vectors = unit(random.normal(0.3, 1, (22, 6))).astype(np.float32)
    vectors[labels[units], :3] = -abs(vectors[labels[units], :3])
    drift = random.normal(0, 0.05, (1000, 6)).astype(np.float32)
    again = np.random.default_rng(7)
    mean = vectors.mean(axis=0) / np.linalg.norm(vectors.mean(axis=0))
    away = np.eye(6) - np.outer(mean, mean)
    plain, widths = np.full((2, 1000), np.nan)
    for number in range(1000):
        permuted = (again.permutation(labels) if number else labels)[units]
        a, b = vectors[~permuted] @ away, vectors[permuted] @ away
        if min(len(a), len(b)) >= 5:
            gap = b.mean(axis=0) - a.mean(axis=0) - 2 * drift[number] @ away
            widths[number] = np.linalg.norm(gap)
            plain[number] = gap @ gap / sum(x.var(axis=0, ddof=1).sum() / len(x) for x in (a, b))
    expected = np.nan_to_num((plain - np.nanmean(plain)) / np.nanstd(plain), nan=-np.inf)
    gap = measure_gap(UnitVectors(units, vectors, 2.0), Permutations(labels, 7), drift)
    np.testing.assert_allclose(gap.z, expected, atol=1e-3)
    assert gap.p_alone == pytest.approx(np.mean(plain[~np.isnan(plain)] >= plain[0]))
    beyond = widths[0] - np.nanquantile(widths[1:], 0.95)
    assert gap.change == pytest.approx(beyond / np.linalg.norm(vectors.mean(axis=0)), rel=1e-3)


def test_a_word_is_above_the_cut_exactly_when_its_p_is_small():
    null = Null(np.random.default_rng(0).normal(4, 1, 1000).round(1))
    z = np.linspace(0, 9, 901)
    assert ((z > null.cut) == (null.p(z) <= 0.05)).all()


@pytest.mark.parametrize("smaller", [30, 8])
def test_random_labels_seldom_flag_any_word(smaller):
    random = np.random.default_rng(smaller)
    documents = topical(random, 60)
    sides = (random.permutation(60) < smaller for _ in range(20))
    assert sum(bool(flagged(corpus_of(documents, side=side))) for side in sides) <= 3


def test_two_words_swapped_on_one_side_head_the_list(plantable):
    passages = [plantable.tokens(start, start + 250) for start in range(0, 50_000, 250)]
    side = np.random.default_rng(0).permutation(200) < 100
    swap = {"autism": "state", "state": "autism"}
    texts = [
        " ".join(swap.get(w, w) if on else w for w in p)
        for p, on in zip(passages, side, strict=True)
    ]
    corpus = embedlab.read_corpus(pd.DataFrame({"text": texts, "side": side}))
    first, second = embedlab.contrast(corpus, SMALL, by="side").words[:2]
    assert {first.word, second.word} == set(swap) and first.differs and second.differs


def test_a_speakers_habit_is_no_finding_once_speakers_are_shuffled():
    def with_habits(seed):
        random = np.random.default_rng(seed)
        speakers = np.repeat(np.arange(12), 10)
        habits = [random.permutation(24) for _ in range(12)]
        documents = topical(random, 120, topics=np.zeros(120, int))
        documents = [habits[s][words] for s, words in zip(speakers, documents, strict=True)]
        return corpus_of(documents, speaker=speakers, side=speakers % 2)

    corpora = list(map(with_habits, range(5)))
    assert sum(bool(flagged(corpus)) for corpus in corpora) >= 4
    assert sum(bool(flagged(corpus, unit="speaker")) for corpus in corpora) <= 1
    assert "shuffle by “speaker”" in embedlab.contrast(corpora[0], SMALL, by="side").notices[0]


def test_longer_documents_on_one_side_are_no_change_of_use(plantable):
    passages = np.random.default_rng(0).permutation(
        np.reshape(plantable.tokens(0, 50_000), (-1, 50))
    )
    long, short = passages[:800].reshape(40, -1), passages[800:]
    frame = pd.DataFrame(
        {"text": list(map(" ".join, [*long, *short])), "side": [0] * 40 + [1] * 200}
    )
    assert flagged(embedlab.read_corpus(frame)) == []


def test_the_logbook_finds_its_one_changed_word_with_evidence():
    found = embedlab.contrast(HARBOUR, by="year")
    assert found.groups == ("1951:1963", "2001:2013")
    net = found.words[0]
    assert (net.word, net.differs) == ("net", True) and "“net”" in found.sentence
    early, late = ({context for context, *_ in usage.contexts} for usage in net.usages)
    assert {"torn", "wet"} <= early and {"website", "logged"} <= late
    assert all(int(dict(line.fields)["year"]) > 2000 for line in net.usages[1].lines)
    named = embedlab.contrast(HARBOUR, by="year", words=["Crew", "NET", "fog"])
    assert named.words[0] == net
    assert "“crew” differs no more than chance" in named.sentence
    assert "too little of “fog”" in named.notices[0]
    assert found.plot().data and len(found.to_frame()) == found.tested
    assert "westfall1993" in found.cite().bibtex


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"by": "author"}, "Its fields are “year”, “topic”"),
        ({"by": "topic"}, "two sides, and “topic” has “trade”, “village”"),
        ({"by": "year", "groups": "1951:2001,2001:"}, "2 documents are in both"),
        ({"by": "year", "groups": [1951, "2001:"]}, "too few documents.*: 2 in “1951”"),
        ({"by": "year", "unit": "topic"}, "too few values of “topic”"),
        ({"by": "year", "words": "fog"}, "too little of “fog” to tell: it is in 1 doc"),
        ({"by": "year", "words": "zebra"}, "“zebra” is not in this text"),
    ],
)
def test_too_little_to_tell_is_a_message(asked, message):
    with pytest.raises(InputError, match=message):
        embedlab.contrast(HARBOUR, SMALL, **asked)


def test_the_command_that_a_plan_gives_repeats_it():
    selection = Selection.of(embedlab.read_corpus(HARBOUR).where("year=1953:"))
    sides = choose_sides(selection, "topic", ["work,trade", "weather"], None)
    [call] = ContrastPlan(selection, SMALL, sides).calls
    words = call.command([HARBOUR, "--where", "year=1953:"])
    printed = json.loads(CliRunner().invoke(main, [*words[1:], "--json"]).stdout)
    corpus = embedlab.read_corpus(HARBOUR).where("year=1953:")
    assert printed == eval(call.python(), {"embedlab": embedlab, "corpus": corpus}).to_json()
    assert printed["groups"] == list(printed["words"][0]["neighbours"]) == ["work,trade", "weather"]
    assert {"word", "distance", "p", "differs"} < set(printed["words"][0])
    shown = CliRunner().invoke(main, shlex.split(f"contrast {HARBOUR} --by year --word net")).stdout
    assert "“net” is used differently" in shown and "[year: 20" in shown


@pytest.fixture(scope="module")
def speeches():
    """Twelve speakers. Only the second side has w24, and w0 is a habit of s1."""
    random = np.random.default_rng(0)
    speakers = np.repeat(np.arange(12), 5)
    documents = topical(random, 60, topics=speakers % 2)
    for number, speaker in enumerate(speakers):
        if speaker % 2:
            documents[number] = np.append(
                documents[number], [24, 0, 24] * (9 if speaker == 1 else 1)
            )
        if speaker == 1:
            documents[number] = np.append(documents[number], [0] * 30)
    fields = {"speaker": [f"s{speaker}" for speaker in speakers], "side": speakers % 2}
    return documents, fields


def test_the_evidence_of_a_side_is_its_own(speeches):
    documents, fields = speeches
    corpus = corpus_of(documents, **fields)
    found = embedlab.contrast(corpus, SMALL, by="side")
    assert not any("w24" in word.neighbours[0] for word in found.words)
    assert any("w24" in word.neighbours[1] for word in found.words)
    named = embedlab.contrast(corpus, SMALL, by="side", words="w0")
    [word], second = named.words, corpus.where(side=1)
    usage = word.usages[1]
    assert usage.collocates == collocates(find_occurrences(second, (second.words.index("w0"),)))
    assert dict(usage.by_unit) == {
        f"s{n}": second.where(speaker=f"s{n}").count_of("w0") for n in range(1, 12, 2)
    }
    most = usage.by_unit[0].seen
    assert f"{most} of its {word.seen[1]} uses are from one speaker, “s1”" in named.sentence


def test_words_that_differ_come_first_by_their_change():
    random, sides = np.random.default_rng(0), np.arange(120) % 2
    meanings = [np.arange(24), random.permutation(24)]
    documents = topical(random, 120, length=300)
    documents = [meanings[side][words] for side, words in zip(sides, documents, strict=True)]
    corpus = corpus_of(documents, side=sides)
    words = embedlab.contrast(corpus, embedlab.Dirichlet(dim=4), by="side").words
    changes, z = zip(*((word.change, word.z) for word in words if word.differs), strict=True)
    assert [*changes] == sorted(changes, reverse=True) and [*z] != sorted(z, reverse=True)
    assert all(word.differs for word in words[: len(changes)])


def test_a_word_chosen_beforehand_has_a_p_of_its_own():
    found = embedlab.contrast(HARBOUR, by="year")
    verdicts = {
        (0.001, 0.01): "is used differently",
        (0.01, 0.4): "if you chose it before seeing any results (p = 0.010 for this word alone)",
        (0.4, 1.0): "differs no more than chance between",
    }
    [net] = embedlab.contrast(HARBOUR, by="year", words="net").words
    for (alone, corrected), verdict in verdicts.items():
        word = replace(net, p_alone=alone, p=corrected)
        assert verdict in replace(found, words=(word,), named=True).sentence
    assert found.to_json()["words"][0]["p_alone"] == net.p_alone <= net.p


def test_p_alone_is_small_as_often_as_it_says_when_labels_mean_nothing():
    random = np.random.default_rng(0)
    documents = [random.integers(200, size=100) for _ in range(60)]
    words = embedlab.contrast(corpus_of(documents, side=[0, 1] * 30), SMALL, by="side").words
    assert 0.01 <= np.mean([word.p_alone <= 0.05 for word in words]) <= 0.12


def test_copies_count_once():
    documents, sides = topical(np.random.default_rng(1), 30), [0, 1] * 15
    once = embedlab.contrast(corpus_of(documents, side=sides), SMALL, by="side")
    copied = corpus_of(documents * 4, side=sides * 4)
    again = embedlab.contrast(copied, SMALL, by="side")
    assert again.words == once.words
    assert "left out: 90" in again.notices[0] and "copies counted once" in again.cite().paragraph
    assert resample(copied, 0).digest == resample(corpus_of(documents), 0).digest


def test_the_commonest_words_can_be_hidden(plantable):
    passages = [plantable.text(start, start + 250) for start in range(0, 10_000, 250)]
    corpus = embedlab.read_corpus(pd.DataFrame({"text": passages, "side": [0, 1] * 20}))
    selection = Selection.of(corpus)
    plan = ContrastPlan(selection, SMALL, choose_sides(selection, "side", (), None), (), True)
    assert plan.calls[0].command(["a.csv"])[-1] == "--hide-common"
    everything = embedlab.contrast(corpus, SMALL, by="side")
    hidden = plan.result_in(corpus, result_of(plan.distances))
    assert hidden.words == tuple(w for w in everything.words if w.word not in corpus.words[:100])
    assert "outside the 100 commonest" in hidden.sentence
    with pytest.raises(InputError, match="none can be hidden"):
        embedlab.contrast(corpus, by="side", words="the", hide_common=True)


def test_the_chart_shows_each_words_change():
    found = embedlab.contrast(HARBOUR, by="year")
    by_chance, differing, marked = contrast_chart(found, "crew").data
    assert (differing.text, differing.y) == (("net",), (found.words[0].change,))
    assert len(by_chance.x) == found.tested - 1 and marked.hovertext == ("crew",)
