"""Where the files that ship with embedlab are, in a checkout and in a wheel."""

import atexit
import os
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""The folder that holds app.py, pages/ and sample_data/."""

SAMPLE_DATA = ROOT / "sample_data"


def ensure_kernel_cache() -> None:
    """numba refuses to start unless it can write beside the code or in the user's home."""
    home = os.path.expanduser("~")  # noqa: PTH111  # Path.home() may raise.
    can_write = os.access(_PACKAGE, os.W_OK) or os.access(home, os.W_OK)
    if not can_write and "NUMBA_CACHE_DIR" not in os.environ:
        folder = tempfile.mkdtemp(prefix="embedlab-kernels-")
        os.environ["NUMBA_CACHE_DIR"] = folder
        atexit.register(shutil.rmtree, folder, ignore_errors=True)


def gensim_data(name: str) -> Path:
    """A data file in gensim's wheel, found without the second that importing gensim takes."""
    spec = find_spec("gensim")
    assert spec is not None and spec.origin is not None, "gensim is a required dependency"
    return Path(spec.origin).parent / "test" / "test_data" / name
