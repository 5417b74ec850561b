import datetime
import io
import json
import pickle

import openpyxl
import pyarrow.parquet
import pytest

from embedlab.corpus.read import read_corpus
from embedlab.errors import InputError
from embedlab.tabular.text_column import AmbiguousColumn

ROWS = ["well the bread was warm", "the soup was cold"]


@pytest.mark.parametrize(
    "content",
    [
        'id,date,text\n1,2024-01-02,"Well, the bread was warm"\n2,2024-01-03,The soup was cold\n',
        "ID;Antwort\r\n1;Well, the bread was warm\r\n;\r\n\r\n2;The soup was cold\r\n",
        "sep=|\nid|note\n1|Well, the bread was warm\n2|The soup was cold",
        "Our survey of spring,\n,\nid,note\n1,Well the bread was warm\n2,The soup was cold",
        "Survey\nExported,today\n\nid,text\n1,Well the bread was warm\n2,The soup was cold",
        "1\tWell, the bread was warm\n2\tThe soup was cold\n",
        '1\t"Well the bread was warm\n2\tThe soup was cold\n',
        "id,text\n1,Well, the bread was warm\n2,The soup was cold\n",
        "id, text\n1, Well the bread was warm\n2, The soup was cold\n",
        'id,text\n1,"Well the bread\nwas ""warm"""\nid,text\n2,The soup was cold\n',
        "id,text\n1,<b>W</b>ell&nbsp;the bread<br />was warm\n2,The soup was cold",
        "id,text\n1,Well; the bread was warm\n2,The soup; was cold\n",
        "text\nWell, the bread was warm\nThe soup, was cold\n",
        "Well, the bread was warm.\nThe soup was cold.\n",
        "n,Tell us about the food you had.\n1,Well the bread was warm\n2,The soup was cold\n",
        "who,url,said\nAl Roe,http://a.b/c,Well the bread was warm\nBo Li,a@b.c,The soup was cold",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert read("a.csv", content) == ROWS


def test_the_column_is_named(write):
    corpus = read_corpus(write("a.csv", "id,date,Answer\n1,2024-01-02,It was good\n2,,null"))
    assert corpus.report.files[0].column == "Answer" and "“Answer”" in corpus.notices[0]
    assert corpus.titles == ("a.csv, row 2", "a.csv, row 3") and "null" in corpus.words


def test_two_likely_columns(read):
    content = "id,likes,dislikes\n1,the warm fresh bread,the cold thin soup\n"
    with pytest.raises(AmbiguousColumn, match="--column") as caught:
        read("a.csv", content)
    assert pickle.loads(pickle.dumps(caught.value)).columns == ("likes", "dislikes")
    for column in (" Dislikes", "3"):
        assert read("a.csv", content, column=column) == ["the cold thin soup"]
    with pytest.raises(InputError, match=r"no column “text”.*“likes”"):
        read("a.csv", content, column="text")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n", "no rows"),
        ("a.csv", "a,b\n1,2\n3,4\n", "none of its columns"),
        ("a.csv", 'id,text\n1,"never closed\n2,more\n', "Row 2 .* quote"),
        ("a.csv", "text,id\nit was good,1\nyes it was, very,2\n", "Row 3 .* more cells"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b\n', "Line 2 .* JSON"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_broken_tables(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    "content",
    [
        '{"id": "a1", "text": "Well the bread was warm"}\n\n{"text": "The soup was cold"}\n',
        '[{"a": {"b": "Well the bread was warm"}},\n {"a": {"b": "The soup was cold"}}]',
        '{"data": [{"t": "Well the bread was warm"}, {"t": null}, {"t": "The soup was cold"}]}',
        '"Well the bread was warm"\n"The soup was cold \\ud800"\n',
        '{"tokens": ["Well", "the", "bread", "was", "warm"]}\n{"tokens": ["The soup was cold"]}',
    ],
)
def test_json(read, content):
    assert read("a.jsonl", content) == ROWS


def test_every_sheet_with_the_column_is_read(write):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    book.active.append(["In draft."])
    for sheet, text in zip(("May", "June"), ROWS, strict=True):
        for row in (["Survey"], [], ["id", "answer"], [1, text]):
            (book[sheet] if sheet in book else book.create_sheet(sheet)).append(row)
    book.save(out)
    corpus = read_corpus(write("a.xlsx", out.getvalue()))
    assert corpus.titles == ("a.xlsx, May, row 4", "a.xlsx, June, row 4")
    assert corpus.tokens(0, 99) == " ".join(ROWS).split()
    assert any("“Sheet”" in notice for notice in corpus.notices)


def test_a_column_may_be_a_number_from_1(write):
    path = write("a.csv", "id,likes,dislikes\n1,the warm fresh bread,the cold thin soup\n")
    corpus = read_corpus(path, column=3)
    assert corpus.words == ("the", "cold", "thin", "soup") and "“dislikes”" in corpus.notices[0]
    with pytest.raises(InputError, match="number from 1"):
        read_corpus(path, column=0)


ANSWERS = "1,Well the bread was warm\n2,The soup was cold\n"
ALONE = "Well the bread was warm.\nThe soup was cold.\n"
PAIRED = "Well the bread was warm.,More salt please.\nThe soup was cold.,Open a bit earlier.\n"


@pytest.mark.parametrize(
    ("header", "body", "column"),
    [
        ("What did you like?,What would you change?\n", PAIRED, 1),
        ("Your opinion of the food,Things that we could do better\n", PAIRED, 1),
        ("likes,wishes\n", PAIRED, 1),
        ("Q1,Q2\nWhat did you like?,Tell us what to change.\n", PAIRED, "Q1"),
        ("Q1,Q2\nWhat did you like?,Any wishes?\n", PAIRED, "what did you like?"),
        ("Feedback\n", ALONE, None),
        ("Xi tgħid\n", ALONE, "Xi tgħid"),
        ("How was the food today?\n", ALONE, None),
        ("Please describe your meal.\n", ALONE, None),
        ("Q1\nHow was the food today?\n", ALONE, None),
        ("ResponseId,Q1\nResponse ID,Your view of the food we served\n", ANSWERS, None),
        ('n,Q1\nNumber,Food\n"{""ImportId"":""n""}","{""ImportId"":""QID1""}"\n', ANSWERS, None),
        ("Respondent ID,How was the food?\n,Open-Ended Response\n", ANSWERS, None),
    ],
)
def test_headers_are_not_answers(write, header, body, column):
    corpus = read_corpus(write("a.csv", header + body), column=column)
    assert corpus.tokens(0, 99) == " ".join(ROWS).split()
    assert corpus.report.files[0].header_rows == header.count("\n")
    assert "the header" in corpus.notices[0] and "--header-rows" in corpus.notices[0]


@pytest.mark.parametrize(
    "content",
    [
        f"Good\n{ALONE}",
        f"Why?\n{ALONE}",
        f"No comment\n{ALONE}",
        f"How lovely it all was.\n{ALONE}",
        "user_id,text\nal,Why is it cold?\nbo,Well the bread was warm\ncy,The soup was cold\n",
        f"0,Good\n{ANSWERS}",
        "Anna,Good\nBen,Well the bread was warm\nCarl,The soup was cold\n",
        "pos,Good\npos,Well the bread was warm\nneg,The soup was cold\n",
        "Good\nWell the bread was warm,5\nThe soup was cold,2\n",
        f"id,text\nn/a,Good\n{ANSWERS}",
        f"text\nWhy is it good?\n{ALONE}",
    ],
)
def test_a_short_first_answer_is_kept(read, content):
    assert read("a.csv", content)[1:] == ROWS


def test_the_header_can_be_corrected(write, read):
    content = f"Ikel\n\nKif kien\n{ALONE}"
    assert "No row is a header" in read_corpus(write("a.csv", content)).notices[0]
    assert read("a.csv", content, header_rows=2) == ROWS
    assert read("a.csv", f"text\n{ALONE}", header_rows=0) == ["text", *ROWS]
    with pytest.raises(InputError, match="no rows left below a header of 4"):
        read("a.csv", content, header_rows=4)


def test_a_tsv_that_quotes_nothing(read):
    content = '7\teng\t"Stop.\n8\teng\tWhy?\n9\teng\tGo on."\n'
    assert read("a.tsv", content) == ["stop", "why", "go on"]
    assert read("a.tsv", 'id\ttext\n7\t"Stop.\nWhy?"\n9\tGo on.\n') == ["stop why", "go on"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_a_table_that_excel_saved_as_text(read, encoding):
    content = (
        'Id\tWho\tAnswer\r\n1\tAl\t"Well, the bread\nwas warm"\r\n2\tBo\tThe soup was cold\r\n'
    )
    assert read("a.txt", content.encode(encoding)) == ROWS
    assert read("a.txt", content.encode(encoding), column="Who") == ["al", "bo"]
    assert read("a.txt", f"id,text\n{ANSWERS}".encode(encoding)) == ROWS
    assert read("a.txt", f"Answer\n{ALONE}".encode(encoding), column="Answer") == ROWS


@pytest.mark.parametrize(
    ("rows", "notice"),
    [
        ('3,"Stop.\n4,Why?\n5,Go on."\n', "join lines that look like rows of their own, in row 4"),
        ("3,\n4,#N/A\n", "left out rows 4–5, with nothing in column “text”"),
        ("id,text\n", "left out row 4, where the header comes again"),
        ("3,Well,no\n", "past the last column were read as text, in row 4"),
    ],
)
def test_no_row_is_merged_or_dropped_in_silence(write, rows, notice):
    assert notice in read_corpus(write("a.csv", f"id,text\n{ANSWERS}{rows}")).notices[1]


def test_tables_that_are_alike_share_a_notice(write):
    paths = [write(f"{n}.csv", f"id,text\n{ANSWERS}") for n in range(7)]
    notice, _copies = read_corpus(paths).notices
    assert notice.startswith("0.csv and 6 more: the text is in column “text”. Row 1 is the header")


@pytest.mark.parametrize(
    "value",
    [
        {"a": {"text": "one"}, "b": {"text": "two"}},
        {"version": 1, "posts": {"a": {"text": "one"}, "b": {"text": "two", "n": 2}}},
        {"doc1": "one", "doc2": "two"},
        {"train": [{"text": "one"}], "test": [{"text": "two"}]},
        {"id": {"0": 7, "1": 8}, "text": {"0": "one", "1": "two"}},
        {"id": [7, 8], "text": ["one", "two"]},
        {"columns": ["id", "text"], "data": [[7, "one"], [8, "two"]]},
    ],
)
def test_records_however_they_are_laid_out(read, value):
    assert read("a.json", json.dumps(value, indent=1)) == ["one", "two"]


def test_a_record_keeps_its_key(write):
    path = write("a.json", '{"a": {"text": "one"}, "b": {"text": "two"}}')
    assert read_corpus(path).where(key="b").words == ("two",)
    assert read_corpus(path, column="b.text").words == ("two",)


def test_what_excel_leaves_in_cells(read):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "text"], [1, "one_x000D_two"], [2, "#N/A"], [3, 1984]):
        book.active.append(row)
    book.save(out)
    assert read("a.xlsx", out.getvalue(), documents="line") == ["one", "two", "1984"]
    book.active["XFD1000000"] = "stray"
    book.save(out := io.BytesIO())
    with pytest.raises(InputError, match="spans more than 50,000,000 cells"):
        read("a.xlsx", out.getvalue())


def test_a_cell_that_is_merged_down_belongs_to_each_row(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["year", "text"])
    for number in range(12):
        book.active.append([{0: 1990, 10: 2000}.get(number), f"It rained on day {number}"])
    for cells in ("A2:A11", "A12:A13", "B12:B13"):
        book.active.merge_cells(cells)
    book.active["C13"] = "A note"
    book.save(tmp_path / "a.xlsx")
    corpus = read_corpus(tmp_path / "a.xlsx")
    assert corpus.groups("year")["documents"].tolist() == [10, 1]  # A merged text is read once.


def test_sheets_are_a_field_and_a_hidden_one_is_skipped(tmp_path):
    book = openpyxl.Workbook()
    for title in ("2019", "2020", "old"):
        sheet = book.create_sheet(title)
        sheet.append(["text"])
        sheet.append([f"It rained in {title}"])
    sheet.sheet_state = "hidden"
    book.save(tmp_path / "a.xlsx")
    corpus = read_corpus(tmp_path / "a.xlsx")
    assert corpus.where(sheet=2020).tokens(3, 9) == ["2020"] and len(corpus) == 8
    assert [(one.name, one.reason) for one in corpus.report.skipped] == [
        ("a.xlsx, sheet “old”", "it is hidden")
    ]


@pytest.mark.parametrize("name", ["a.parquet", "part-00000"])
def test_parquet(tmp_path, name):
    columns = {
        "id": [1039244520112345601, 1039244520112345602, None],
        "post": [{"body": "It was warm"}, {"body": "We went out"}, {"body": None}],
        "day": [datetime.date(2018, 9, 10), datetime.date(2019, 1, 1), None],
        "picture": [b"\x89PNG", None, None],
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), tmp_path / name)
    corpus = read_corpus(tmp_path / name)
    assert (corpus.report.files[0].column, len(corpus)) == ("post.body", 6)
    assert corpus.where(id=1039244520112345602).words == corpus.where(day=2019).words
    assert corpus.where(day=2019).words == ("we", "went", "out")
