import io
import zipfile
from itertools import pairwise

import pytest

from embedlab.corpus.read import read_corpus


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """The documents of a file with this content, each as its tokens joined by spaces."""

    def read(name, content, **options):
        corpus = read_corpus(write(name, content), **options)
        borders = corpus.borders.tolist()
        return [" ".join(corpus.tokens(a, b)) for a, b in pairwise(borders)]

    return read


@pytest.fixture
def zipped():
    def zipped(members):
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return out.getvalue()

    return zipped


@pytest.fixture
def picture():
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4
