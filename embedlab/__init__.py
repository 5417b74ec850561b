"""Word embeddings from small corpora, and what smoothing does to them.

The names in `__all__` are the public interface, and keep working from release to release.
Each has an example, which supposes that you have run `import embedlab`.

Examples
--------
>>> corpus = embedlab.read_corpus("toy")
>>> vectors = embedlab.train(corpus, embedlab.Dirichlet(smoothing=0.01, dim=20))
>>> [word for word, cosine in vectors.neighbours("tea", top=1)]
['coffee']
"""

from importlib import import_module
from typing import TYPE_CHECKING

from embedlab.machine import limit_blas_threads
from embedlab.resources import ensure_kernel_cache

__version__ = "0.2.0"

ensure_kernel_cache()
limit_blas_threads()

# Each name is imported on first use, so that `embedlab --help` need not wait for numba. Editors
# read the imports below instead, and a test keeps the two lists equal.
_HOMES = {
    "api.entries": "concordance entries grow",
    "api.pages": "course report",
    "api.rare_words": "diagnose probe",
    "api.scoring": "compare evaluate",
    "api.training": "count train",
    "api.tuning": "suggest sweep",
    "api.words": "contrast explain project thesaurus",
    "corpus.corpus": "Corpus",
    "corpus.read": "read_corpus",
    "errors": "EmbedlabError InputError",
    "evaluation.datasets.pairs": "read_pairs",
    "methods": "Blend Cds Dirichlet Discount FastText Glove Ppmi Pu Sgns Subword",
    "storage.store": "Store",
    "vectors.vectors": "Vectors load",
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names.split()}

if TYPE_CHECKING:
    from embedlab.api.entries import concordance as concordance
    from embedlab.api.entries import entries as entries
    from embedlab.api.entries import grow as grow
    from embedlab.api.pages import course as course
    from embedlab.api.pages import report as report
    from embedlab.api.rare_words import diagnose as diagnose
    from embedlab.api.rare_words import probe as probe
    from embedlab.api.scoring import compare as compare
    from embedlab.api.scoring import evaluate as evaluate
    from embedlab.api.training import count as count
    from embedlab.api.training import train as train
    from embedlab.api.tuning import suggest as suggest
    from embedlab.api.tuning import sweep as sweep
    from embedlab.api.words import contrast as contrast
    from embedlab.api.words import explain as explain
    from embedlab.api.words import project as project
    from embedlab.api.words import thesaurus as thesaurus
    from embedlab.corpus.corpus import Corpus as Corpus
    from embedlab.corpus.read import read_corpus as read_corpus
    from embedlab.errors import EmbedlabError as EmbedlabError
    from embedlab.errors import InputError as InputError
    from embedlab.evaluation.datasets.pairs import read_pairs as read_pairs
    from embedlab.methods import Blend as Blend
    from embedlab.methods import Cds as Cds
    from embedlab.methods import Dirichlet as Dirichlet
    from embedlab.methods import Discount as Discount
    from embedlab.methods import FastText as FastText
    from embedlab.methods import Glove as Glove
    from embedlab.methods import Ppmi as Ppmi
    from embedlab.methods import Pu as Pu
    from embedlab.methods import Sgns as Sgns
    from embedlab.methods import Subword as Subword
    from embedlab.storage.store import Store as Store
    from embedlab.vectors.vectors import Vectors as Vectors
    from embedlab.vectors.vectors import load as load
else:
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'embedlab' has no attribute {name!r}")
        return getattr(import_module(f"embedlab.{_HOME_OF[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
