import json
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embedlab import InputError, read_corpus
from embedlab.corpus.fields import fields
from embedlab.corpus.procedure import corpus_procedure
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source

ROWS = [
    (1990, "Smith, Jo", "Whig", "“Apples grow on the hill,” she said."),
    (1991, "Lee", "Tory", "Bees hum over the long grass."),
    (2000, "Lee", "whig ", "Cats sleep in the sun all day."),
    (2010, "Ng", "", "Dogs bark at the passing cart."),
]
FRAME = pd.DataFrame(ROWS, columns=["year", "name", "party", "text"])


def openings(corpus):
    return "".join(corpus.words[corpus.ids[start]][0] for start in corpus.borders[:-1])


def with_values(*values):
    texts = [f"{letter} is the text here" for letter in "abcdefgh"[: len(values)]]
    return read_corpus(pd.DataFrame({"x": values, "text": texts}), column="text")


@pytest.fixture(params=["frame", "csv", "tsv", "xlsx", "jsonl"])
def corpus(request, tmp_path):
    path = tmp_path / f"speeches.{request.param}"
    match request.param:
        case "frame":
            return read_corpus(FRAME)
        case "xlsx":
            FRAME.to_excel(path, index=False)
        case "jsonl":
            FRAME.to_json(path, orient="records", lines=True)
        case _:
            FRAME.to_csv(path, index=False, sep="," if request.param == "csv" else "\t")
    return read_corpus(path)


def test_every_kind_of_table_keeps_its_other_columns(corpus):
    assert openings(corpus.where("party=Whig")) == "ac"
    assert openings(corpus.where("PARTY = tory, WHIG")) == "abc"
    assert openings(corpus.where("year=1991:2000")) == "bc"
    assert openings(corpus.where("year=2000:")) == openings(corpus.where(year=[2000, 2010])) == "cd"
    assert openings(corpus.where("year=:1990,2010")) == "ad"
    assert openings(corpus.where("name=Smith, Jo,Ng")) == "ad"
    assert openings(corpus.where(name=["Smith, Jo", "Lee"], year=range(1990, 2000))) == "ab"
    assert corpus.context(0).citation.startswith("year: 1990 · name: Smith, Jo · party: Whig · ")
    groups = corpus.groups("party")
    assert groups["value"].fillna("none").tolist() == ["Tory", "Whig", "none"]
    assert groups[["documents", "tokens"]].to_numpy().tolist() == [[1, 6], [2, 14], [1, 6]]


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("author=Lee", "no field “author”. Its fields are “year”, “name”, “party”"),
        ("party=Green", "“party” has “Tory”, “Whig”"),
        ("party=Whig,Green", "No document has “Green”"),
        ("party=A:Z", "Only numbers and dates have ranges"),
        ("year=1995", "“year” has “1990”, “1991”, “2000”, “2010”"),
        ("year=1990-2000", "Write a range as LOW:HIGH"),
        ("year=1800:1900", "the selection is empty"),
        ("year", "Write FIELD=VALUE"),
    ],
)
def test_a_mistake_lists_what_there_is(condition, message):
    with pytest.raises(InputError, match=message):
        read_corpus(FRAME).where(condition)


@pytest.mark.parametrize(
    ("values", "wanted", "expected"),
    [
        (("9", "10", "100", "-3"), "9:99", "ab"),
        (("999", "1,500", "12,000.5"), "1000:", "bc"),
        (("999", "1,500", "12,000.5"), "1,500", "b"),
        (("7,5", "1.200,25", "10"), "8:", "bc"),
        (("$5", "$1 200", "$30"), ":100", "ac"),
        ((1990.0, np.nan, 2000.0), "1990", "a"),
        (("2020-01-31", "2020-02-01 10:30:00", "2021-01-01T08:00Z"), "2020", "ab"),
        (("2020-01-31", "2020-02-01", "2020-02-29", "2020-03-01"), "2020-02:2020-02", "bc"),
        (("31/01/2020", "02/03/2020", "03/02/2020"), ":2020-02", "ac"),
        (("1/31/20", "2/3/20", "3/2/20", "3/2/99"), "2020-01:2020-02", "ab"),
        (("02.03.2020", "03.02.2020"), "2020-03", "a"),
        (("02/03/2020", "03/02/2021"), "2021", "b"),
        (("5-Jan-20", "March 3rd, 2020", "Monday, 4 May 2020", "Dec 2019"), "2020-02:", "bc"),
        ((datetime(2020, 5, 1), datetime(2021, 5, 1)), slice(date(2021, 1, 1), None), "b"),
        (("NA", "EU", "None"), "na", "a"),
        (("Whig.", "Ｗｈｉｇ", "Tory"), "whig", "ab"),
    ],
)
def test_numbers_and_dates_are_ordered_as_spreadsheets_spell_them(values, wanted, expected):
    assert openings(with_values(*values).where(x=wanted)) == expected


