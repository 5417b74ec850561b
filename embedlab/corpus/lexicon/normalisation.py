"""From a corpus of forms to one of lemmas and phrases.

This does to word ids what `Tokenizer.spans` does to text, which is how lines still find their
source. Stop words go last, so that “house of commons” is a phrase even if “of” is one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from embedlab.corpus.corpus import Corpus, renumber
from embedlab.corpus.lexicon.lemmas import LemmaList
from embedlab.corpus.lexicon.lexicon import as_token
from embedlab.corpus.lexicon.phrases import AUTO, collocations, find_phrases, spelt_by
from embedlab.corpus.text import SourceText
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.wording import listed_in_quotes


@dataclass(frozen=True)
class Normalisation:
    lemmas: LemmaList | None = None
    phrases: str | tuple[str, ...] = ()
    """`AUTO`, or a list."""
    stop_phrases: tuple[str, ...] = ()
    """The stop words that are several tokens. Each is joined as a phrase is, and then left out."""

    def __bool__(self) -> bool:
        return bool(self.lemmas or self.phrases or self.stop_phrases)

    def apply(self, forms: Corpus, breaks: np.ndarray, stop_words: Sequence[str]) -> Corpus:
        """`forms` still has its stop words, and no phrase goes on at a token in `breaks`."""
        tokenizer, notices = forms.tokenizer, list(forms.notices)
        if self.lemmas:
            lemmas, known, remarks = self.lemmas.spelt_by(forms.tokenizer)
            tokenizer = replace(tokenizer, lemmas=lemmas)
            notices += [_coverage(forms, tokenizer, known, self.lemmas.name), *remarks]
        words: dict[str, int] = {}
        lemma = tokenizer.lexicon.lemma
        as_lemma = [words.setdefault(lemma(form), len(words)) for form in forms.words]
        ids = np.array(as_lemma, np.int32)[forms.ids]

        if self.phrases == AUTO:
            unwanted = set(map(tokenizer.normalise, stop_words))
            phrases = collocations(ids, list(words), breaks, tokenizer.language, unwanted)
        else:
            phrases = spelt_by(forms.tokenizer, self.phrases)
        stop_phrases = {" ".join(tokenizer.split_entry(entry)) for entry in self.stop_phrases}
        several = tuple(sorted(phrase for phrase in {*phrases, *stop_phrases} if " " in phrase))
        tokenizer = replace(tokenizer, phrases=several, stop_words=tuple(stop_words))
        named = [
            (tuple(words[word] for word in phrase), words.setdefault(name, len(words)))
            for phrase, name in tokenizer.lexicon.phrases.names.items()
            if all(word in words for word in phrase)
        ]
        begins = np.ones(len(ids) + 1, bool)
        for start, stop, name in list(find_phrases(ids, breaks, named)):
            ids[start], begins[start + 1 : stop] = name, False

        stopped = [words[word] for word in tokenizer.stop_words if word in words]
        kept = begins[:-1] & np.isin(ids, stopped, invert=True)
        if not kept.any():
            raise InputError("The text holds only stop words. Use a shorter list of them.")
        corpus = _shortened(replace(forms, tokenizer=tokenizer), ids, list(words), begins, kept)
        if self.phrases:
            notices.append(_joined(corpus, () if self.phrases == AUTO else phrases))
        if spaced := [entry for entry in self.stop_phrases if " " in entry.strip()]:
            notices.append(
                "Stop words with a space in them are left out only where they stand together: "
                f"{listed_in_quotes(spaced, 3)}."
            )
        return replace(corpus, notices=tuple(notices))


def joined_phrases(corpus: Corpus) -> list[tuple[str, int]]:
    """Each phrase that is in the text, with its count, from the most frequent down."""
    names = set(map(as_token, corpus.tokenizer.phrases))
    counted = zip(corpus.words, corpus.frequencies.tolist(), strict=True)
    return [(word, count) for word, count in counted if word in names] if names else []


def _shortened(
    corpus: Corpus, ids: np.ndarray, words: list[str], begins: np.ndarray, kept: np.ndarray
) -> Corpus:
    """Only the tokens that are `kept`. The source is indexed only where a new token `begins`."""
    before = np.append(0, kept.cumsum())
    source, borders = corpus.source, before[corpus.borders]
    filled = np.diff(borders) > 0
    edges = np.append(filled, True)
    starts = source.offsets[source.positions.searchsorted(corpus.borders[edges])]
    entries = begins[source.positions]
    source = SourceText(source.data, before[source.positions[entries]], source.offsets[entries])
    ids = ids[kept]
    used, frequencies = renumber(ids, words)
    return replace(
        corpus,
        ids=ids,
        words=used,
        frequencies=frequencies,
        borders=borders[edges],
        titles=tuple(compress(corpus.titles, filled.tolist())),
        source=source.with_borders(borders[edges], starts),
        fields=tuple(field.of(filled) for field in corpus.fields),
    )


def _coverage(forms: Corpus, tokenizer: Tokenizer, known: set[str], name: str) -> str:
    covered = np.array([form in known for form in forms.words])
    lemmas = set(map(tokenizer.lexicon.lemma, forms.words))
    return (
        f"{name} covers {forms.frequencies[covered].sum() / len(forms):.0%} of the tokens and "
        f"{covered.mean():.0%} of the types. With lemmas, {len(forms.words):,} types become "
        f"{len(lemmas):,}."
    )


def _joined(corpus: Corpus, asked: Sequence[str]) -> str:
    found = dict(joined_phrases(corpus))
    absent = [each for each in asked if corpus.tokenizer.normalise(each) not in found]
    examples = f", such as {listed_in_quotes([*found][:3])}" if found else ""
    notice = f"Phrases joined: {len(found):,}{examples}."
    if absent:
        notice += f" These phrases are not in the text: {listed_in_quotes(absent, 3)}."
    return notice
