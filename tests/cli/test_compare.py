import json
import sys

import pytest
from click.testing import CliRunner

import embedlab
from embedlab.cli import main


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = embedlab.read_corpus("toy").words[:41]
    rows = [f"{words[n]}\t{words[n + 1]}\t{n % 7}" for n in range(40)]
    (tmp_path / "mine.txt").write_text("\n".join(rows))

    def invoke(arguments, corpus="toy"):
        words = ["compare", corpus, "--pairs", "mine.txt", "--dim", "5", *arguments.split()]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return invoke


def test_json_has_a_row_for_each_method_and_size(compare):
    result = compare("--method ppmi --method PU --sizes 0.1k,1M --set pu.passes=2 --json")
    rows, total = json.loads(result.stdout)["rows"], len(embedlab.read_corpus("toy"))
    assert [(row["method"], row["tokens"]) for row in rows] == [
        ("ppmi", 100),
        ("pu", 100),
        ("ppmi", total),
        ("pu", total),
    ]
    vectors = embedlab.train(embedlab.read_corpus("toy"), embedlab.Pu(dim=5, passes=2))
    assert rows[3]["average"] == pytest.approx(embedlab.evaluate(vectors, "mine.txt").average)
    assert rows[3]["seconds"] > 0 and rows[3]["sets"][0]["covered"] == 40
    assert "stands in for 1M" in result.stderr


def test_the_paper_with_lambda_carried_over_to_another_language(compare, tmp_path):
    (tmp_path / "mtwiki-2019.txt").write_text(embedlab.read_corpus("toy").text(0, 300))
    result = json.loads(compare("--protocol paper --lambda 1e-3 --json", "mtwiki-2019.txt").stdout)
    assert [row["method"] for row in result["rows"]] == ["sgns", "pu", "dirichlet", "pu"]
    assert result["rows"][2]["settings"]["smoothing"] == 1e-3
    assert result["rows"][2]["lambda_from"] == "given"
    assert result["published"]["scores"]["dirichlet"]["MEN"] == 0.351


def test_tables_and_a_report_with_imported_vectors(compare, tmp_path):
    embedlab.train(embedlab.read_corpus("toy").first(40)).save("[b]theirs.vec")
    result = compare("--method dirichlet,ppmi --vectors [b]theirs.vec -o report.html")
    for shown in (result.stdout, (tmp_path / "report.html").read_text(encoding="utf-8")):
        assert "[b]theirs.vec" in shown and "the pairs that all cover" in shown
        assert "λ = 0.0001 (the default)" in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--method word2vec", "no method 'word2vec'"),
        ("--method pu --lambda 1", "has a setting 'lambda'"),
        ("--method ppmi --set pu.rho=1", "has a setting 'pu.rho'"),
        ("--set rho=7", "from 0 to 1"),
        ("--sizes 1,500,000", "none inside"),
        ("--sizes lots", "not a number of tokens"),
        ("-o report.pdf", "in .html"),
        ("-o missing/report.html", "folder is missing"),
        ("--method ppmi --scheduler tcp://127.0.0.1:1", "pip install distributed"),
    ],
)
def test_a_mistake_gets_one_message(compare, monkeypatch, arguments, message):
    monkeypatch.setitem(sys.modules, "distributed", None)  # As if the extra were not installed.
    result = compare(arguments)
    assert result.exit_code == 1 and message in result.stderr
