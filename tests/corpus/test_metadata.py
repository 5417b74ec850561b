import json
import zipfile
from datetime import datetime

import pandas as pd
import pytest
from click.testing import CliRunner

from embedlab import InputError, read_corpus
from embedlab.cli import main
from embedlab.corpus.source import Source

NAMES = ["1790-Adams", "1801-Müller", "1815-Van Buren"]
TABLE = pd.DataFrame(
    {
        "year": [1790, 1801, 1815],
        "speech": NAMES,
        "speaker": ["Adams, Jo", "Müller", "Van Buren"],
        "day": [datetime(1990, 1, 18), datetime(1991, 2, 19), datetime(1992, 3, 20)],
    }
)


def write_texts(folder, names):
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"Speech{number} is about the nation.", encoding="utf-8")
    return folder


@pytest.fixture
def folder(tmp_path):
    return write_texts(tmp_path / "speeches", [f"{name}.txt" for name in NAMES])


def column(corpus, name):
    return [dict(corpus.context(start).fields).get(name) for start in corpus.borders[:-1]]


def under_a_title(path):
    path.write_text(f"Speeches,,,\n,,,\n{TABLE.to_csv(index=False)},,,\n", encoding="utf-8")


SAVED = {
    "plain.csv": lambda path: TABLE.to_csv(path, index=False),
    "index.csv": TABLE.to_csv,
    "excel.csv": lambda path: TABLE.to_csv(
        path, index=False, sep=";", encoding="utf-8-sig", date_format="%d.%m.%Y"
    ),
    "windows.csv": lambda path: TABLE.to_csv(path, index=False, encoding="cp1252"),
    "unicode.tsv": lambda path: TABLE.to_csv(path, index=False, sep="\t", encoding="utf-16"),
    "title.csv": under_a_title,
    "extension.csv": lambda path: TABLE.assign(speech=TABLE.speech + ".TXT").to_csv(path),
    "paths.csv": lambda path: TABLE.assign(speech="C:\\my\\" + TABLE.speech + ".pdf").to_csv(path),
    "book.xlsx": lambda path: TABLE.to_excel(path, index=False, startrow=2, startcol=1),
    "frame.parquet": TABLE.to_parquet,
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("where", ["found", "named", "elsewhere"])
def test_a_table_gives_the_fields_however_it_was_saved(folder, name, where):
    texts_alone = read_corpus(folder)
    table = (folder.parent if where == "elsewhere" else folder) / name
    SAVED[name](table)
    corpus = read_corpus(folder, fields=None if where == "found" else table)
    assert corpus.digest == texts_alone.digest
    assert column(corpus, "year") == ["1790", "1801", "1815"]
    assert column(corpus, "speaker") == ["Adams, Jo", "Müller", "Van Buren"]
    assert corpus.where(day="1991-02").titles == ("1801-Müller.txt",)
    assert f"{name} is not read as text. It gives the fields of 3 files" in " ".join(corpus.notices)
    assert not corpus.report.tables[0].rows_without_file


def test_a_table_in_a_zip_among_several_files_or_in_memory(folder, tmp_path):
    texts = sorted(folder.iterdir())
    TABLE.to_csv(tmp_path / "about.csv")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for path in [*texts, tmp_path / "about.csv"]:
            archive.write(path, path.relative_to(tmp_path))
    for corpus in (
        read_corpus(tmp_path / "all.zip"),
        read_corpus(tmp_path / "about.csv", *texts),
        read_corpus(folder, fields=TABLE),
        read_corpus(folder, fields=TABLE.set_index("speech")),
    ):
        assert column(corpus, "year") == ["1790", "1801", "1815"]
        assert column(corpus, "folder") == [None] * 3


def test_files_with_no_row_and_rows_with_no_file_are_listed(folder):
    rows = "file,year\nlost.txt,1700\n1790-Adams,1790\n1801-Müller,1801\n1790-Adams.txt,1999\n"
    (folder / "metadata.csv").write_text(rows, encoding="utf-8")
    (folder / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    corpus = read_corpus(folder)
    assert column(corpus, "year") == ["1790", "1801", None]
    assert corpus.notices[1:4] == (
        "Files with no row in metadata.csv: 1 (1815-Van Buren.txt).",
        "Rows of metadata.csv with no file: 1 (lost.txt).",
        "Files with several rows in metadata.csv, of which the first is used: 1 (1790-Adams.txt).",
    )


def test_folders_tell_equal_names_apart_and_a_spreadsheet_may_drop_zeros(tmp_path):
    write_texts(tmp_path, ["a/007.txt", "b/007.txt", "b/008.txt"])
    (tmp_path / "m.csv").write_text("id,x\nb/007.txt,second\nall/a/007,first\n8,third\nc/007,no\n")
    assert column(read_corpus(tmp_path), "x") == ["first", "second", "third"]


def test_a_table_of_texts_stays_text(tmp_path):
    write_texts(tmp_path, ["1.txt", "2.txt"])
    answers = [f"This is answer number {n} of our survey" for n in range(1, 10)]
    frame = pd.DataFrame({"id": range(1, 10), "answer": answers})
    frame.to_csv(tmp_path / "survey.csv", index=False)
    assert len(read_corpus(tmp_path).titles) == 11
    frame[:2].to_csv(tmp_path / "survey.csv", index=False)
    assert len(read_corpus(tmp_path, column="answer").titles) == 4


def test_a_table_that_cannot_apply_is_a_mistake(folder):
    with pytest.raises(
        InputError, match=r"no column that names the corpus's files.*1790-Adams.txt"
    ):
        read_corpus(folder, fields=TABLE.drop(columns="speech"))
    with pytest.raises(InputError, match="no other column"):
        read_corpus(folder, fields=TABLE[["speech"]])
    with pytest.raises(InputError, match="Text in memory has no files"):
        read_corpus(["It rained all day."], fields=TABLE)
    with pytest.raises(InputError, match="There is no file"):
        read_corpus(folder, fields="nowhere.csv")


@pytest.mark.parametrize(
    "pattern", ["{year}-{author}", "{year}-{author}.TXT", "speeches/{year}-{ author }"]
)
def test_fields_in_the_names_of_files(folder, pattern):
    with zipfile.ZipFile(folder.with_suffix(".zip"), "w") as archive:
        for path in write_texts(folder, ["notes.txt"]).iterdir():
            archive.write(path, f"speeches/{path.name}")
    corpus = read_corpus(folder.with_suffix(".zip"), name_fields=pattern)
    assert column(corpus, "year") == ["1790", "1801", "1815", None]
    assert column(corpus, "author") == ["Adams", "Müller", "Van Buren", None]
    assert "notes.txt" in corpus.notices[0]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("year-author", "in braces"),
        ("{year}{author}", "nothing between"),
        ("{year}-{Year}", "twice"),
        ("{year}_{author}", "No file's name fits.*1790-Adams.txt"),
    ],
)
def test_a_pattern_that_cannot_apply_is_a_mistake(folder, pattern, message):
    with pytest.raises(InputError, match=message):
        read_corpus(folder, name_fields=pattern)


def test_the_command_takes_both_and_notices_a_changed_table(folder, tmp_path):
    table = tmp_path / "about.csv"
    TABLE.to_csv(table)
    options = ["--fields", str(table), "--name-fields", "{}-{author}"]
    conditions = ["--where", "year=1800:", "--where", "author!=Müller"]
    result = CliRunner().invoke(main, ["stats", str(folder), *options, *conditions, "--json"])
    assert json.loads(result.stdout)["top"][0] == ["speech2", 1]
    source = Source((str(folder),), fields=str(table))
    before = source.digest
    TABLE[:2].to_csv(table)
    assert source.digest != before