def test_dates_that_could_be_read_both_ways_are_not_guessed():
    with pytest.raises(InputError, match="the day or the month first"):
        with_values("02/03/2020", "03/02/2020").where(x="2020-03:")


def test_a_range_says_which_documents_it_could_not_place():
    chosen = with_values("1990", "1991", "1992", "c. 1850", "").where(x="1991:")
    assert "left out: 2, such as “c. 1850”" in chosen.notices[-1]


def test_a_workbooks_dates_and_a_frames_named_index(tmp_path):
    book = openpyxl.Workbook()
    for row in [("day", "text"), (datetime(2020, 5, 1), "a b c"), (datetime(2021, 5, 1), "d e f")]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert list(read_corpus(tmp_path / "a.xlsx").groups("day")["value"]) == [
        "2020-05-01",
        "2021-05-01",
    ]
    assert openings(read_corpus(FRAME.set_index("year")).where(year=2000)) == "c"


def test_nested_json_and_truth_values_are_fields_but_never_the_text(tmp_path):
    records = [
        {"n": 7, "ok": ok, "by": {"town": t}, "text": f"{t} is far"}
        for ok, t in ((True, "Ax"), (False, "Bo"))
    ]
    (tmp_path / "a.json").write_text(json.dumps(records))
    corpus = read_corpus(tmp_path / "a.json", column="2")
    assert openings(corpus.where("ok=false")) == openings(corpus.where("by.town=bo")) == "b"


def test_attributes_of_conllu_that_hold_for_a_whole_document(tmp_path):
    def sentence(word, speaker):
        return f"# sent_id = {word}\n# speaker = {speaker}\n1\t{word}" + "\t_" * 8 + "\n\n"

    text = "# newdoc id = 1\n# meta::genre = news\n" + sentence("a", "X") + sentence("z", "Y")
    (tmp_path / "a.conllu").write_text(f"{text}# newdoc id = 2\n{sentence('b', 'X')}")
    corpus = read_corpus(tmp_path / "a.conllu")
    assert openings(corpus.where(genre="news")) == "az"
    assert openings(corpus.where(speaker="X")) == "ab"


def test_files_and_folders_are_fields_however_they_are_named(tmp_path):
    files = [tmp_path / "all" / name for name in ("early/a.txt", "early/b.txt", "late/c.txt")]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{path.stem} one\n{path.stem} two")
            archive.write(path, path.relative_to(tmp_path))
    folders = [tmp_path / "all/early", tmp_path / "all/late"]
    for sources in (files, folders, [tmp_path / "all"], [tmp_path / "all.zip"]):
        corpus = read_corpus(*sources, documents="line")
        assert openings(corpus.where(folder="early")) == "aabb"
        assert openings(corpus.where(file="c.txt")) == "cc"
    before = Source(tuple(map(str, folders))).digest
    assert before != Source((str(folders[0]), str(folders[1].rename(tmp_path / "all/new")))).digest


def test_selections_and_token_slices_combine_in_either_order():
    corpus = read_corpus(FRAME)
    chosen = Slice("range", 4, 5, ("party=Whig",)).apply(corpus)
    assert chosen.tokens(0, 9) == ["she", "said", "cats", "sleep"]
    assert "tokens 6 to 9 of the documents with party = Whig of DataFrame" in corpus_procedure(
        chosen
    )
    assert corpus.range(5, 15).where(party="Whig").digest == chosen.digest
    assert corpus.where(party="Whig").text(0, 1) == "“Apples"


@given(
    st.lists(st.tuples(st.booleans(), st.text("ab the.,“\n", max_size=90)), max_size=12),
    st.integers(0, 30),
)
def test_a_selection_is_the_corpus_of_its_documents(rows, start):
    frame = pd.DataFrame([*rows, (True, "z")], columns=["kept", "text"])
    whole = read_corpus(frame, column="text", stop_words=["a"])
    chosen = whole.where(kept=True)
    alone = read_corpus(frame[frame["kept"]], column="text", stop_words=["a"])
    assert (chosen.digest, chosen.titles) == (alone.digest, alone.titles)
    cut = whole.range(start % len(whole), len(whole)).where(kept=True)
    for part in (chosen, cut):
        lines = [part.context(n) for n in range(len(part))]
        assert [line.word for line in lines] == part.tokens(0, len(part))
    assert [chosen.context(n) for n in range(len(alone))] == [
        alone.context(n) for n in range(len(alone))
    ]


def test_fields_cost_memory_by_the_document():
    def held(words):
        frame = pd.DataFrame({"kind": ["x", "y"] * 50, "text": "word " * words})
        return sum(field.codes.nbytes for field in read_corpus(frame).fields)

    assert held(10) == held(1000) == 400


