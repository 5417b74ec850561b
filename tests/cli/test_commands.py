import json
import resource
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
from click.testing import CliRunner
from gensim.models import KeyedVectors
from scipy import sparse

import embedlab
from embedlab.cli import main
from embedlab.resources import ROOT


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cli(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def answer(line):
    result = cli(f"{line} --json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_stats_with_slices_and_stop_words(tmp_path):
    (tmp_path / "a.txt").write_text("ħobż [b] ħobż\nilma ħobż ilma", encoding="utf-8")
    (tmp_path / "stop.txt").write_text("Ħobż\n", encoding="utf-8")
    assert answer("stats a.txt --top 1 --documents line") == {
        "tokens": 6,
        "types": 3,
        "documents": 2,
        "top": [["ħobż", 3]],
        "cleaned": {},
    }
    assert (
        answer("stats a.txt --last 1")["top"]
        == answer("stats a.txt --range 3:4")["top"]
        == [["ilma", 1]]
    )
    assert answer("stats a.txt --stop-words stop.txt")["tokens"] == 3
    assert "whole corpus is used" in cli("stats a.txt --first 2M").stderr


@pytest.mark.parametrize("suffix", [".vec", ".bin", ".embedlab"])
def test_train_then_evaluate_and_neighbours_agree_with_the_library(suffix):
    assert answer(f"train toy -o v{suffix} --lambda 1e-2 --dim 12 --set power=0.5")["dim"] == 12
    vectors = embedlab.train(
        embedlab.read_corpus("toy"), embedlab.Dirichlet(smoothing=0.01, dim=12, power=0.5)
    )
    expected = [n.word for n in vectors.neighbours("and", 3)]
    assert [
        n["word"] for n in answer(f"neighbours v{suffix} AND --top 3")["neighbours"]
    ] == expected
    scores = answer(f"evaluate v{suffix} --pairs men --missing skip")
    assert scores["average"] == pytest.approx(
        embedlab.evaluate(vectors, "MEN", missing="skip").average
    )
    assert set(scores["sets"][0]) == {"name", "spearman", "low", "high", "pairs", "covered"}
    assert "not covered" in cli(f"evaluate v{suffix}").stdout
    if suffix != ".embedlab":
        theirs = KeyedVectors.load_word2vec_format(f"v{suffix}", binary=suffix == ".bin")
        assert [word for word, _ in theirs.most_similar("and", topn=3)] == expected


def test_train_exports_the_matrices_and_the_projectors_files(tmp_path):
    words = answer("train toy -o v.vec --counts c.npz --ppmi p.npz --projector .")["words"]
    counts, ppmi = sparse.load_npz("c.npz"), sparse.load_npz("p.npz")
    assert counts.sum() == 10 * len(embedlab.read_corpus("toy")) - 30
    assert 0 < ppmi.nnz < counts.nnz
    assert len((tmp_path / "vectors.tsv").read_text().splitlines()) == words


def test_sweep_keys_its_points_by_the_setting():
    found = answer("sweep toy --dim 10 --pairs MEN")
    assert len(found["points"]) == 44
    assert found["recommended"] in [point["lambda"] for point in found["points"]]
    other = answer("sweep toy --method cds --setting alpha --values 1,0.5 --dim 10 --pairs MEN")
    assert [point["alpha"] for point in other["points"]] == [0.5, 1]
    table = cli("sweep toy --dim 10 --pairs MEN").stdout
    assert not found["helps"] and "← peak, within noise" in table and "recommended" not in table


def test_explain_and_diagnose():
    why = answer("explain toy the and --top 2")
    assert len(why["contexts"]) == 2 and all(context["lines"] for context in why["contexts"])
    assert why["contexts"][0]["word"] in cli("explain toy the and").stdout
    bands = answer("diagnose toy")["bands"]
    assert bands[0]["word_seen"] == "once" and bands[0]["mean_pmi"] > bands[-1]["mean_pmi"]
    assert "Mean PMI" in cli("diagnose toy").stdout


@pytest.mark.xdist_group("shared")  # With the reports, so that UMAP is compiled once for all.
def test_a_map_is_seeded_and_aligned_to_that_of_no_smoothing():
    drawn = [[word["x"], word["y"]] for word in answer("map toy --dim 12 --lambda 0.01")["words"]]
    toy = embedlab.read_corpus("toy")
    again, first = (
        embedlab.project(toy, embedlab.Dirichlet(dim=12, smoothing=s))[["x", "y"]].to_numpy()
        for s in (0.01, 0)
    )
    np.testing.assert_array_equal(drawn, again)
    assert 0 < np.linalg.norm(again - first) < 0.7 * np.linalg.norm(first - first.mean(axis=0))


def test_cache_fills_shows_and_clears(monkeypatch):
    monkeypatch.setattr("embedlab.ui.fill.LAMBDAS", [])  # tests/ui/test_fill.py has the rest.
    monkeypatch.setattr("embedlab.ui.fill.ONCE", ["corpus"])
    assert cli("cache fill toy --first 200 --no-maps").exit_code == 0
    assert answer("cache")["results"] > 1
    cli("cache clear")
    assert answer("cache")["results"] == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train empty.txt -o out.vec", "empty.txt"),
        ("train absent.txt -o out.vec", "absent.txt"),
        ("train toy -o out.vec --lambda -1", "λ must be a number from 0"),
        ("train toy -o out.vec --range 1M:2M", "past the end"),
        ("train toy -o out.vec --first 1 --last 1", "only one"),
        ("train toy -o out.vec --method bert", "no method"),
        ("train toy -o out.vec --set power", "NAME=VALUE"),
        ("train toy -o out.vec --set shift=20", "No pair of words has a positive PMI"),
        ("train toy -o out.txt", ".embedlab"),
        ("train toy -o absent/out.vec", "folder is missing"),
        ("neighbours out.vec bat", "Near spellings: cat"),
        ("sweep toy --values 0,x", "λ must be"),
        ("sweep toy --pairs nonsense", "neither a file nor"),
        ("explain toy the zzzz", "zzzz"),
    ],
)
def test_a_mistake_is_one_message_and_spoils_no_file(tmp_path, line, message):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "out.vec").write_text(old := "2 2\ncat 1 0\ndog 0 1\n")
    result = cli(line)
    assert result.exit_code == 1 and message in result.stderr and not result.stdout
    assert (tmp_path / "out.vec").read_text() == old


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli(f"app --port {taken.getsockname()[1]}")
    assert result.exit_code == 1 and "already in use" in result.stderr


