"""Word vectors, whichever method or file they came from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from html import escape
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from embedlab.checks import FileName, as_path, as_progress, as_string, as_strings, as_whole_number
from embedlab.errors import InputError, UnknownWord
from embedlab.progress import Progress
from embedlab.vectors import formats
from embedlab.vectors.data import SOURCES, VectorData, row_dots
from embedlab.vectors.neighbours import Neighbour, Neighbours
from embedlab.vectors.sentences import cosines_by_part, vector_in_sentences
from embedlab.vectors.vocabulary import ABSENT, Vocabulary, vocabulary_of
from embedlab.wording import listed

if TYPE_CHECKING:
    import pandas as pd
    from gensim.models import KeyedVectors

_PAIRS_AT_ONCE = 1024

Query: TypeAlias = str | np.ndarray | Sequence[float]
"""A word, or a vector such as `vectors["king"] - vectors["man"]`."""


@dataclass(frozen=True, eq=False, repr=False)
class Vectors(VectorData):
    """A vector for each word, as `train` and `load` give them.

    `vectors[word]` is a word's vector, `word in vectors` says whether it has one, and a loop gives
    the words that have one. A query is normalised as the corpus was, so "Bread" finds "bread".
    Imported vectors have no tokenizer: there a query is tried as typed, then lower-cased, and then
    as the default tokenizer would spell it.

    Parameters
    ----------
    words : sequence of str
        The vocabulary.
    matrix : array of shape (words, dimensions)
        Row i is the vector of `words[i]`, in float32. A row of zeros marks a word with no usable
        contexts, which has no vector and is nobody's neighbour.
    frequencies : array of shape (words,), optional
        How often each word was seen.

    Attributes
    ----------
    dim : int
        The length of a vector.
    settings : dict
        The name of the method and all of its settings.
    notices : tuple of str
        What you should know about the text or the training.
    tokenizer : Tokenizer or None
        How the corpus was cut into words.
    ngrams : Ngrams or None
        Vectors of character n-grams, which give an unseen word a vector from its spelling.
    contexts : Contexts or None
        Vectors of words as contexts, which give an unseen word a vector from sentences.
    adjacent : Adjacent or None
        The same for the words directly beside a word.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> vectors["Bread"].shape
    (20,)
    >>> "zebra" in vectors
    False
    >>> embedlab.Vectors(["up", "down"], [[0, 1], [0, -1]]).cosine("up", "down")
    -1.0
    """

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dim} dimensions>"

    def _repr_html_(self) -> str:
        about = f"{len(self):,} words, {self.dim} dimensions"
        if "method" in self.settings:
            about += f", made by {self.settings['method']}"
        words = ", ".join(islice(self, 10))
        if self.usable.sum() > 10:
            words += ", …"
        lines = "<br>".join(map(escape, (about, words, *self.notices[:5])))
        return f"<p><b>Vectors</b>: {lines}</p>"

    def __iter__(self) -> Iterator[str]:
        """The words that have a vector."""
        return (self.words[row] for row in np.flatnonzero(self.usable).tolist())

    def __contains__(self, word: object) -> bool:
        """Whether `vectors[word]` gives a vector."""
        return isinstance(word, str) and bool(self.stack([word]).any())

    def __getitem__(self, word: str) -> np.ndarray:
        if not isinstance(word, str):
            raise InputError(
                f'A word must be a string, not {type(word).__name__}. Write vectors["river"] or '
                'vectors.cosine("river", "lake"). For a row by its number, write vectors.matrix[3].'
            )
        vector = self.stack([word])[0]
        if not vector.any():
            raise UnknownWord(self._why_no_vector(word))
        return vector

    @property
    def seen(self) -> np.ndarray:
        """How often each word was seen: `frequencies`, or an `InputError` if that is unknown."""
        if self.frequencies is None:
            raise InputError("These vectors do not say how often each word was seen.")
        return self.frequencies

    @property
    def language(self) -> str:
        """The corpus's language. Imported vectors do not say, and count as English."""
        return self.tokenizer.language if self.tokenizer else "en"

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return vocabulary_of(self.words, self.tokenizer)

    def row(self, word: str) -> int | None:
        """Find a word in `words` and `matrix`.

        Parameters
        ----------
        word : str
            The word, which is normalised as the corpus was.

        Returns
        -------
        int or None
            Its row, even if that holds only zeros. None if it is not in the vocabulary.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.row("The"), vectors.row("zebra")
        (0, None)
        """
        row = self._vocabulary.row(as_string("word", word))
        return None if row == ABSENT else row

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """Find many words in `words` and `matrix`.

        Parameters
        ----------
        words : sequence of str
            The words, which are normalised as the corpus was.

        Returns
        -------
        numpy.ndarray
            The row of each word, and -1 for one that is not in the vocabulary.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.rows(["the", "zebra"]).tolist()
        [0, -1]
        """
        return self._vocabulary.rows(as_strings("words", words))

    def stack(self, words: Sequence[str]) -> np.ndarray:
        """Gather the vectors of some words in a new matrix.

        Parameters
        ----------
        words : sequence of str
            The words, known or not.

        Returns
        -------
        numpy.ndarray of shape (words, dimensions)
            A row for each word, with zeros for one that has no vector.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.stack(["tea", "zebra"]).any(axis=1).tolist()
        [True, False]
        """
        words = as_strings("words", words)
        rows = self._vocabulary.rows(words)
        known = rows != ABSENT
        stacked = np.zeros((len(rows), self.dim), dtype=np.float32)
        stacked[known] = self.matrix[rows[known]]
        if self.ngrams is not None:
            for position in np.flatnonzero(~known).tolist():
                spelled = self.ngrams.vector(self._vocabulary.normalise(words[position]))
                if spelled is not None:
                    stacked[position, : len(spelled)] = spelled
        return stacked

    def is_spelled(self, word: str) -> bool:
        """Tell whether a word gets its vector from its spelling alone.

        Parameters
        ----------
        word : str
            Any word.

        Returns
        -------
        bool
            True if it is not in the vocabulary, but some of its character n-grams are known.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Subword(dim=20))
        >>> vectors.is_spelled("baker"), vectors.is_spelled("bakery")
        (False, True)
        """
        return self.row(word) is None and word in self

    def sources(self, word: str) -> dict[str, float]:
        """Tell how much of a word's vector came from its counts, its contexts and its spelling.

        Parameters
        ----------
        word : str
            A word that has a vector.

        Returns
        -------
        dict of str to float
            The share of each source. They add up to 1. The dictionary is empty unless the method
            mixes sources and records them, as `Blend` does.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Blend(dim=20))
        >>> vectors.sources("bakery")["spelling"]
        1.0
        """
        row = self.row(word)
        if word not in self:
            raise UnknownWord(self._why_no_vector(word))
        if row is None:
            return {source: float(source == "spelling") for source in SOURCES}
        if self.source_weights is None or not self.source_weights[row].any():
            return {}
        weights = self.source_weights[row].astype(float)
        return dict(zip(SOURCES, (weights / weights.sum()).tolist(), strict=True))

    def cosine(self, first: str, second: str) -> float:
        """Measure how alike two words are.

        Parameters
        ----------
        first, second : str
            Two words that have vectors.

        Returns
        -------
        float
            The cosine of the angle between their vectors, from -1 to 1.

        Raises
        ------
        KeyError
            If either word has no vector. The message says why.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.cosine("tea", "coffee") > vectors.cosine("tea", "horse")
        True
        """
        left, right = self[first][np.newaxis], self[second][np.newaxis]
        return float(_cosines(left, right)[0])

    def cosines(self, firsts: Sequence[str], seconds: Sequence[str]) -> np.ndarray:
        """Measure many pairs of words at once.

        Parameters
        ----------
        firsts, seconds : sequence of str
            The first and the second word of each pair.

        Returns
        -------
        numpy.ndarray
            The cosine of each pair, and NaN where either word has no vector.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.cosines(["tea", "tea"], ["tea", "zebra"]).round(2).tolist()
        [1.0, nan]
        """
        firsts, seconds = as_strings("firsts", firsts), as_strings("seconds", seconds)
        if len(firsts) != len(seconds):
            raise InputError(
                f"{len(firsts):,} words cannot be paired with {len(seconds):,}. Give two lists of "
                "the same length."
            )
        cosines = np.empty(len(firsts))
        for start in range(0, len(firsts), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            cosines[part] = _cosines(self.stack(firsts[part]), self.stack(seconds[part]))
        return cosines

    def similarities(self, word: Query, sentences: Iterable[str] | None = None) -> np.ndarray:
        """Compare a word or a vector with the whole vocabulary.

        Parameters
        ----------
        word : str or array
            A word, or a vector of `dim` numbers.
        sentences : iterable of str, optional
            Sentences that contain the word, as for `neighbours`.

        Returns
        -------
        numpy.ndarray
            The cosine with each of `words`. It is -inf for the word itself and for words that
            have no vector, so that they sort last.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.words[vectors.similarities("tea").argmax()]
        'coffee'
        """
        vector = self._query_vector(word, sentences)
        if sentences is not None and self.contexts is not None and self.adjacent is None:
            cosines = cosines_by_part(self, vector)
        else:
            direction = (vector / np.linalg.norm(vector)).astype(np.float32)
            # Unlike BLAS, einsum rounds every row alike, so that equal vectors tie exactly.
            dots = np.einsum("ij,j->i", self.matrix, direction)
            cosines = np.clip(dots / np.where(self.usable, self.norms, 1), -1, 1)
        cosines[~self.usable] = -np.inf
        own_row = self.row(word) if isinstance(word, str) else None
        if own_row is not None:
            cosines[own_row] = -np.inf
        return cosines

    def neighbours(
        self,
        word: Query,
        top: int = 10,
        *,
        min_count: int = 1,
        max_count: int | None = None,
        sentences: Iterable[str] | None = None,
    ) -> Neighbours:
        """List the words that are nearest to a word or to a vector.

        Parameters
        ----------
        word : str or array
            A word, or a vector such as `vectors["king"] - vectors["man"] + vectors["woman"]`.
        top : int, default 10
            How many words to list.
        min_count, max_count : int, optional
            List only words that were seen at least, and at most, this often. Words seen once or
            twice are often near by chance, and `min_count=5` leaves them out.
        sentences : iterable of str, optional
            Sentences that contain the word. It is then taken as it is used in them, and need not
            be in the corpus.

        Returns
        -------
        Neighbours
            A list of `(word, cosine)` pairs, nearest first. Each also has a `count`.

        Raises
        ------
        KeyError
            If the word has no vector. The message says why, and names near spellings.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> nearest = vectors.neighbours("tea", top=3)[0]
        >>> nearest.word, nearest.count
        ('coffee', 3)
        >>> len(vectors.neighbours("cocoa", top=3, sentences=["The old men drink hot cocoa."]))
        3
        """
        top = as_whole_number("top", top)
        cosines = self.similarities(word, sentences)
        cosines[~self._seen_between(min_count, max_count)] = -np.inf
        nearest = Neighbours()
        for row in top_rows(cosines, top):
            count = None if self.frequencies is None else int(self.frequencies[row])
            nearest.append(Neighbour.of(self.words[row], float(cosines[row]), count))
        return nearest

    def _seen_between(self, min_count: int, max_count: int | None) -> np.ndarray:
        """For each row, whether its word passes the frequency filter of `neighbours`."""
        fewest = as_whole_number("min_count", min_count, low=0)
        most = np.inf
        if max_count is not None and max_count != np.inf:
            most = as_whole_number("max_count", max_count, low=0)
        if fewest <= 1 and most == np.inf:
            return np.ones(len(self), bool)
        if self.frequencies is None:
            raise InputError(
                "These vectors do not say how often each word was seen. "
                "Search without a minimum or maximum count, or use an .embedlab file, which keeps "
                "the counts."
            )
        return (fewest <= self.frequencies) & (self.frequencies <= most)

    def near_spellings(self, word: str, top: int = 5) -> list[str]:
        """List the words that someone may have meant to type.

        Parameters
        ----------
        word : str
            The word as it was typed.
        top : int, default 5
            The most words to list.

        Returns
        -------
        list of str
            Other words that have a vector and are one or two typing errors away. The nearest come
            first, and among those the most frequent.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.near_spellings("braed", top=1)
        ['bread']
        """
        word, top = as_string("word", word), as_whole_number("top", top)
        rows, distances = self._vocabulary.spellings.near(self._vocabulary.normalise(word))
        # A file with no counts usually lists its words from the most frequent down.
        rarity = rows if self.frequencies is None else -self.frequencies[rows].astype(np.float64)
        rows = rows[np.lexsort((rarity, distances))]
        rows = rows[self.usable[rows] & (rows != self._vocabulary.row(word))]
        return [self.words[row] for row in rows[:top]]

    def _query_vector(self, query: Query, sentences: Iterable[str] | None) -> np.ndarray:
        """The vector to search with, in float64."""
        if isinstance(query, str):
            if sentences is None:
                return self[query].astype(np.float64)
            return vector_in_sentences(self, query, sentences).astype(np.float64)
        if sentences is not None:
            raise InputError('With sentences, give a word: neighbours("wug", sentences=["A wug"]).')
        vector = np.empty(0)
        with suppress(TypeError, ValueError):
            vector = np.asarray(query, np.float64)
        if vector.shape != (self.dim,):
            raise InputError(
                f'Give a word, or a vector of {self.dim} numbers: vectors.neighbours("river") '
                'or vectors.neighbours(vectors["river"] + vectors["sea"]).'
            )
        if not (np.isfinite(vector).all() and vector.any()):
            raise InputError("A vector of zeros, or with NaN or infinity, has no neighbours.")
        return vector

    def _why_no_vector(self, word: str) -> str:
        if self.row(word) is not None:
            return (
                f"“{word}” is in the vocabulary but has no usable contexts, so it has no vector. "
                "Use more text that contains it."
            )
        if self.tokenizer and self.tokenizer.normalise(word) in self.tokenizer.stop_words:
            return f"“{word}” has no vector because it is a stop word. Take it off that list."
        cause = f"“{word}” is not in the vocabulary"
        if self.ngrams is not None:
            cause += ", and none of its character n-grams is known"
        fewest = self.settings.get("min_count")
        if isinstance(fewest, int) and fewest > 1:
            cause += f". Words seen fewer than {fewest:,} times were left out (the minimum count)"
        near = self.near_spellings(word)
        if near:
            return f"{cause}. Near spellings: {listed(near)}."
        return f"{cause}. Try another word, or give sentences that contain it."

    def save(self, path: FileName) -> None:
        """Write the vectors to a file. If that fails, an existing file stays as it was.

        Parameters
        ----------
        path : str or path
            Its suffix chooses the format. `.embedlab` keeps everything. `.vec` and `.bin` are
            word2vec's text and binary formats, which keep only the words and their vectors.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.save("toy.embedlab")
        >>> embedlab.load("toy.embedlab").settings["dim"]
        20
        """
        formats.save(self, as_path("path", path))

    @classmethod
    def from_gensim(cls, keyed_vectors: Any) -> "Vectors":
        """Copy vectors from gensim.

        Parameters
        ----------
        keyed_vectors : gensim.models.KeyedVectors, or a model such as Word2Vec
            Only a model's word counts are kept, since gensim makes up the counts of vectors that
            it read from a file.

        Returns
        -------
        Vectors
            The same words and numbers.

        Examples
        --------
        >>> keyed = embedlab.Vectors(["up", "down"], [[0, 1], [0, -1]]).to_gensim()
        >>> embedlab.Vectors.from_gensim(keyed)
        <Vectors: 2 words, 2 dimensions>
        """
        keyed = getattr(keyed_vectors, "wv", keyed_vectors)
        if not (hasattr(keyed, "index_to_key") and hasattr(keyed, "vectors")):
            raise InputError(
                f"Give gensim's KeyedVectors or a Word2Vec model, not {type(keyed).__name__}. "
                'For a file, write embedlab.load("vectors.vec").'
            )
        rows = [row for row, key in enumerate(keyed.index_to_key) if key is not None]
        if not rows:
            raise InputError("These gensim vectors have no words yet. Train the model first.")
        counts = None if keyed is keyed_vectors else keyed.expandos.get("count")
        words = tuple(str(keyed.index_to_key[row]) for row in rows)
        return cls(words, keyed.vectors[rows], None if counts is None else counts[rows])

    def to_gensim(self) -> "KeyedVectors":
        """Copy the vectors to gensim.

        Returns
        -------
        gensim.models.KeyedVectors
            The words that have a vector, with their counts.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.to_gensim().most_similar("tea")[0][0]
        'coffee'
        """
        from gensim.models import KeyedVectors

        words = list(self)
        keyed = KeyedVectors(self.dim)
        keyed.add_vectors(words, self.matrix[self.usable])
        if self.frequencies is not None:
            for word, count in zip(words, self.frequencies[self.usable].tolist(), strict=True):
                keyed.set_vecattr(word, "count", count)
        return keyed

    def to_frame(self) -> "pd.DataFrame":
        """Copy the vectors to a table.

        Returns
        -------
        pandas.DataFrame
            A row for each word that has a vector, indexed by word, and a column for each dimension.

        Examples
        --------
        >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
        >>> vectors.to_frame().loc[["tea", "coffee"]].shape
        (2, 20)
        """
        import pandas as pd

        return pd.DataFrame(self.matrix[self.usable], index=pd.Index(list(self), name="word"))


def load(path: FileName, progress: Progress | None = None) -> Vectors:
    """Read vectors from a file. Its content tells the format, whatever its name.

    Parameters
    ----------
    path : str or path
        An `.embedlab` file, word2vec's text or binary format, fastText's `.vec` or GloVe's text.
        It may be compressed. A pickle, such as gensim's `.model`, is refused.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Vectors
        The words and their vectors, and from an `.embedlab` file all else that was saved.

    Raises
    ------
    InputError
        If the file is missing, damaged, too large for the memory or of another kind.

    Examples
    --------
    >>> embedlab.Vectors(["up", "down"], [[0, 1], [0, -1]]).save("directions.vec")
    >>> embedlab.load("directions.vec")["down"].tolist()
    [0.0, -1.0]
    """
    data = formats.read(as_path("path", path), as_progress(progress))
    return Vectors(**{item.name: getattr(data, item.name) for item in fields(data)})


def top_rows(scores: np.ndarray, top: int) -> list[int]:
    """The rows of the `top` highest scores above -inf. Of equal scores, the earlier row wins."""
    if top < 1:
        raise InputError(f"Cannot list {top} words. Ask for 1 or more.")
    lowest = np.partition(scores, -top)[-top] if top < len(scores) else -np.inf
    rows = np.flatnonzero((scores >= lowest) & (scores > -np.inf))
    return rows[np.argsort(-scores[rows], kind="stable")[:top]].tolist()


def _cosines(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    left, right = left.astype(np.float64), right.astype(np.float64)
    with np.errstate(invalid="ignore"):  # A missing vector gives 0 / 0, the NaN that we want.
        cosines = row_dots(left, right) / np.sqrt(row_dots(left, left) * row_dots(right, right))
    return np.clip(cosines, -1, 1)
