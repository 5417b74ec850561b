"""`embedlab diagnose`"""

import click

from embedlab.analysis.diagnosis import diagnosing
from embedlab.cli import options
from embedlab.cli.output import print_frames
from embedlab.cli.work import announce, compute, open_text
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.methods.base import Method


@click.command("diagnose")
@options.corpus
@options.method
@options.as_json
def command(source: Source, part: Slice, method: Method, as_json: bool) -> None:
    """Show what PMI does to rare words, and the dimensions spent on a few of them."""
    text, corpus = open_text(source, part)
    announce(corpus, method)
    tasks = diagnosing(text, method)
    results = compute(list(tasks.values()))
    print_frames({name: r.to_frame() for name, r in zip(tasks, results, strict=True)}, as_json)
