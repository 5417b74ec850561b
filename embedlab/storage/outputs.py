"""Whether the files that a command is to write can be written, and without losing anything."""

import os
from collections.abc import Iterable
from pathlib import Path

from embedlab.errors import InputError
from embedlab.storage.atomic import why_not_replaceable

_NEVER_TEXT = (".vec", ".bin", ".embedlab", ".npz")
_MARKS_OF_OUR_PAGES = (b'<meta name="generator" content="embedlab', b"* plotly.js v")


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input.

    An input may be a folder of texts. One that does not exist, such as `sample`, is passed over.
    """
    inputs = [_real(path) for path in inputs]
    earlier: list[Path] = []
    for output in outputs:
        target = _real(output)
        reason = _clash(target, inputs, earlier) or why_not_replaceable(target)
        if reason:
            raise InputError(f"Cannot write {output}: {reason}. Choose another name.")
        if not (os.access(target.parent, os.W_OK | os.X_OK) and target.parent.is_dir()):
            raise InputError(
                f"Cannot write {output}: its folder is missing or read-only. Choose another folder."
            )
        earlier.append(target)


def check_page_name(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page, so end “{path.name}” in .html.")


def _clash(target: Path, inputs: list[Path], earlier: list[Path]) -> str | None:
    """Why writing to the target would destroy an input or an earlier output, if it would."""
    if any(target == other or _same(target, other) for other in earlier):
        return "it is named for two outputs"
    for source in inputs:
        if _same(target, source):
            return "it is also an input"
        if any(map(_is_text, _names_inside(source, target))):
            return f"it is one of the texts in the folder {source}"
    return None


def _names_inside(folder: Path, target: Path) -> list[Path]:
    """The paths by which a reader of the folder would come to the file."""
    try:
        has_hard_links = target.stat().st_nlink > 1
    except OSError:
        return []
    if has_hard_links:
        found = [(folder, path) for path in folder.rglob("*") if _same(path, target)]
    else:
        found = [(parent, target) for parent in target.parents if _same(parent, folder)]
    return [
        path
        for root, path in found
        if not any(part.startswith(".") for part in path.relative_to(root).parts)
    ]


def _is_text(path: Path) -> bool:
    """Whether a file may be part of a corpus, rather than something that we wrote earlier."""
    suffix = path.suffix.lower()
    if suffix in _NEVER_TEXT or not path.is_file():
        return False
    if suffix in (".html", ".htm") and os.access(path, os.R_OK):
        with path.open("rb") as file:
            head = file.read(1 << 16)
        return not any(mark in head for mark in _MARKS_OF_OUR_PAGES)
    return True


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path.expanduser()))


def _same(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False
