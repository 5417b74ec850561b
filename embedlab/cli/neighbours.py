"""`embedlab neighbours`"""

from itertools import islice

import click

from embedlab.analysis.neighbours.lists import MOST_COMPARED, Filter
from embedlab.analysis.neighbours.lookup import look_up, why_no_vector
from embedlab.analysis.neighbours.word_set import WordSet, grow_set
from embedlab.cli import options
from embedlab.cli.output import notify, print_json, print_table, progress_bar
from embedlab.errors import InputError, UnknownWord
from embedlab.vectors.neighbours import TRUSTED_COUNT, Neighbour, Neighbours
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors, load


@click.command("neighbours")
@click.argument("path", metavar="VECTORS")
@click.argument("word", metavar="WORD...", nargs=-1, required=True)
@click.option(
    "--not",
    "rejected",
    metavar="WORD",
    multiple=True,
    help="A word that does not belong to the set. Words near it are ranked lower; repeatable.",
)
@options.top(10, "How many neighbours to list.")
@click.option(
    "--min-count",
    type=click.IntRange(min=1),
    default=1,
    help="List only words seen at least this often.",
)
@click.option(
    "--max-count", type=click.IntRange(min=1), help="List only words seen at most this often."
)
@click.option("--hide-alike", is_flag=True, help="Leave out words that are spelled like WORD.")
@click.option(
    "--sentence",
    "sentences",
    metavar="TEXT",
    multiple=True,
    help="A sentence that uses WORD. Its meaning is taken from there, so the corpus need not have "
    "it; repeatable.",
)
@options.as_json
@options.cite
def command(
    path: str,
    word: tuple[str, ...],
    rejected: tuple[str, ...],
    top: int,
    min_count: int,
    max_count: int | None,
    hide_alike: bool,
    sentences: tuple[str, ...],
    as_json: bool,
) -> Vectors | WordSet:
    """List the words nearest to a word.

    VECTORS is a file that `train` wrote, or one in word2vec's or GloVe's format. Give several
    words, such as tea coffee milk, to find more words of their kind.
    """
    with progress_bar() as progress:
        vectors = load(path, progress)
    allowed = Filter(min_count, max_count, hide_alike)
    is_several = len(word) > 1 or (len(word[0].split()) > 1 and vectors.row(word[0]) is None)
    if not (is_several or rejected):
        _show(_of_one_word(vectors, word[0], top, allowed, sentences), as_json)
        return vectors
    if sentences:
        raise InputError("--sentence describes one word. Give only that word, and no --not.")
    found = grow_set(vectors, word, rejected, top, allowed)
    notify(*found.notices)
    candidates = Neighbours(Neighbour.of(c.word, c.cosine, c.count) for c in found.candidates)
    _warn(candidates)
    if as_json:
        print_json(found.to_json())
    elif found.rejected:
        rows = [(c.word, c.score, c.cosine, c.count) for c in found.candidates]
        print_table(["Word", "Score", "Cosine", "Count"], rows)
    else:
        _show(candidates, as_json=False)
    return found


def _of_one_word(
    vectors: Vectors, word: str, top: int, allowed: Filter, sentences: tuple[str, ...]
) -> Neighbours:
    lookup = look_up(vectors, word)
    if lookup.row is not None:
        notify(*filter(None, [lookup.note]))
    elif not sentences and vectors.is_spelled(word):
        notify(f"{lookup.note} Its vector comes from its spelling alone.")
    elif not sentences:
        raise UnknownWord(why_no_vector(vectors, lookup))
    wanted = top + MOST_COMPARED if allowed.hide_alike else top
    nearest = vectors.neighbours(
        word, wanted, min_count=allowed.least, max_count=allowed.most, sentences=sentences or None
    )
    if not allowed.hide_alike:
        return nearest
    unlike = (each for each in nearest if not looks_alike(lookup.word, each.word))
    return Neighbours(islice(unlike, top))


def _warn(neighbours: Neighbours) -> None:
    if not neighbours:
        notify("No word is left to list. Try a lower --min-count or a higher --max-count.")
    notify(*filter(None, [neighbours.warning(f"--min-count {TRUSTED_COUNT}")]))


def _show(neighbours: Neighbours, as_json: bool) -> None:
    _warn(neighbours)
    if as_json:
        print_json({"neighbours": [each._asdict() | {"count": each.count} for each in neighbours]})
    else:
        print_table(["Word", "Cosine", "Count"], [(*each, each.count) for each in neighbours])
