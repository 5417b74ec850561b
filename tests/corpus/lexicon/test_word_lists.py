import pandas as pd
import pytest

from embedlab import read_corpus
from embedlab.corpus.lexicon.word_lists import parse_phrases, parse_stop_words

TEXT = ["The dogs went to New York and 1,3-butadiene"]
LISTS = {
    "stop_words": (["the", "new york", "to"], "dogs went and 1 3 butadiene"),
    "phrases": (["new york", "1,3-butadiene"], "the dogs went to new_york and 1_3_butadiene"),
    "lemmas": (["go -> goes, went", "dog -> dogs"], "the dog go to new york and 1 3 butadiene"),
}


@pytest.mark.parametrize("option", LISTS)
def test_any_list_in_any_form(tmp_path, option):
    entries, expected = LISTS[option]
    column = pd.Series([entries[0], None, *entries[1:]], name="word")
    (tmp_path / "a.txt").write_text("\n".join(entries))
    column.to_excel(tmp_path / "a.xlsx", header=False, index=False)
    column.to_excel(tmp_path / "headed.xlsx", index=False)
    column.to_csv(tmp_path / "a.csv", index=False)
    files = [tmp_path / name for name in ("a.txt", "a.xlsx", "headed.xlsx", "a.csv")]
    for given in (
        entries,
        column,
        column.astype("string"),
        column.to_frame(),
        str(files[0]),
        *files,
    ):
        assert " ".join(read_corpus(TEXT, **{option: given}).tokens(0, 99)) == expected


def test_lemmas_as_a_series_or_as_lines_in_one_column(tmp_path):
    lemmas = pd.Series({"went": "go", "to": None, "dogs": "dog"})
    pd.Series(["form;lemma", "went;go", "dogs;dog"]).to_excel(
        tmp_path / "a.xlsx", header=False, index=False
    )
    for given in (lemmas, tmp_path / "a.xlsx"):
        assert read_corpus(TEXT, lemmas=given).tokens(0, 4) == ["the", "dog", "go", "to"]


@pytest.mark.parametrize(
    "text",
    [
        "the\nof\nnew york",
        "the, of; new york",
        'sep=;\r\nMy list;\r\n;\r\nStop words;Note\r\n"the";an article\r\nof;\r\nnew  york ;\r\n',
        ",word,count\n0,the,41\n1,of,20\n2,new york,3\n",
        "```csv\nDetails,Values\nword,count\nthe,41\nof,20\nnew york,3\nTotal,64\n```",
        "the\t41\nof\t20\nnew york\t3",
        "the 41\nof 20\nnew york 3",
    ],
)
def test_stop_words(text):
    assert parse_stop_words(text) == ("the", "of", "new york")


@pytest.mark.parametrize(
    "text", ["the a of word 10 to", "the a of\nword 10 to", "the,a,of\nword,10,to"]
)
def test_stop_words_that_only_spaces_or_commas_part(text):
    assert parse_stop_words(text) == ("the", "a", "of", "word", "10", "to")


@pytest.mark.parametrize(
    "text",
    ["catch 22,41\nnew york,7", "Phrase;Count\ncatch 22;41\nnew york;7", "catch 22\nnew\tyork\t7"],
)
def test_phrases(text):
    assert parse_phrases(text) == ("catch 22", "new york")


def test_a_sheet_of_notes_before_the_list(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"Notes": ["Dogs", "And", "Went"]}).to_excel(book, sheet_name="a", index=False)
        pd.DataFrame({"Word": ["the"]}).to_excel(book, sheet_name="b", index=False)
    assert read_corpus(TEXT, stop_words=tmp_path / "a.xlsx").tokens(0, 2) == ["dogs", "went"]


def test_in_a_frequency_list_word_is_a_word():
    assert parse_stop_words("the,41\nword,20\nof,3") == ("the", "word", "of")
