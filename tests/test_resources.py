import os
from pathlib import Path

from embedlab.resources import ensure_kernel_cache


def test_kernels_get_a_folder_only_when_they_have_nowhere_else(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    ensure_kernel_cache()
    assert not os.environ
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    ensure_kernel_cache()
    assert Path(os.environ["NUMBA_CACHE_DIR"]).is_dir()
