import pandas as pd
import pytest

import embedlab
from embedlab.errors import InputError
from embedlab.resources import SAMPLE_DATA

METHOD = embedlab.Blend(dim=12)
TOY = (SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8")
TEXT = TOY.replace("bread", "ħobż").replace("baker", "café").replace("oven", "true")


def entries(text=TEXT, **asked):
    return embedlab.entries(embedlab.read_corpus(pd.DataFrame({"text": [text]})), METHOD, **asked)


def decided(frame):
    rows = frame[frame["decision"] != ""]
    return {(row.word, row.suggestion, row.decision) for row in rows.itertuples()}


@pytest.fixture(scope="module")
def sheet():
    """The first run's table, in which two rows of every three are decided."""
    frame = entries(words=["ħobż", "café", "tea"]).to_frame()
    return frame.assign(decision=[("yes", "no", "")[n % 3] for n in range(len(frame))])


def as_excel_shows(frame):
    typed = frame.replace({"decision": {"yes": "Yes ", "no": "N"}, "suggestion": {"true": "TRUE"}})
    return typed.iloc[::-1, ::-1].rename(columns=str.capitalize)


@pytest.mark.parametrize(
    "how",
    [
        {"encoding": "utf-8-sig", "lineterminator": "\r\n"},
        {"encoding": "utf-8-sig", "sep": ";", "decimal": ","},
        {"encoding": "utf-16", "sep": "\t"},
        {"encoding": "cp1252", "errors": "replace", "sep": ";"},
        None,
    ],
)
def test_decisions_come_back_however_excel_saved_them(sheet, tmp_path, how):
    path = tmp_path / ("saved.csv" if how else "saved.xlsx")
    if how:
        as_excel_shows(sheet).to_csv(path, index=False, **how)
    else:
        as_excel_shows(sheet).to_excel(path, index=False, startrow=1, engine="xlsxwriter")
    again = entries(words=["ħobż", "café", "tea"], decisions=path).to_frame()
    pd.testing.assert_frame_equal(again, sheet)


def test_a_rerun_on_other_text_keeps_every_decision_and_marks_what_is_new(sheet, tmp_path):
    path = tmp_path / "entries.csv"
    sheet.to_csv(path, index=False)
    more = TEXT.replace("tea", "juice") + " A crusty ħobż is sold. The crusty ħobż is warm." * 3
    for run in range(2):
        found = entries(more, words=["ħobż", "cat"], decisions=path)
        frame = found.to_frame()
        assert decided(frame) == decided(sheet)
        assert set(frame.query("word == 'tea' and decision != ''").status) == {
            "no longer suggested"
        }
        if run == 0:
            known = set(zip(sheet.word, sheet.kind, sheet.suggestion, strict=True))
            for row in frame.query("kind == 'collocate'").itertuples():
                assert (row.status == "new") == ((row.word, row.kind, row.suggestion) not in known)
            assert "crusty" in set(frame.query("status == 'new'").suggestion)
        found.save(path)
    assert "new" not in set(frame.status)


def test_own_rows_columns_and_answers_are_kept(sheet, tmp_path):
    own = {"word": "tea", "suggestion": "-chai", "decision": "maybe", "Gloss": "from Hindi"}
    pd.concat([sheet, pd.DataFrame([own])]).to_csv(path := tmp_path / "mine.csv", index=False)
    for _ in range(2):
        found = entries(decisions=path)
        assert found.to_frame().iloc[-1][list(own)].to_dict() == own
        assert "“maybe”" in found.notices[0]
        found.save(path)


def test_a_sample_stays_the_same_when_text_is_added(tmp_path):
    first = entries(seen=(3, 50), sample=5)
    first.save(path := tmp_path / "entries.xlsx")
    again = entries(TEXT * 2, seen=(3, 100), sample=5, decisions=path)
    assert {entry.word for entry in again} == {entry.word for entry in first}


def test_decisions_follow_a_word_to_its_lemma(tmp_path):
    (tmp_path / "lemmas.txt").write_text("bake -> bakes")
    (tmp_path / "old.csv").write_text("word,kind,suggestion,decision\nbakes,collocate,oven,yes\n")
    corpus = embedlab.read_corpus("toy", lemmas=tmp_path / "lemmas.txt")
    frame = embedlab.entries(corpus, METHOD, decisions=tmp_path / "old.csv").to_frame()
    assert decided(frame) == {("bake", "oven", "yes")}


def test_a_file_with_decisions_is_not_replaced_by_one_without_them(sheet, tmp_path):
    sheet.to_csv(path := tmp_path / "entries.csv", index=False)
    before = path.read_bytes()
    with pytest.raises(InputError, match="decisions that would be lost"):
        entries(words="tea").save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word,suggestion\ntea,milk\n", "no columns named"),
        ("word,suggestion,decision\ntea,milk,yes\nTea,milk,no\n", "Rows 2 and 3"),
        ("word,suggestion,decision\n,milk,yes\n", "Row 2"),
        ("word,suggestion,decision\n?????,milk,yes\n", "lost letters"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(tmp_path, text, cause):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        entries(words="tea", decisions=tmp_path / "bad.csv")
