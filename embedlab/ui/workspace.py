"""What the sidebar has chosen, ready for a page to use."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from embedlab.analysis.pipeline import (
    Selection,
    Text,
    corpus_task,
    counts_task,
    slice_task,
    vectors_task,
)
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.io.notices import UnusedOption
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.corpus.tokenize.languages import language_name
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.scores import Missing
from embedlab.matrix.counts import Counts, vocabulary_size
from embedlab.message import joined
from embedlab.methods.base import Method
from embedlab.methods.baselines import baseline_of, side_names, weighting_of
from embedlab.methods.families.factorised import SvdMethod
from embedlab.tabular.text_column import AmbiguousColumn
from embedlab.tasks.budget import Cost, check_fit, duration
from embedlab.tasks.task import Task
from embedlab.ui import jobs
from embedlab.ui.corpora import CorpusOption
from embedlab.ui.sidebar import read_options
from embedlab.ui.widgets import ratings, read_choices
from embedlab.ui.widgets.text import notes, small
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted


@dataclass(frozen=True)
class Choices:
    """The sidebar's widgets. They need no corpus to have been read."""

    option: CorpusOption
    source: Source
    part: Slice
    method: Method
    smoothing: float
    missing: Missing


@dataclass(frozen=True)
class Workspace(Choices):
    whole: Task[Corpus]
    """The reading of the whole corpus, for pages that cut other slices."""
    all_text: Corpus
    """Its result."""
    corpus: Corpus
    """The slice."""
    sets: tuple[Pairs, ...]
    """Empty if there are no ratings for the language."""
    cost: Cost

    @property
    def title(self) -> str:
        """The corpus, and the slice unless that is all of it."""
        return self.option.title if self.part == Slice() else f"{self.option.title}, {self.part}"

    @property
    def text(self) -> Text:
        return slice_task(self.whole, self.part)

    @property
    def selection(self) -> Selection:
        return Selection.of(self.corpus, self.text)

    @property
    def identity(self) -> str:
        """Names the results, and the paths too, which change if an upload changes hands."""
        sets = [(pairs.name, pairs.digest, pairs.uploads) for pairs in self.sets]
        text = self.whole.key, self.source.paths, self.part
        return repr((*text, self.method, self.smoothing, sets, self.missing))

    @property
    def has_lambda(self) -> bool:
        return self.method.added_count is not None

    @property
    def at_any_lambda(self) -> "Workspace":
        """For the identity of what is the same whichever λ is chosen."""
        return replace(self, method=self.method.unsmoothed() or self.method, smoothing=0)

    @property
    def language(self) -> str:
        return self.corpus.tokenizer.language

    @property
    def language_name(self) -> str:
        return language_name(self.language)

    @property
    def weighting(self) -> SvdMethod:
        """The PMI formula that explains the vectors: the method's own, or else the paper's."""
        return weighting_of(self.method, self.smoothing)

    @property
    def baseline(self) -> Task[Vectors]:
        """The vectors without smoothing."""
        return vectors_task(self.text, baseline_of(self.method))

    @property
    def counts(self) -> Task[Counts]:
        return counts_task(self.text, self.weighting)

    @property
    def names(self) -> tuple[str, str]:
        """What to call the baseline and the chosen method, side by side."""
        return side_names(self.method)

    def working(self, what: str, trainings: float = 1) -> str:
        """A label for a progress bar, with the time to expect."""
        return f"{what} ({duration(self.cost.seconds * trainings)})"

    def show_settings(self, preview: bool = False, *, scored: bool = False) -> None:
        """The line that says what produced a result. It is `scored` if ratings had a part in it."""
        parts = [self.option.title, str(self.part), counted(len(self.corpus), "token")]
        if stop_words := len(self.source.stop_words):
            parts.append(f"{counted(stop_words, 'stop word')} left out")
        if self.source.lemmas:
            parts.append(f"lemmas from {Path(self.source.lemmas).name}")
        if self.source.duplicates == "drop":
            parts.append("copies dropped")
        if self.source.phrases:
            parts.append("phrases joined")
        parts += [self.method.title, *self.method.describe()]
        if scored and self.sets and self.missing == "skip":
            parts.append("pairs with a missing word skipped")
        if preview:
            parts.append("preview; the full result follows")
        small(" · ".join(parts))


def set_choices(chosen: Choices) -> None:
    """Call it before a page is run."""
    st.session_state["_choices"] = chosen


def choices() -> Choices:
    return st.session_state["_choices"]


def current_language() -> str:
    """The chosen corpus's language, as far as it is known without waiting for it to be read."""
    corpus = jobs.stored(corpus_task(choices().source))
    return corpus.tokenizer.language if corpus else choices().source.language or "en"


def workspace(name: str = "corpus", *, quiet: bool = False, brief: bool = True) -> Workspace:
    """The chosen corpus, slice, method and ratings. The page ends here until they are ready.

    If `brief`, the corpus's notices share one box, so that the finding stays in view.
    If `quiet`, they are not shown.
    """
    chosen = choices()
    source, all_text = _read(name, chosen.option, chosen.source)
    chosen = replace(chosen, source=source)
    whole = corpus_task(source)
    corpus = _cut(whole.key, chosen.part, all_text)
    unsmoothed = chosen.method.unsmoothed() or chosen.method  # The cost is the same at any λ.
    cost = _cost(whole.key, chosen.part, repr(unsmoothed), corpus, unsmoothed)
    if not quiet:
        _show_notices(corpus, chosen.method, brief)
    sets = ratings.chosen_sets(corpus.tokenizer.language)
    return Workspace(
        **vars(chosen), whole=whole, all_text=all_text, corpus=corpus, sets=sets, cost=cost
    )


def _show_notices(corpus: Corpus, method: Method, brief: bool) -> None:
    if brief and corpus.notices:
        notes([joined(corpus.notices)])
    else:
        notes(corpus.notices)
    size = vocabulary_size(corpus, method.min_count)
    if size < method.dim:
        words = counted(size, "word")
        notes([f"With only {words}, the vectors have fewer than {method.dim} dimensions."])


def _read(name: str, option: CorpusOption, source: Source) -> tuple[Source, Corpus]:
    """The corpus, and the options that it was read with."""
    found = jobs.need(name, [corpus_task(source)], "Reading the corpus")
    if found:
        return source, found[0]
    error = jobs.failure(name)
    if isinstance(error, UnusedOption):  # An old link or upload may have one, and must still open.
        notes([str(error)])
        forget = (option, error.option, None)
        st.button("Drop that choice", f"{name} drop", on_click=read_options.choose, args=forget)
        without: dict[str, Any] = {error.option: None}
        return _read(f"{name} again", option, replace(source, **without))
    if isinstance(error, AmbiguousColumn):
        read_choices.ask_for_column(option, source, error)
    elif error:
        read_choices.menus(option, source)
        if option.upload:
            small(
                "The sidebar has more ways to read it. Uploads, on the Corpus page, can remove it."
            )
    raise jobs.NotReady


@st.cache_resource(max_entries=6, ttl=600, show_spinner=False)
def _cut(key: str, part: Slice, _corpus: Corpus) -> Corpus:
    return part.apply(_corpus)


@st.cache_resource(max_entries=100, ttl=600, show_spinner=False)
def _cost(key: str, part: Slice, method: str, _corpus: Corpus, _method: Method) -> Cost:
    return check_fit(_corpus.frequencies, _method)
