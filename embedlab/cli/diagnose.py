"""`embedlab diagnose`"""

import click

from embedlab.analysis.rare_words.diagnosis import Diagnosis
from embedlab.api.rare_words import diagnose
from embedlab.cli import options
from embedlab.cli.output import notify, print_frame, print_json
from embedlab.cli.work import open_text, running
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("diagnose", cls=options.CorpusCommand)
@options.corpus
@options.method
@options.as_json
@options.cite
def command(source: Source, part: Slice, method: Method, as_json: bool) -> Diagnosis:
    """Show how much rare words distort the vectors.

    The first table shows how pointwise mutual information (PMI) favours rare words. The second
    lists the dimensions of the vectors that are spent on only a few words.
    """
    selection = open_text(source, part)
    with running() as how:
        diagnosis = diagnose(selection, method, **how)
    if as_json:
        notify(*diagnosis.notices)  # Without --json, the sentence begins with them.
        print_json(diagnosis.to_json())
        return diagnosis
    for frame in diagnosis.values():
        print_frame(frame)
    click.echo(diagnosis.sentence)
    return diagnosis
