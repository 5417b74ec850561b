from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow
import pytest

from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError
from embedlab.tabular.text_column import AmbiguousColumn

TEXTS = ["Well, the bread was warm.", "The soup was cold"]
ROWS = ["well the bread was warm", "the soup was cold"]
TOKENS = [row.split() for row in ROWS]
FRAME = pd.DataFrame({"id": [7, 8], "who": ["Al", "Bo"], "said": TEXTS}, index=["a", "b"])


def documents(corpus):
    return [" ".join(corpus.tokens(a, b)) for a, b in pairwise(corpus.borders.tolist())]


@pytest.mark.parametrize(
    "source",
    [
        TEXTS,
        tuple(TEXTS),
        iter(TEXTS),
        np.array(TEXTS),
        pd.Series(TEXTS),
        pd.Series(TEXTS, dtype="category"),
        FRAME,
        TOKENS,
        (tuple(tokens) for tokens in TOKENS),
        pd.DataFrame({"id": [1, 2], "tokens": [np.array(tokens) for tokens in TOKENS]}),
    ],
)
def test_every_form_gives_the_same_documents(source):
    assert documents(read_corpus(source)) == ROWS


def test_a_frame_is_read_as_its_csv_file_is(write):
    frame = pd.DataFrame({"n": [1, 2, 3], "text": ["It was <b>w</b>arm&nbsp;here", 42, None]})
    corpus = read_corpus(frame)
    assert documents(corpus) == ["it was warm here", "42"]
    assert corpus.digest == read_corpus(write("a.csv", frame.to_csv(index=False))).digest


def test_the_column_and_the_rows_are_named():
    corpus = read_corpus(FRAME)
    assert corpus.notices == ("DataFrame: the text is in column “said”.",)
    assert corpus.report.files[0].columns == ("who", "said")
    assert corpus.context(5).title == "DataFrame, row b"
    assert documents(read_corpus(FRAME, column="who")) == ["al", "bo"]
    assert documents(read_corpus(FRAME.set_axis(range(3), axis=1), column=2)) == ROWS


def test_two_likely_columns_are_both_offered():
    with pytest.raises(AmbiguousColumn, match=r"read_corpus\(frame, column='said'\)") as caught:
        read_corpus(FRAME.assign(meant=TEXTS))
    assert caught.value.columns == ("said", "meant")


@pytest.mark.parametrize("gap", [None, float("nan"), np.float32("nan"), pd.NA, pd.NaT])
@pytest.mark.parametrize("values", [TEXTS, TOKENS])
@pytest.mark.parametrize("kind", [list, pd.Series])
def test_missing_values_are_counted_and_are_no_words(kind, values, gap):
    corpus = read_corpus(kind([gap, *values]))
    assert documents(corpus) == ROWS
    assert corpus.notices[0].endswith("left out 1 missing value.")


def test_tokens_are_split_again_only_on_request():
    tokens = [["New_York", "c++", "\n", "<b>", "."]]
    assert documents(read_corpus(tokens)) == ["new_york c++ <b> ."]
    assert documents(read_corpus(tokens, tokenizer="words")) == ["new york c b"]


def test_files_and_memory_join_under_the_same_options(write):
    path = write("a.txt", "The end")
    corpus = read_corpus(["It was the\nbest of all"], path, documents="line", stop_words=["the"])
    assert documents(corpus) == ["it was", "best of all", "end"]
    with pytest.raises(InputError, match='tokenizer="words"'):
        read_corpus(TOKENS, path)


@pytest.mark.parametrize(
    ("source", "options", "remedy"),
    [
        (FRAME, {"column": 2}, r"no column 2\. .* 'id', 'who', 'said'"),
        (FRAME, {"column": ["said"]}, 'column="text"'),
        (FRAME[["said", "said"]], {"column": "said"}, "more than one column"),
        (FRAME, {"column": "id"}, "only numbers"),
        (FRAME[["id"]], {}, "No column"),
        (FRAME[:0], {}, "No column"),
        (TEXTS, {"column": "said"}, "Give a DataFrame"),
        (TEXTS, {"encoding": "utf-8"}, "Leave `encoding` out"),
        (pd.Series(["?", ""]), {}, "no words"),
        ([None], {}, "missing values"),
        ([TEXTS], {}, "is not a token"),
        ([[1, 2]], {}, "is not a token"),
        ([TEXTS[0], TOKENS[1]], {}, "mixes"),
        ([{"text": TEXTS[0]}], {}, r"DataFrame\(records\)"),
        ([b"It was warm"], {}, "type bytes"),
        ({"It was warm": TEXTS[0]}, {}, r"texts.values\(\)"),
        (b"a.txt", {}, "type bytes"),
        (None, {}, r"read_corpus\(list_of_texts\)"),
    ],
)
def test_a_wrong_call_is_shown_the_right_one(source, options, remedy):
    with pytest.raises(InputError, match=remedy):
        read_corpus(source, **options)


def test_a_table_of_another_library():
    table = pyarrow.Table.from_pandas(FRAME)
    assert documents(read_corpus(table)) == documents(read_corpus(table["said"])) == ROWS
    assert documents(read_corpus(table).where(who="Bo")) == ROWS[1:]
    ids = [1039244520112345601, 1039244520112345602, None]
    table = pyarrow.table({"id": ids, "text": [*TEXTS, "It has no id"]})
    assert documents(read_corpus(table).where(id=ids[1])) == ROWS[1:]


@pytest.mark.parametrize("kind", [list, iter, np.array])
def test_a_flat_list_of_tokens_is_one_document(kind):
    corpus = read_corpus(
        kind(["The", "toy", "did", "n't", "cost", "3/4", "and/or", "a", "lot", "so", "."])
    )
    assert documents(corpus) == ["the toy did n't cost 3/4 and/or a lot so ."]
    assert "one document" in corpus.notices[0]
