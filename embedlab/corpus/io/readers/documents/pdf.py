"""PDF: the text layer, with a notice if it is missing or garbled."""

import logging
from collections.abc import Iterator
from io import BytesIO

import pypdf
import regex

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.documents.office import damage_explained
from embedlab.corpus.limits import check_size

logging.getLogger("pypdf").addHandler(logging.NullHandler())

_LETTER = regex.compile(r"\p{L}")
_FIGURE = regex.compile(r"[\d.,:%()–−-]+")
_NO_WORD = regex.compile(
    r"[\p{Co}\p{Cc}\p{Cn}\ufffd]|\(cid:\d|/(?:g|c|cid|uni|glyph)?\d+/"  # A glyph with no letter.
    r"|[À-ÿ]{4}|[ÃÐÑ][\x80-¿]"  # Another script, read as Latin-1.
    r"|^[^\W_aeiouyAEIOUY\x80-\U0010ffff]{3,}$|\p{L}[$%*+<=>\\^\[\]{|}]\p{L}"  # Shifted letters.
    r"|^[!-/:-@]{3,}$(?<!(.)\1)"
)


def read(file: InputFile) -> Iterator[Document]:
    content = BytesIO(file.data())
    file.encoding = None
    with damage_explained(file.name, "PDF"):
        document = pypdf.PdfReader(content)
        if document.is_encrypted and not document.decrypt(""):
            raise NotText(file.name, "it is locked with a password", "Save an unlocked copy.")
        pages = list(document.pages)
    texts, size = [], 0
    for page in pages:
        with damage_explained(file.name, "PDF"):
            texts.append(page.extract_text())
        size += len(texts[-1])
        check_size(size, file.name)
        file.tick(len(texts) / len(pages))
    blank = sum(not text.strip() for text in texts)
    if blank == len(texts):
        reason = "it has no text layer, so it is probably scanned"
        raise NotText(file.name, reason, "Run it through text recognition (OCR) first.")
    if blank:
        file.notices.append(
            f"{file.name} has no text on {blank:,} of its {len(texts):,} pages. "
            "If they are scanned, run it through text recognition (OCR) first."
        )
    if garbled := sum(map(_is_garbled, texts)):
        remedy = "Run it through text recognition (OCR) first."
        if not any(map(_LETTER.search, texts)):
            raise NotText(file.name, "its text layer is garbled", remedy)
        file.notices.append(
            f"The text layer of {file.name} looks garbled on {garbled:,} of its {len(texts):,} "
            f"pages, as it does when a font does not say which letters it draws. {remedy}"
        )
    yield Document("\n\n".join(texts))


def _is_garbled(page: str) -> bool:
    """Whether many of a page's words are none that any language would write."""
    words = [word for word in page[:3000].split() if not _FIGURE.fullmatch(word)]
    # Bullets and formulas are often private characters too, but they stand alone.
    odd = sum(len(word) for word in words if len(word) > 1 and _NO_WORD.search(word))
    return odd > max(0.4 * sum(map(len, words)), 5)
