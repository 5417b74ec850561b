import io
import tempfile

import openpyxl
import pandas as pd

from embedlab.tabular.writers import write_workbook


def test_a_workbook_keeps_its_cells_and_needs_no_temporary_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    words = ["=1+1", "{=A1}", "https://example.org", "<r>&</r>", "007"]
    frame = pd.DataFrame({"word": words, "cosine": [0.5, None, 1, 2, 3], "alike": [True] * 5})
    file = io.BytesIO()
    write_workbook(file, "Words", frame, [("Method", "=2")])
    table, notes = openpyxl.load_workbook(file).worksheets
    assert [cell.value.strip() for cell in table["A"]] == ["word", *words]
    assert {(cell.data_type, cell.hyperlink) for cell in table["A"]} == {("s", None)}
    assert [cell.value for cell in table["B"]] == ["cosine", 0.5, None, 1, 2, 3]
    assert table["C2"].value is True and notes["B1"].data_type == "s"
