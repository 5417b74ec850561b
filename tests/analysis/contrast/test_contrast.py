import json
import shlex

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import embedlab
from embedlab import InputError
from embedlab.analysis.contrast.plan import ContrastPlan
from embedlab.analysis.contrast.shuffles import Deals, Null, Usages, standardised_distances
from embedlab.analysis.contrast.sides import choose_sides
from embedlab.analysis.pipeline import Selection
from embedlab.cli import main
from embedlab.matrix.arrays import unit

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


def test_z_is_that_of_a_plain_loop_over_the_deals():
    random = np.random.default_rng(0)
    labels, units = np.arange(40) % 3 == 0, np.sort(random.choice(40, 22, replace=False))
    vectors = unit(random.normal(0.3, 1, (22, 6))).astype(np.float32)
    drift = random.normal(0, 0.05, (1000, 6)).astype(np.float32)
    again = np.random.default_rng(7)
    mean = vectors.mean(axis=0) / np.linalg.norm(vectors.mean(axis=0))
    away = np.eye(6) - np.outer(mean, mean)
    plain = np.full(1000, np.nan)
    for deal in range(1000):
        dealt = (again.permutation(labels) if deal else labels)[units]
        a, b = vectors[~dealt] @ away, vectors[dealt] @ away
        if min(len(a), len(b)) >= 5:
            gap = b.mean(axis=0) - a.mean(axis=0) - 2 * drift[deal] @ away
            plain[deal] = gap @ gap / sum(x.var(axis=0, ddof=1).sum() / len(x) for x in (a, b))
    expected = np.nan_to_num((plain - np.nanmean(plain)) / np.nanstd(plain), nan=-np.inf)
    z = standardised_distances(Usages(units, vectors, 2.0), Deals(labels, 7), drift)
    np.testing.assert_allclose(z, expected, atol=1e-3)


def test_a_word_is_above_the_cut_exactly_when_its_p_is_small():
    null = Null(np.random.default_rng(0).normal(4, 1, 1000).round(1))
    z = np.linspace(0, 9, 901)
    assert ((z > null.cut) == (null.p(z) <= 0.05)).all()


@pytest.mark.parametrize("smaller", [30, 8])
def test_labels_dealt_at_random_seldom_flag_any_word(smaller):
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
    assert {"torn", "wet"} <= early and {"email", "computer"} & late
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
