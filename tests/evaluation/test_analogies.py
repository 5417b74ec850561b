import numpy as np
import pytest

from embedlab.errors import InputError, UnknownWord
from embedlab.evaluation import analogies as module
from embedlab.evaluation.analogies import RULES, SectionScore, score_analogies, solve_analogy
from embedlab.evaluation.datasets.analogy_files import Analogies, read_analogies
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.vectors import Vectors


def random_case(seed):
    """Words that are a stem plus an ending plus noise, so that about half the answers are right."""
    rng = np.random.default_rng(seed)
    stems, endings = rng.normal(size=(50, 1, 12)), rng.normal(size=(3, 12))
    matrix = (stems + endings + rng.normal(size=(50, 3, 12)) * 0.5).reshape(150, 12)
    vectors = Vectors([f"s{stem}e{ending}" for stem in range(50) for ending in range(3)], matrix)
    pairs = [rng.choice(53, 2, replace=False) for _ in range(60)]  # Some stems are unknown.
    questions = tuple(
        (f"s{x}e0", f"s{x}e{1 + i // 30}", f"s{y}e0", f"s{y}e{1 + i // 30}")
        for i, (x, y) in enumerate(pairs)
    )
    return vectors, Analogies("random", questions, ("one",) * 30 + ("two",) * 30)


def plain_answer(vectors, a, b, c, rule):
    def score(word):
        to_a, to_b, to_c = (vectors.cosine(word, given) for given in (a, b, c))
        if rule == "3CosAdd":
            return to_b - to_a + to_c
        return (to_b + 1) / 2 * (to_c + 1) / 2 / ((to_a + 1) / 2 + 1e-6)

    return max((word for word in vectors if word not in (a, b, c)), key=score)


@pytest.mark.filterwarnings("ignore:Call to deprecated `init_sims`")  # gensim calls it itself.
@pytest.mark.parametrize("rule", RULES)
def test_answers_equal_a_plain_version_and_gensim(rule):
    vectors, _ = random_case(0)
    keyed = vectors.to_gensim()
    search = keyed.most_similar if rule == "3CosAdd" else keyed.most_similar_cosmul
    for a, b, c in np.random.default_rng(0).choice(vectors.words, (5, 3), replace=False).tolist():
        answers = solve_analogy(vectors, a, b, c, 5, rule)
        assert answers[0].word == plain_answer(vectors, a, b, c, rule)
        assert [word for word, _ in answers] == [word for word, _ in search([b, c], [a], topn=5)]


@pytest.mark.parametrize("seed", range(4))
def test_scoring_in_blocks_equals_solving_one_by_one(monkeypatch, seed):
    monkeypatch.setattr(module, "_COSINES_AT_ONCE", 1)
    monkeypatch.setattr(module, "_QUESTIONS_AT_ONCE", 17)
    vectors, analogies = random_case(seed)
    shares = []
    scores = score_analogies(vectors, analogies, lambda _, done: shares.append(done))
    for section, questions in zip(
        scores.sections, (analogies.questions[:30], analogies.questions[30:]), strict=True
    ):
        covered = [words for words in questions if all(word in vectors for word in words)]
        correct = [
            sum(solve_analogy(vectors, a, b, c, 1, rule)[0].word == d for a, b, c, d in covered)
            for rule in RULES
        ]
        assert section == SectionScore(section.name, 30, len(covered), *correct)
    assert 0 < scores.total.correct_add < scores.total.covered < 60
    assert shares == sorted(shares) and len(shares) > 6


def test_sections_score_as_in_gensim(tmp_path):
    vectors, analogies = random_case(9)
    lines = [" ".join(words) for words in analogies.questions]
    path = tmp_path / "questions.txt"
    path.write_text("\n".join([": one", *lines[:30], ": two", *lines[30:]]))
    accuracy, sections = vectors.to_gensim().evaluate_word_analogies(path)
    scores = score_analogies(vectors, read_analogies(path))
    assert scores.total.accuracy("3CosAdd") == accuracy
    assert [s.correct_add for s in scores.sections] == [len(s["correct"]) for s in sections[:2]]


@pytest.fixture
def royal():
    return Vectors(
        ("man", "king", "alone", "woman", "queen", "pear"),
        [[1, 0, 0], [1, 0, 1], [0, 0, 0], [0, 1, 0], [0, 1, 1], [-1, -1, -1]],
        ngrams=Ngrams(("<wo",), [[0, 1, 0]]),
    )


def test_coverage_counts_spelled_cues_but_only_answers_that_can_be_chosen(royal):
    questions = (
        ("Man", "King", "women", "Queen"),
        ("man", "king", "woman", "king"),
        ("man", "king", "queen", "women"),
        ("man", "king", "woman", "alone"),
    )
    scores = score_analogies(royal, Analogies("mine", questions, ("a", "a", "b", "b")))
    assert scores.total == SectionScore("mine", 4, 2, 1, 1)
    assert [scores.total.accuracy("3CosMul", missing) for missing in ("skip", "zero")] == [
        0.5,
        0.25,
    ]
    assert scores.sections[1].accuracy("3CosAdd") is None
    assert "In 1 of the covered questions" in scores.notices[0]


def test_no_covered_question_gives_no_score(royal):
    scores = score_analogies(royal, Analogies("mine", (("a", "b", "c", "d"),), ("all",)))
    assert scores.total.accuracy("3CosAdd", "zero") is None
    assert "No question" in scores.notices[0]


def test_solving_leaves_out_the_given_words_and_explains_mistakes(royal):
    assert [word for word, _ in solve_analogy(royal, "Man", "king", "woman")] == ["queen", "pear"]
    with pytest.raises(UnknownWord, match="Near spellings: king"):
        solve_analogy(royal, "man", "kign", "woman")
    with pytest.raises(InputError, match="Choose 3CosAdd or 3CosMul"):
        solve_analogy(royal, "man", "king", "woman", rule="cosine")
