"""Fields in the names of files: `{year}-{author}` reads `1790-Adams.txt`."""

import re
import unicodedata
from pathlib import PurePosixPath

from embedlab.corpus.fields.fields import Values, folded
from embedlab.errors import InputError
from embedlab.message import Flag, Message

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_EXTENSION = re.compile(r"(?i)(\.[a-z][a-z\d]{0,7})?(\.(gz|bz2|xz))?$")


def without_extension(name: str) -> str:
    """`a.txt.gz` is `a`, but `section 1.10` has no extension."""
    return _EXTENSION.sub("", name, count=1) or name


class NamePattern:
    """Each `{field}` takes the text up to what follows it in the pattern. `{}` takes a part away.

    The extension may be left out, and a slash reaches into the names of folders.
    """

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError('Give a pattern as a string, as in name_fields="{year}-{author}".')
        self.text = unicodedata.normalize("NFC", text.strip().replace("\\", "/"))
        pieces = _PLACEHOLDER.split(self.text)
        self._names = [name.strip() for name in pieces[1::2]]
        literals = pieces[::2]
        self._check(literals)
        start, *between, end = map(re.escape, literals)
        # An atomic group never tries a longer part, which keeps a failing match quick.
        middle = "".join(f"(?>([^/]+?){literal})" for literal in between)
        self._regex = re.compile(f"{start}{middle}([^/]+){end}", re.IGNORECASE)

    @property
    def fields(self) -> list[str]:
        return [name for name in self._names if name]

    def values(self, path: PurePosixPath) -> Values | None:
        """None if the name does not fit."""
        depth = self.text.count("/") + 1
        name = unicodedata.normalize("NFC", "/".join(path.parts[-depth:]))
        found = self._regex.fullmatch(without_extension(name)) or self._regex.fullmatch(name)
        if found is None:
            return None
        pairs = zip(self._names, found.groups(), strict=True)
        return tuple((field, value) for field, value in pairs if field)

    def _check(self, literals: list[str]) -> None:
        if not self.fields or re.search("[{}]", "".join(literals)):
            fault = "needs each field's name in braces"
        elif not all(literals[1:-1]):
            fault = "has two fields with nothing between them"
        elif len(set(map(folded, self.fields))) < len(self.fields):
            fault = "names a field twice"
        else:
            return
        raise InputError(
            Message(
                f"The pattern “{self.text}” {fault}. ",
                "For 1790-Adams.txt, write {year}-{author} (",
                Flag("--name-fields"),
                ").",
            )
        )
