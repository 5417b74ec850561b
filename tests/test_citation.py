import ast
import json
import re
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

import embedlab
from embedlab import works
from embedlab.citation import Citation, citation
from embedlab.cli import main
from embedlab.evaluation.datasets.catalogue import analogy_sets, credited, pair_sets
from embedlab.message import Message, Work
from embedlab.methods import METHODS


def has_every_entry(cited):
    return cited.keys and cited.bibtex.count("\n}") == len(cited.keys)


@pytest.mark.parametrize("kind", METHODS.values())
def test_a_method_gives_every_setting_and_its_sources(kind):
    cited = citation(kind().procedure())
    assert has_every_entry(cited) and "seed" in cited.paragraph
    assert cited.paragraph.count(" = ") == len(kind.rules())


def test_every_test_set_has_its_entries():
    assert all(has_every_entry(Citation(credited(e.name))) for e in (*pair_sets(), *analogy_sets()))
    assert Citation(credited("MEN-mt")).keys == ["bruni2014", "jungmaier2020"]


def test_every_work_has_its_entry():
    for work in vars(works).values():
        if isinstance(work, Work):
            assert re.search(r"\d{4}", work.name)[0] in Citation(Message(work)).bibtex, work


def test_a_name_that_only_looks_like_a_work_is_not_cited(tmp_path):
    path = tmp_path / "Hill et al. 2015.txt"
    path.write_text("a b c d e f a c e b d f")
    vectors = embedlab.train(path, embedlab.Dirichlet(dim=2))
    vectors.save(tmp_path / "v.embedlab")
    for cited in (vectors.cite(), embedlab.load(tmp_path / "v.embedlab").cite()):
        assert "Hill et al. 2015" in cited.paragraph and cited.keys == ["jungmaier2020"]


def test_no_methods_paragraph_names_a_work_in_plain_text():
    """Such a work would have no BibTeX. Name it in works.py, and make it a part of a `Message`."""
    for path in Path(embedlab.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "procedure(" not in source:
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef) and node.name.endswith("procedure"):
                assert not re.search(r"[\w.] (19|20)\d\d[ab]?[),;]", ast.unparse(node)), path


@pytest.mark.parametrize("kind", METHODS.values())
def test_files_of_earlier_releases_keep_their_references(kind, tmp_path):
    """They hold the paragraph as plain text, with no list of its works."""
    vectors = embedlab.Vectors(["a"], [[1]]).made_by(kind().procedure())
    vectors.save(tmp_path / "new.embedlab")
    with (
        zipfile.ZipFile(tmp_path / "new.embedlab") as new,
        zipfile.ZipFile(tmp_path / "old.embedlab", "w") as old,
    ):
        for name in new.namelist():
            old.writestr(name, new.read(name).replace(b'"works"', b'"unread"'))
    assert embedlab.load(tmp_path / "new.embedlab").cite().keys == vectors.cite().keys
    # `blend` may come to cite works that no earlier release did.
    if kind is not embedlab.Blend:
        assert embedlab.load(tmp_path / "old.embedlab").cite().keys == vectors.cite().keys


def test_a_method_that_does_not_repeat_says_so():
    assert "does not repeat exactly" in embedlab.Sgns().randomness
    assert "training repeats exactly" in embedlab.Sgns(threads="one").randomness


def test_it_names_the_text_its_slice_and_its_checksum(wiki):
    part = wiki.range(1000, 9000).last(5000)
    paragraph = (
        embedlab.train(part, embedlab.Dirichlet(dim=8, smoothing=0.00123456)).cite().paragraph
    )
    for said in ("tokens 4,001 to 9,000 of", part.digest, embedlab.__version__, "λ = 0.00123456."):
        assert said in paragraph


def test_twins_that_share_stored_results_keep_their_own_names(tmp_path):
    store, method = embedlab.Store(), embedlab.Dirichlet(dim=2)
    for name in ("secret.txt", "public.txt"):
        (tmp_path / name).write_text("a b c d e f a c e b d f")
        paragraph = embedlab.train(tmp_path / name, method, store=store).cite().paragraph
    assert "public.txt" in paragraph and "secret" not in paragraph


def test_saved_vectors_remember_how_they_were_made(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    vectors = embedlab.train("toy", embedlab.Dirichlet(dim=8))
    trained = CliRunner().invoke(main, "train toy --dim 8 -o v.embedlab --cite")
    assert str(vectors.cite()) in trained.stdout
    scored = CliRunner().invoke(main, "evaluate v.embedlab --pairs MEN --json --cite")
    assert json.loads(scored.stdout)["sets"]
    assert vectors.cite().paragraph in scored.stderr and "@article{bruni2014," in scored.stderr
    vectors.save("v.vec")
    assert "made elsewhere" in embedlab.evaluate("v.vec", "MEN").cite().paragraph
