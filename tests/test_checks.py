"""A public function takes what is plainly meant, and refuses the rest with a message of its own."""

import inspect
from functools import cache

import numpy as np
import pytest

import embedlab
from embedlab import Dirichlet, EmbedlabError, InputError
from embedlab.analysis.arguments import as_tuned_names

SMALL = Dirichlet(dim=4)
HARBOUR = embedlab.read_corpus("toy:harbour")

WRONG_VALUES = [None, True, -1, 2.5, float("nan"), "?", ["a", "b"], [None], object()]

VALID = {
    "corpus": HARBOUR,
    "sources": "toy",
    "method": SMALL,
    "methods": [SMALL],
    "word": "net",
    "other": "fog",
    "first": "net",
    "second": "fog",
    "firsts": ["net"],
    "seconds": ["fog"],
    "words": ["net"],
    "by": "year",
    "field": "topic",
    "values": [0],
    "pairs": "RG-65",
    "resamples": 1,
    "path": "vectors.embedlab",
    "n": 50,
    "start": 0,
    "stop": 50,
    "position": 3,
}
"""A value that works, for each parameter that has no default or whose default takes long."""

QUICK_TEXT = dict.fromkeys(("course", "project", "report"), HARBOUR.first(12))
"""So few words that they are laid out without UMAP."""


@cache
def vectors():
    return embedlab.train(HARBOUR, SMALL)


def public_callables():
    for name in embedlab.__all__:
        found = getattr(embedlab, name)
        if inspect.isfunction(found) or name == "Store" or hasattr(found, "rules"):
            yield name
    for kind in (embedlab.Corpus, embedlab.Vectors):
        for name, member in vars(kind).items():
            if inspect.isfunction(member) and not name.startswith("_"):
                yield f"{kind.__name__}.{name}"


def find(name):
    owner, _, member = name.rpartition(".")
    return getattr({"": embedlab, "Corpus": HARBOUR, "Vectors": vectors()}[owner], member)


def call(function, given):
    """Call it with those of the values that it has parameters for."""
    arguments, keywords = [], {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name not in given:
            continue
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.POSITIONAL_ONLY):
            arguments.append(given[name])
        else:
            keywords[name] = given[name]
    return function(*arguments, **keywords)


@pytest.mark.parametrize("name", list(public_callables()))
def test_no_wrong_argument_gives_a_raw_error(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    vectors().save(VALID["path"])
    function = find(name)
    valid = VALID | {"corpus": QUICK_TEXT.get(name, HARBOUR)}
    if name in ("evaluate", "grow"):
        valid["vectors"] = vectors()
    if name == "read_pairs":
        valid["path"] = tmp_path / "pairs.csv"
        valid["path"].write_text("net,fog,1\nnet,crew,5\nfog,crew,2\n")
    raw = {}
    for parameter in inspect.signature(function).parameters:
        for value in WRONG_VALUES:
            try:
                call(function, valid | {parameter: value})
            except EmbedlabError:
                pass
            except Exception as error:
                raw.setdefault(parameter, f"{parameter}={value!r} gave {error!r}")
    assert not raw, "Check these with embedlab.checks:\n" + "\n".join(raw.values())


def test_a_number_may_be_written_as_text():
    assert vectors().neighbours("net", "3", min_count="5") == vectors().neighbours(
        "net", 3, min_count=5
    )
    assert Dirichlet(smoothing="1e-3", dim="20") == Dirichlet(smoothing=0.001, dim=20)
    assert len(embedlab.explain(HARBOUR, "net", "fog", SMALL, top=np.float32(2)).contexts) == 2


def test_a_store_may_be_given_as_its_folder(tmp_path):
    embedlab.train(HARBOUR, SMALL, store=str(tmp_path), progress=None)
    assert embedlab.Store(tmp_path).usage()[0] > 0
    assert embedlab.Store().usage()[0] == 0
    embedlab.train(HARBOUR, SMALL, store=True)
    assert embedlab.Store().usage()[0] > 0


def test_tune_may_be_true_or_false():
    assert (as_tuned_names(True), as_tuned_names(False)) == ("all", "lambda")
    with pytest.raises(InputError, match="too small"):  # As for tune="all".
        embedlab.suggest(HARBOUR, tune=True)


@pytest.mark.parametrize(
    ("wrong_call", "message"),
    [
        (lambda: embedlab.explain(HARBOUR, "net", "fog", top=-1), "`top` must be a whole number"),
        (lambda: vectors().neighbours("net", top=2.5), "`top` must be a whole number"),
        (lambda: vectors().neighbours("net", min_count="five"), "`min_count` .* not 'five'"),
        (lambda: embedlab.probe(HARBOUR, consecutive="no"), "`consecutive` must be True or False"),
        (lambda: embedlab.train(HARBOUR, progress=True), "`progress` must be a function"),
        (lambda: embedlab.train(HARBOUR, store=3), "`store` must be .* a folder"),
        (lambda: embedlab.sweep(HARBOUR, executor=4), "`executor` must be an executor"),
        (lambda: embedlab.sweep(HARBOUR, missing="drop"), "'zero' or 'skip', not 'drop'"),
        (lambda: embedlab.project(HARBOUR, words=[1]), "`words` must be a string or a list"),
        (lambda: HARBOUR.groups(["year", "topic"]), "one field"),
    ],
)
def test_a_refusal_names_the_argument_and_what_it_must_be(wrong_call, message):
    with pytest.raises(InputError, match=message):
        wrong_call()
