"""Tables as people paste and type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as some


@pytest.fixture(scope="module")
def read(js):
    def read(text, *header_lines):
        draft = js("input/paste", "readPasted", text, *header_lines)
        derived = {"counts": "valuesOf", "problems": "problemsOf", "notices": "noticesOf"}
        return draft | {key: js("input/draft", name, draft) for key, name in derived.items()}

    return read


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("\tpie\tdata\ncherry\t1670\t0\nnull\t2\t7", ""),
        ("pie\tdata\r\n\r\ncherry\t1670\t0\r\nnull\t2\t7\r\n", ""),
        ("   pie  data\ncherry 1670  0\nnull   2     7", ""),
        ("word;pie;data\ncherry;1 670;-\nnull;2,0;7", ""),
        ("| | pie | data |\n|--|--|--|\n| cherry | 1670 | 0 |\n| null | 2 | 7 |", ""),
        (",word,pie,data\n0,cherry,1670,0\n1,null,2,7", ""),
        ("\tpie\tdata\ncherry\t1670\t0\nnull 2 7", ""),
        ("pie,data,noun\n1670,0,cherry\n2,7,null", ""),
        (',pie,data\ncherry,"1,670",0\nnull,2,7', "read as 1670"),
        (",pie,data\ncherry,1670,\nnull,2,7", "Empty cells"),
        ("Figure 6 of the book\npie data\ncherry 1670 0\nnull 2 7", "line 1"),
        ("Counts, 2020\n,pie,data\ncherry,1670,0\nnull,2,7\nSource: a book", "lines 1, 5"),
        (",pie,data\ncherry,1670,0\nnull,2,7\nTOTAL,1672,7", "row of totals"),
        (
            ",pie,data,count(w)\ncherry,1670,0,1670\nnull,2,7,9\ncount(c),1672,7,1679",
            "column of totals",
        ),
        (",pie,data,Sum\ncherry,1670,0,1670\nnull,2,7,9\n,1672,7,", "column of totals"),
    ],
)
def test_a_table_as_people_paste_it(read, text, notice):
    table = read(text)
    assert (table["words"], table["contexts"]) == (["cherry", "null"], ["pie", "data"])
    assert table["counts"] == [[1670, 0], [2, 7]]
    assert notice in " ".join(table["notices"]) if notice else not table["notices"]


def test_names_may_be_numbers_or_missing(read):
    years, bare = read(",2019,2020\n1984,1,2\n007,3,5"), read("1 2\n3 5")
    assert (years["words"], years["contexts"]) == (["1984", "007"], ["2019", "2020"])
    assert (bare["words"], bare["contexts"], len(bare["notices"])) == (
        ["w1", "w2"],
        ["c1", "c2"],
        2,
    )
    assert years["counts"] == bare["counts"] == [[1, 2], [3, 5]]


def test_the_header_can_be_corrected(read):
    text = "year,2019,2020\ncat,1,2\ndog,3,5"
    assert read(text)["contexts"] == ["c1", "c2"]
    assert read(text, 1)["contexts"] == ["2019", "2020"]


@pytest.mark.parametrize(("last", "remedy"), [("total,9,9", "delete it"), ("c,4,7", "name it")])
def test_a_doubtful_row_of_totals_is_kept_and_pointed_out(read, last, remedy):
    table = read(f",x,y\na,1,2\nb,3,5\n{last}")
    assert len(table["words"]) == 3
    assert remedy in table["notices"][0]


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        ("-1", "negative"),
        ("−1", "negative"),
        ("many", "Not a number"),
        ("nan", "Not a number"),
        ("1e999", "Use 0"),
        ("1e-300", "Use 0"),
        ("1,670", "Ambiguous"),
    ],
)
def test_a_wrong_cell_stays_with_its_message(read, cell, problem):
    table = read(f";x;y\na;0,5;{cell}\nb;3;5")
    [[first, message], others] = table["problems"]
    assert table["cells"][0][1] == cell
    assert problem in message and not any([first, *others])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("only some words", "No line holds"),
        ("x y z\na 1 2 3\nb 1 2", "Line 3.* 2 counts for 3"),
        (",x,y\na,1,2", "1 × 2"),
        (",x,y\n" + "a,1,2\n" * 21, "21 × 2"),
        ("1" * 5001, "5,000 characters"),
    ],
)
def test_what_is_no_table_gets_a_message(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "message"), [("", "no pair"), ("one\ntwo", "no pair"), ("a b " * 600, "2,000")]
)
def test_sentences_that_cannot_be_counted(js, text, message):
    with pytest.raises(ValueError, match=message):
        js("input/sentences", "readSentences", text)


cells = some.sampled_from(["0", "12", "2.5", "-1", "x", "1,5", "a b", '"', "1;2"])
names = some.sampled_from(["cat", "1984", "ice cream", "<b>", "=1+1", "#tag", "a,b", "כלב"])


@given(some.tuples(names, names), some.tuples(names, names, names), some.data())
def test_an_edited_table_comes_back_as_it_was_typed(js, read, words, contexts, data):
    typed = [[data.draw(cells) for _ in contexts] for _ in words]
    draft = {"words": list(words), "contexts": list(contexts), "cells": typed}
    again = read(js("input/draft", "asText", draft))
    assert {key: again[key] for key in draft} == draft


@given(some.text('01 ,;\t\n|a#"-.', max_size=30))
def test_any_text_gives_a_table_or_a_message(read, text):
    try:
        table = read(text)
    except ValueError:
        return
    assert [len(row) for row in table["counts"]] == [len(table["contexts"])] * len(table["words"])
