import random

import pytest

from embedlab.errors import InputError
from embedlab.evaluation.datasets.analogy_files import read_analogies

QUESTIONS = (
    ("man", "king", "woman", "queen"),
    ("boy", "girl", "son", "nan"),
    ("do", "did", "go", "went"),
)
SECTIONS = ("family", "family", "past tense")
GOOGLE = ": family\nman king woman queen\nboy girl son nan\n: past tense\ndo did go went\n"


def table(row, head=""):
    return head + "".join(
        row.format(*words, i=i, section=SECTIONS[i]) + "\n" for i, words in enumerate(QUESTIONS)
    )


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.txt").write_bytes(text.encode())
        return read_analogies(tmp_path / "mine.txt", encoding="utf-8")

    return read


WITH_SECTIONS = [
    GOOGLE,
    "# Ours\r\n\r\n" + GOOGLE.replace("\n", " \r\n").replace(": ", ":"),
    ": family,,,\nman,king,woman,queen\nboy,girl,son,nan\n: past tense,,,\ndo,did,go,went\n",
    table("{3},{2},{1},{0},{section}", "d,c,b,a,section\n"),
    GOOGLE.replace("boy", ": FAMILY\nboy"),
    table("{section};{};{};{};{}"),
    table("{}\t{}\t{}\t{}\t{section}"),
    table("{i},{},{},{},{},{section}", "id,Word 1,Word 2,Word 3,Word 4,Category\n"),
]
WITHOUT_SECTIONS = [
    table("{}\t{}\t{}\t{}"),
    table('"{}", "{}", "{}", "{}"', "A,B,C,D\n"),
    table("{};{};{};{}", "kelma1;kelma2;kelma3;kelma4\n"),
    table("{} {} {} {}", "Word 1 Word 2 Word 3 Word 4\n"),
    table("{} {} {} {}", "a a* b b*\n"),
    table("{i} {} {} {} {}"),
    table("{} : {} :: {} : {}"),
    table("{}:{}::{}:{}"),
]


@pytest.mark.parametrize("text", WITH_SECTIONS + WITHOUT_SECTIONS)
def test_every_form_gives_the_same_questions(read, text):
    analogies = read(text)
    assert (analogies.questions, analogies.notices) == (QUESTIONS, ())
    assert analogies.sections == (SECTIONS if text in WITH_SECTIONS else ("all",) * 3)


@pytest.mark.parametrize("text", [": letters\na b c d\nw x y z\n", "a b c d\nb c d e\n"])
def test_a_question_about_letters_is_no_header(read, text):
    assert len(read(text)) == 2


def test_rows_that_are_left_out_are_reported(read):
    analogies = read("Our questions\n" + GOOGLE + "a b c\nNew York USA Rome Italy\n")
    assert analogies.digest == read(GOOGLE).digest
    assert "left out lines 1, 7–8, not four words" in analogies.notices[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no analogy"),
        ("cat dog 5\n", "no analogy: line 1"),
        ("section,b,c,d\nfamily,king,woman,queen\n", "which four columns"),
        ("one two three four five\n", "which four columns"),
        ("he she his her\n" + "just prose\n" * 9, "Most rows"),
    ],
)
def test_a_bad_file_gets_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_mangled_files_read_or_get_a_clear_error(read):
    rng, refused = random.Random(0), 0
    for _ in range(200):
        letters = list(rng.choice(WITH_SECTIONS + WITHOUT_SECTIONS))
        for _ in range(rng.randint(1, 12)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randint(0, 4)] = rng.choice("\"'#,;:\t\n\r \0")
        try:
            assert all(map(all, read("".join(letters)).questions))
        except InputError:
            refused += 1
    assert 0 < refused < 200