def test_a_home_that_cannot_be_written_still_gives_the_result(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EMBEDLAB_HOME", str(tmp_path / "file" / "home"))
    result = cli("train toy -o out.vec")
    assert result.stderr.count("not being stored") == 1
    assert len(embedlab.load("out.vec")) > 100


def test_a_disk_that_fills_up_spoils_nothing(tmp_path, home):
    cli("train toy -o out.vec --dim 2")
    old, limits = (tmp_path / "out.vec").read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))  # Real writes really fail.
    try:
        result = cli("train toy -o out.vec")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.exit_code == 1
    assert "not being stored" in result.stderr and "Cannot write out.vec" in result.stderr
    assert (tmp_path / "out.vec").read_bytes() == old
    assert not list(tmp_path.glob(".*"))
    assert {path.name for path in home.glob("results/.*")} <= {".total.json"}


def test_ctrl_c_damage_and_a_second_process_change_no_score(home, tmp_path, monkeypatch):
    line = "sweep sample --first 8k --dim 16 --pairs MEN"
    command = [sys.executable, "-m", "embedlab", *line.split(), "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with subprocess.Popen(
        command,
        **pipes,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as first:
        while len(list(home.glob("results/solve-*"))) < 2 and first.poll() is None:
            time.sleep(0.01)
        first.send_signal(signal.SIGINT)
        errors = first.communicate()[1]
    assert first.returncode == 130 and "resume" in errors and "Traceback" not in errors
    assert {path.name for path in home.glob("results/.*")} <= {".total.json"}
    for path in home.glob("results/count-*"):
        path.write_bytes(path.read_bytes()[:1000])

    with subprocess.Popen(command, **pipes) as second:
        resumed = answer(line)
        beside = json.loads(second.communicate()[0])
    monkeypatch.setenv("EMBEDLAB_HOME", str(tmp_path / "fresh"))
    assert resumed == beside == answer(line)
