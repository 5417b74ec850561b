"""A corpus as the methods section of a paper would describe it."""

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.lexicon.lexicon import as_token
from embedlab.wording import counted, listed_with_and

MOST_NAMED = 3

_TOKENIZERS = {
    "words": "split into words",
    "whitespace": "split at white space",
    "enwik": "reduced to the letters a to z, with digits spelled out",
}


def corpus_procedure(corpus: Corpus) -> str:
    tokenizer, documents = corpus.tokenizer, len(corpus.titles)
    stop_words = len(tokenizer.stop_words)
    removed = counted(stop_words, "stop word") if stop_words else "no stop words"
    return (
        f"The text was {_origin(corpus)}, in the language “{tokenizer.language}”, lower-cased and "
        f"{_TOKENIZERS[tokenizer.kind]}, with {removed} removed."
        f"{_cleaning(corpus)}{_lexicon(corpus)} "
        f"It has {len(corpus):,} tokens and "
        f"{len(corpus.words):,} types in {counted(documents, 'document')}, and "
        f"embedlab's SHA-256 checksum of its tokens is {corpus.digest}."
    )


def _cleaning(corpus: Corpus) -> str:
    kinds = [each.name for each in corpus.report.cleaned]
    return f" Beforehand, it was cleaned of {listed_with_and(kinds)}." if kinds else ""


def _lexicon(corpus: Corpus) -> str:
    lemmas = corpus.tokenizer.lexicon.lemma_of
    phrases = set(map(as_token, corpus.tokenizer.phrases)) - set(corpus.tokenizer.stop_words)
    sentences = ""
    if lemmas:
        sentences += f" A list of {len(lemmas):,} forms gave their lemmas."
    if phrases:
        sentences += f" Phrases joined into one token each: {len(phrases):,}."
    return sentences


def _origin(corpus: Corpus) -> str:
    files = corpus.report.files
    names = [f"{f.name} (column “{f.column}”)" if f.column else f.name for f in files[:MOST_NAMED]]
    more = f" and {len(files) - MOST_NAMED:,} more files" if len(files) > MOST_NAMED else ""
    whole = ", ".join(names) + more or "a collection of strings"
    return " of ".join(filter(None, [corpus.token_range, *reversed(corpus.selections), whole]))