def named(name, *values):
    texts = [f"{letter} is the text here" for letter in "abcdefgh"[: len(values)]]
    return read_corpus(pd.DataFrame({name: values, "text": texts}), column="text")


@pytest.mark.parametrize(
    ("values", "wanted", "expected"),
    [
        (("1039244520112345601", "1039244520112345602"), 1039244520112345602, "b"),
        (("1039244520112345601", "1039244520112345602"), "1039244520112345602:", "b"),
        (("007", "7", "8"), 7, "b"),
        (("007", "7", "8"), "007", "a"),
        (("1.1", "1.10", "1.2"), "1.10", "b"),
        (("1.1", "1.10", "1.2"), 1.1, "a"),
        (("1", "500", "1500"), [1, 500], "ab"),
        (("1", "500", "1500"), "1,500", "ab"),
        (("1", "500", "1,500"), [1, 500], "ab"),
        (("1", "500", "1,500"), ["1,500"], "c"),
        (("Paris", "Texas", "Paris, Texas"), ["Paris", "Texas"], "ab"),
        (("Paris", "Texas", "Paris, Texas"), "Paris,Texas", "ab"),
        (("Paris", "Texas", "Paris, Texas"), "Paris, Texas", "c"),
        (('the "Times"', "a, b", "c"), ['the "Times"', "a, b"], "ab"),
        (("1990.0", "1,991"), [1990, 1991], "ab"),
        (("2.50", "3.25"), 2.5, "a"),
        (("900", "1500", "2500"), "1,000:2,000", "b"),
    ],
)
def test_values_are_text_and_a_list_is_never_one_value(values, wanted, expected):
    assert openings(with_values(*values).where(x=wanted)) == expected


@pytest.mark.parametrize(("values", "wanted"), [(("1.10", "1.2"), 1.1), (("1", "1500"), [1, 500])])
def test_no_other_value_stands_in_for_a_missing_one(values, wanted):
    with pytest.raises(InputError, match="No document has"):
        with_values(*values).where(x=wanted)


@pytest.mark.parametrize(
    "values",
    [
        ("Mon Sep 10 20:19:24 +0000 2018", "Thu Jul 04 10:00:00 +0000 1918"),
        ("Mon, 10 Sep 2018 20:19:24 GMT", "July 4, 1918 at 9:05 PM"),
        ("20180910", "19180704"),
        ("1536610764", "19180704"),
        ("1536610764000", "1918"),
    ],
)
def test_dates_as_archives_write_them(values):
    corpus = named("date", *values)
    assert [openings(corpus.where(date=each)) for each in (2018, "2018-09-10", 1918)] == [*"aab"]


def test_a_long_number_is_a_time_only_in_a_field_of_dates():
    with pytest.raises(InputError, match="No document has"):
        named("user", "1536610764", "1536610999").where(user=2018)


def test_a_two_digit_year_gets_a_message():
    corpus = named("date", "7/24/18", "3-Jan-45")
    assert "two-digit year" in corpus.where(date=2018).notices[-1]
    for wanted in ("1918", "1910:1920"):
        with pytest.raises(InputError, match="“7/24/18”, have a two-digit year"):
            corpus.where(date=wanted)


def test_not_equal_selects_all_the_others():
    corpus = read_corpus(FRAME)
    assert openings(corpus.where("party!=Whig")) == "bd"
    assert openings(corpus.where("year != 1991:2000", "name!=Ng")) == "a"
    assert str(Slice(where=("party!=Whig",))) == "party ≠ Whig"
    with pytest.raises(InputError, match="No document has “Wig”"):
        corpus.where("party!=Wig")


def test_the_work_for_a_long_list_grows_with_the_list(monkeypatch):
    ids = [f"post {n}" for n in range(3000)]
    corpus = read_corpus(pd.DataFrame({"id": ids, "text": ids}), column="text")
    calls, folded = [], fields.folded
    monkeypatch.setattr(fields, "folded", lambda text: calls.append(text) or folded(text))
    assert len(corpus.where(id=ids[::2]).titles) == 1500
    assert len(calls) < 10 * len(ids)


def test_columns_that_differ_in_case_are_one_field(tmp_path):
    (tmp_path / "a.csv").write_text("speaker,text\nAnn,apples grow on the hill\n")
    (tmp_path / "b.csv").write_text(
        "Speaker,text\nann,bees hum in the grass\nBo,cats sleep all day\n"
    )
    assert openings(read_corpus(tmp_path).where(speaker="Ann")) == "ab"


def test_numbers_that_could_be_read_both_ways_get_a_notice():
    assert "“1.090”" in with_values("1.090", "2.146").where(x=":2000").notices[-1]
    assert not with_values("0.090", "2.146").where(x=":2000").notices
