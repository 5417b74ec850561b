"""Reading a corpus from files."""

from os import PathLike
from pathlib import Path

from embedlab.corpus.builder import Builder
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.decoding import decode
from embedlab.corpus.report import Report
from embedlab.corpus.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.progress import silent


def _build(texts, language, documents, tokenizer, stop_words=(), stop_after=None):
    builder = Builder(Tokenizer(tokenizer, language or "en", tuple(stop_words)), stop_after)
    for name, text in texts:
        for part in text.split({"line": "\n", "paragraph": "\n\n"}.get(documents, "\0")):
            builder.add(part, name, lambda done: None)
    if not builder.flush():
        raise InputError("The corpus holds no words. Choose a file with text.")
    return builder.finish(Report(), [])


def read_corpus(
    *sources: str | PathLike,
    language=None,
    encoding=None,
    column=None,
    documents=None,
    tokenizer="words",
    stop_words=(),
    stop_after=None,
    progress=silent,
) -> Corpus:
    texts = ((Path(s).name, decode(Path(s).read_bytes(), str(s), encoding)[0]) for s in sources)
    return _build(texts, language, documents, tokenizer, stop_words, stop_after)


def corpus_from_text(
    text: str, *, language="en", documents=None, tokenizer="words", stop_words=()
) -> Corpus:
    return _build([("text", text)], language, documents, tokenizer, stop_words)
