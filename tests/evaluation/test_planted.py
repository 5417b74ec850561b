from collections import Counter
from dataclasses import dataclass, replace
from statistics import geometric_mean

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import embedlab
from embedlab import Dirichlet, InputError, Vectors
from embedlab.evaluation.planted import choose_planting, plant

METHOD = Dirichlet(dim=24, smoothing=1e-3)


@pytest.mark.parametrize("consecutive", [False, True])
def test_a_planting_renames_only_what_it_says(plantable, consecutive):
    planting = choose_planting(plantable, 3, consecutive)
    old, new = (each.tokens(0, len(each)) for each in (plantable, plant(plantable, planting)))
    counts, commonest = Counter(old), plantable.words[:100]
    assert set(planting.words) == {w for w, n in counts.items() if n >= 20} - set(commonest)
    assert not set("".join(planting.names)) & set("".join(old))
    renamed = Counter((a, b) for a, b in zip(old, new, strict=True) if a != b)
    planted = zip(planting.words, planting.names, planting.seen, strict=True)
    assert renamed == {(word, name): counts[word] - seen for word, name, seen in planted}
    assert set(planting.seen) == {1, 2, 5, 10}
    assert [n for n, word in enumerate(new) if word == planting.words[3]] == [*planting.places(3)]
    assert not set(planting.words) & set(planting.candidates)
    assert planting.readable_candidates == plantable.words[: len(planting.candidates)]
    places = [n for n, word in enumerate(old) if word == planting.words[3]]
    steps = np.diff(np.searchsorted(places, planting.places(3)))
    assert (steps == 1).all() == consecutive


def test_the_figures_are_those_of_a_plain_version(plantable):
    planting, counts = choose_planting(plantable, 7), Counter(plantable.tokens(0, len(plantable)))
    tokens = plantable.tokens(0, len(plantable))
    for n in range(len(planting.words)):
        for place in planting.places(n):
            tokens[place] = f"planted{n}"
    documents = np.split(np.array(tokens), plantable.borders[1:-1])
    vectors = embedlab.train(embedlab.read_corpus([part.tolist() for part in documents]), METHOD)

    def ranks(among):
        planted = [vectors[f"planted{n}"] for n in range(len(planting.words))]
        distances = cdist(planted, [vectors[word] for word in among], "cosine")
        rows = zip(distances, planting.words, strict=True)
        return np.array([1 + (row < row[among.index(source)]).sum() for row, source in rows])

    everyone, sources = ranks([w for w, n in counts.items() if n >= 5]), ranks(planting.words)
    scores = embedlab.probe(plantable, METHOD, seed=7)
    assert scores.rank == pytest.approx(geometric_mean(everyone), rel=0.002)
    assert scores.found == pytest.approx((everyone <= 10).mean(), abs=0.004)
    assert scores.among_sources.rank == pytest.approx(geometric_mean(sources), rel=0.002)
    for group in scores.by_count:
        own = everyone[planting.seen == group.seen]
        assert group.rank == pytest.approx(geometric_mean(own), rel=0.005)
    assert scores.by_count[-1].rank < scores.by_count[0].rank / 2


def test_a_method_that_reads_spelling_meets_the_real_one(plantable):
    """With its spelling, a planted "government" is near "governments", as a real rare word is."""
    planting = choose_planting(plantable)
    vectors = embedlab.train(plant(plantable, planting), embedlab.Subword(dim=24))
    kept = set(planting.candidates)
    plurals = [word for word in planting.words if len(word) > 5 and word + "s" in kept]
    assert len(plurals) >= 5
    assert np.mean([vectors.cosine(word, word + "s") for word in plurals]) > 0.4


def by_chance(scores):
    """Whether the sources' ranks are those of a fair draw, within four standard errors."""
    chance = np.log(np.arange(1, scores.planted + 1))
    error = np.log(scores.among_sources.rank) - chance.mean()
    return abs(error) < 4 * chance.std() / np.sqrt(scores.planted)


def test_shuffling_the_tokens_brings_it_to_chance(plantable):
    shuffled = replace(plantable, ids=np.random.default_rng(0).permutation(plantable.ids))
    scores, real = embedlab.probe(shuffled, METHOD), embedlab.probe(plantable, METHOD)
    assert scores.found < 0.03 < 0.1 < real.found  # By chance, 10 in about 1,500 candidates.
    assert by_chance(scores) and not by_chance(real)


@dataclass(frozen=True, kw_only=True)
class PrefersFrequentWords(Dirichlet):
    """Knows nothing of meaning: the commoner a word, the nearer it is to every rare word."""

    def fit(self, counts, progress=None):
        angles = np.where(counts.frequencies <= 10, np.pi, 1 / np.log(2 + counts.frequencies))
        angles[[word in self.planted for word in counts.words]] = 0
        return Vectors(counts.words, np.column_stack([np.cos(angles), np.sin(angles)]))


def test_a_taste_for_frequent_words_gains_nothing_among_sources(plantable, monkeypatch):
    planted = set(choose_planting(plantable).words)
    monkeypatch.setattr(PrefersFrequentWords, "planted", planted, raising=False)
    scores = embedlab.probe(plantable, PrefersFrequentWords())
    candidates = np.count_nonzero(plantable.frequencies >= 5)
    assert scores.rank < 0.6 * candidates / np.e  # Far better than chance on the main figure.
    assert by_chance(scores)


def test_a_seed_repeats_and_another_draws_afresh(plantable):
    first, again, other = (choose_planting(plantable, seed) for seed in (1, 1, 2))
    assert first.positions.tolist() == again.positions.tolist() != other.positions.tolist()
    with pytest.raises(InputError, match="seed"):
        embedlab.probe(plantable, seed=-1)


def test_a_small_text_is_told_a_size_that_is_enough(plantable):
    with pytest.raises(InputError, match=r"Use about ([\d,]+) tokens") as refusal:
        embedlab.probe(plantable.first(8000))
    needed = int(str(refusal.value).split("about ")[1].split()[0].replace(",", ""))
    assert 8000 < needed < 35_000
    assert len(choose_planting(plantable.first(needed)).words) >= 40


def test_a_larger_text_can_take_the_words_of_its_start_and_draws_its_own_places(plantable):
    start = plantable.first(30_000)
    small, large = choose_planting(start), choose_planting(plantable, words_from=start)
    assert (large.words, large.candidates) == (small.words, small.candidates)
    assert large.positions.max() > len(start)
    planted = plant(plantable, large)
    assert [planted.count_of(word) for word in large.words] == large.seen.tolist()
