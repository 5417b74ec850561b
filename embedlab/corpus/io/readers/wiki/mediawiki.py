"""MediaWiki XML dumps, streamed: a document for each article."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.wiki.enwik import enwik_text
from embedlab.corpus.io.readers.wiki.wikitext import plain_text
from embedlab.corpus.io.streams import cut_short
from embedlab.corpus.limits import LARGEST_PAGE, entities_refused
from embedlab.errors import InputError

_REDIRECT = re.compile(r"\s*#[^\s\[]+\s*\[\[")


def read(file: InputFile) -> Iterator[Document]:
    dump = _Dump(file)
    file.encoding = "utf-16" if b"\0" in file.stream.head else "utf-8"
    for block in file.stream.blocks(file.whole):
        for title, wikitext in dump.feed(block):
            if file.tokenizer == "enwik":
                yield Document(enwik_text(wikitext), title)
            else:
                yield Document(plain_text(wikitext, dump.namespaces), title)
        file.tick(file.stream.share)
    if not dump.ended and not file.ends_early:
        raise cut_short(file.name)


class _Dump:
    """Takes XML in blocks and gives the articles: no redirects, and no talk or other pages."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self.namespaces: set[str] = set()
        self.ended = self._begun = False
        self._page: dict[str, str] = {}
        self._parts: list[str] = []
        self._articles: list[tuple[str, str]] = []
        self._page_size = 0
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._parts.append
        self._parser.EntityDeclHandler = self._refuse_entities

    def feed(self, block: bytes) -> list[tuple[str, str]]:
        name = self._file.name
        self._page_size += len(block)
        if self._page_size > LARGEST_PAGE:
            raise InputError(
                f"{name} has a page of over {LARGEST_PAGE // 10**6} MB, which is the limit. "
                "Use a pages-articles dump."
            )
        try:
            self._parser.Parse(block)
        except InputError:
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise InputError(f"{name} is not valid XML ({error}). Download it again.") from None
        articles, self._articles = self._articles, []
        return articles

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._begun:
            if tag != "mediawiki":
                reason = "it is XML, but not a MediaWiki dump"
                raise NotText(self._file.name, reason, "Save its text as a plain text file.")
            self._begun = True
            if code := re.match(r"[a-z]{2,3}\b", attributes.get("xml:lang", "")):
                self._file.language = code[0]
        if tag == "redirect":
            self._page[tag] = ""
        self._parts.clear()

    def _end(self, tag: str) -> None:
        if tag == "namespace":
            self.namespaces.add("".join(self._parts).casefold())
        elif tag in ("title", "ns", "text"):
            self._page[tag] = "".join(self._parts)  # Of several revisions, the last one stays.
        elif tag == "page":
            # The paper's script reads every page.
            if self._file.tokenizer == "enwik" or self._is_article():
                self._articles.append((self._page.get("title", ""), self._page.get("text", "")))
            self._page, self._page_size = {}, 0
        self.ended = tag == "mediawiki"

    def _is_article(self) -> bool:
        page = self._page
        if "redirect" in page or _REDIRECT.match(page.get("text", "")):
            return False
        if "ns" in page:
            return page["ns"].strip() == "0"
        # Dumps as old as enwik9 show the namespace only in the title.
        prefix, colon, _ = page.get("title", "").casefold().partition(":")
        return not (colon and (prefix in self.namespaces or prefix.endswith("talk")))

    def _refuse_entities(self, *declaration: object) -> None:
        raise entities_refused(self._file.name)
