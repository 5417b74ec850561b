import embedlab
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.pipeline import Selection, VectorFile, import_task
from embedlab.tasks.plan import run_plan
from embedlab.tasks.runner import run

METHOD = embedlab.Dirichlet(dim=8)


def test_a_map_by_pca_does_not_cite_umap():
    plan = MapPlan(Selection.of(embedlab.read_corpus("toy")), METHOD, technique="PCA")
    layout = run_plan(plan)
    assert layout.technique == "PCA" and "UMAP" not in layout.cite().paragraph


def test_imported_vectors_are_mapped_on_the_words_that_both_have(tmp_path):
    toy, path = embedlab.read_corpus("toy"), tmp_path / "theirs.vec"
    theirs = embedlab.train(toy, embedlab.Ppmi(dim=4, min_count=5))
    theirs.save(path)
    imported = import_task(VectorFile(str(path), "digest"))
    baseline, own = run(MapPlan(Selection.of(toy), METHOD, (), "PCA", imported).tasks)
    assert baseline.words == own.words == tuple(theirs)
    assert (baseline.nearest != own.nearest).any()
