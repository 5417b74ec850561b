"""What programs may rely on. A line here may gain items, but none may ever lose or change one."""

import inspect

import click
import pytest

import embedlab
from embedlab.cli import COMMANDS, main

READING = "language encoding column documents tokenizer stop_words"
RUNNING = "store progress"
SHARED = "window dim min_count"
SVD = f"{SHARED} shift power window_weight subsample"

NAMES = {
    "read_corpus": f"sources {READING} stop_after progress lemmas phrases header_rows format "
    "fields name_fields duplicates clean",
    "read_pairs": "path encoding header_rows",
    "load": "path progress",
    "train": f"corpus method {RUNNING}",
    "evaluate": "vectors pairs missing",
    "sweep": "corpus method setting values pairs missing store executor progress measure",
    "compare": "corpus methods sizes pairs missing protocol analogies store executor progress "
    "planted vectors untuned",
    "suggest": f"corpus method {RUNNING} tune",
    "probe": f"corpus method seed consecutive {RUNNING}",
    "concordance": "corpus word near reach width sort progress",
    "entries": "corpus method words seen sample decisions top examples related_seen sentences "
    + RUNNING,
    "grow": "vectors words rejected top min_count max_count hide_alike",
    "thesaurus": f"corpus method headword_count top resamples {RUNNING}",
    "contrast": f"corpus method by groups unit words {RUNNING} hide_common",
    "report": f"corpus method words lines pairs missing {RUNNING}",
    "course": f"corpus pairs {RUNNING}",
    "count": f"corpus window min_count {RUNNING}",
    "explain": f"corpus word other method top {RUNNING}",
    "diagnose": f"corpus method {RUNNING}",
    "project": f"corpus method words {RUNNING}",
    "Store": "folder gigabytes",
    "Dirichlet": f"{SVD} smoothing",
    "Ppmi": SVD,
    "Cds": f"{SVD} alpha",
    "Discount": SVD,
    "Subword": f"{SVD} smoothing spelling_weight",
    "Blend": f"{SVD} smoothing spelling_weight context_weight",
    "Pu": f"{SHARED} penalty passes rho cutoff window_weight subsample",
    "Glove": f"{SHARED} penalty passes cutoff",
    "Sgns": f"{SHARED} epochs negative rate subsample alpha threads",
    "FastText": f"{SHARED} epochs negative rate subsample alpha threads shortest longest",
}
TYPES = {
    "Corpus": "words frequencies notices report tokens text context first last range to_frame "
    "where groups",
    "Vectors": "words matrix settings notices cosine neighbours save to_gensim to_frame sources "
    "cite",
    "EmbedlabError": "args",
    "InputError": "args",
}

CORPUS = "corpus --first --last --range --language --encoding --column --documents --tokenizer"
CORPUS += " --stop-words --where --lemmas --phrases --format --header-rows"
CORPUS += " --fields --name-fields --duplicates --no-clean"
METHOD = "--method --lambda --window --dim --min-count --set"
FLAGS = {
    "app": "--port --host --data-dir --shared",
    "stats": f"{CORPUS} --top --json",
    "train": f"{CORPUS} {METHOD} -o --output --projector --counts --ppmi --json",
    "evaluate": "path --pairs --missing --language --analogies --json",
    "neighbours": "path word --top --json --min-count --max-count --sentence --not --hide-alike",
    "concordance": f"{CORPUS} --word --near --reach --width --sort -o --output --json",
    "entries": f"{CORPUS} {METHOD} --word --words --seen --sample --decisions --top --examples "
    "--related-seen --sentence -o --output --json",
    "explain": f"{CORPUS} {METHOD} word other --top --json",
    "sweep": f"{CORPUS} {METHOD} --values --setting --pairs --missing --scheduler --json --measure",
    "suggest": f"{CORPUS} {METHOD} --json --tune",
    "thesaurus": f"{CORPUS} {METHOD} -o --output --headword-count --top --resamples --json",
    "report": f"{CORPUS} {METHOD} -o --output --word --lines --pairs --missing --json",
    "course": f"{CORPUS} -o --output --pairs --json",
    "contrast": f"{CORPUS} {METHOD} --by --groups --unit --word --top --json --hide-common",
    "probe": f"{CORPUS} {METHOD} --seed --consecutive --json",
    "compare": f"{CORPUS} {METHOD} --sizes --protocol --pairs --missing --analogies "
    "--vectors -o --report --scheduler --json --planted --no-planted",
    "diagnose": f"{CORPUS} {METHOD} --json",
    "map": f"{CORPUS} {METHOD} --word --json",
    "cache": "--json",
    "cache clear": "",
    "cache fill": f"{CORPUS} --maps --no-maps",
}
NOT_CITING = ("app", "stats", "course", "cache", "cache clear", "cache fill")


def test_nothing_is_public_by_accident():
    assert set(embedlab.__all__) == {*NAMES, *TYPES}
    assert set(COMMANDS) == {line.split()[0] for line in FLAGS}


@pytest.mark.parametrize("name", NAMES)
def test_parameters(name):
    assert list(inspect.signature(getattr(embedlab, name)).parameters) == NAMES[name].split()


@pytest.mark.parametrize("name", TYPES)
def test_attributes(name):
    kind = getattr(embedlab, name)
    assert set(TYPES[name].split()) <= {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}


@pytest.mark.parametrize("line", FLAGS)
def test_flags(line):
    command = main
    for name in line.split():
        command = command.get_command(click.Context(command), name)
    found = {flag for option in command.params for flag in option.opts + option.secondary_opts}
    assert found == set(FLAGS[line].split()) | (set() if line in NOT_CITING else {"--cite"})
