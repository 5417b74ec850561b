"""Where the files that ship with embedlab are, in a checkout and in a wheel."""

from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""The folder that holds app.py, pages/ and sample_data/."""

SAMPLE_DATA = ROOT / "sample_data"


def gensim_data(name: str) -> Path:
    """A data file in gensim's wheel, found without the second that importing gensim takes."""
    spec = find_spec("gensim")
    assert spec is not None and spec.origin is not None, "gensim is a required dependency"
    return Path(spec.origin).parent / "test" / "test_data" / name
