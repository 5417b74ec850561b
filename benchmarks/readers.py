"""Each reader's time and memory at one size and at ten times that: `python -m benchmarks.readers`.

The tests read the files that `WRITERS` make, too.
"""

import bz2
import csv
import gzip
import io
import json
import lzma
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from threading import Event, Thread
from xml.sax.saxutils import escape

import docx
import numpy as np
import openpyxl
import psutil
import pypdf
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from embedlab.corpus.read import read_corpus

WORDS_A_PASSAGE = 50


def as_text(passages: list[str]) -> bytes:
    return "\n\n".join(passages).encode()


def as_table(passages: list[str], separator: str) -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(_rows(passages))
    return out.getvalue().encode()


def as_xlsx(passages: list[str]) -> bytes:
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in _rows(passages):
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def as_json_lines(passages: list[str]) -> bytes:
    header, *rows = _rows(passages)
    return "".join(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows).encode()


def as_html(passages: list[str]) -> bytes:
    body = "".join(f"<p>{escape(passage)}</p>" for passage in passages)
    return f"<!doctype html><html><body>{body}</body></html>".encode()


def as_docx(passages: list[str]) -> bytes:
    document, out = docx.Document(), io.BytesIO()
    end = document.add_paragraph()
    for passage in passages:
        end.insert_paragraph_before(passage)
    document.save(out)
    return out.getvalue()


def as_pdf(passages: list[str]) -> bytes:
    """ASCII only, twenty passages a page."""

    def entries(**values: object) -> DictionaryObject:
        named = {k: NameObject(v) if isinstance(v, str) else v for k, v in values.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})

    font = entries(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    writer, out = pypdf.PdfWriter(), io.BytesIO()
    for start in range(0, len(passages), 20):
        page = writer.add_blank_page(2000, 800)
        page[NameObject("/Resources")] = entries(Font=entries(F=font))
        lines = "".join(f"<{line.encode().hex()}> Tj T* " for line in passages[start : start + 20])
        content = StreamObject()
        content.set_data(f"BT /F 9 Tf 12 TL 20 780 Td {lines}ET".encode())
        page.replace_contents(content)
    writer.write(out)
    return out.getvalue()


def as_conllu(passages: list[str]) -> bytes:
    rest = "\t_" * 8
    return "".join(
        "".join(f"{n}\t{word}{rest}\n" for n, word in enumerate(passage.split(), 1)) + "\n"
        for passage in passages
    ).encode()


def as_dump(passages: list[str]) -> bytes:
    pages = "".join(
        f"<page><title>Page {n}</title><ns>0</ns><revision><text>"
        f"{escape('{{Box|size={{big}}}}' + passage + '<ref>A book</ref>[[Category:Things]]')}"
        "</text></revision></page>\n"
        for n, passage in enumerate(passages)
    )
    return f"<mediawiki>\n{pages}</mediawiki>\n".encode()


def as_zip(passages: list[str]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for start in range(0, len(passages), 10):
            archive.writestr(f"part{start}.txt", as_text(passages[start : start + 10]))
    return out.getvalue()


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": as_text,
    "txt.gz": lambda passages: gzip.compress(as_text(passages), 1),
    "txt.bz2": lambda passages: bz2.compress(as_text(passages)),
    "txt.xz": lambda passages: lzma.compress(as_text(passages), preset=0),
    "zip": as_zip,
    "md": as_text,
    "csv": lambda passages: as_table(passages, ","),
    "tsv": lambda passages: as_table(passages, "\t"),
    "xlsx": as_xlsx,
    "jsonl": as_json_lines,
    "html": as_html,
    "docx": as_docx,
    "pdf": as_pdf,
    "conllu": as_conllu,
    "xml": as_dump,
}


def _rows(passages: list[str]) -> list[list]:
    return [["id", "date", "text"], *([n, "2024-05-17", text] for n, text in enumerate(passages))]


def _passages(tokens: int) -> list[str]:
    """Text with the sample's words and frequencies, drawn at random."""
    sample = read_corpus("sample", tokenizer="enwik")
    drawn = np.random.default_rng(0).choice(
        sample.ids, (tokens // WORDS_A_PASSAGE, WORDS_A_PASSAGE)
    )
    return [
        " ".join(sample.words[word] for word in row).capitalize() + "." for row in drawn.tolist()
    ]


def _measure(warm_up: Path, path: Path) -> tuple[int, float, int]:
    """Tokens, processor seconds and the peak of added memory, after imports are done."""
    read_corpus(warm_up)
    process, done = psutil.Process(), Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    Thread(target=watch, daemon=True).start()
    start = time.thread_time()
    corpus = read_corpus(path)
    seconds = time.thread_time() - start
    done.set()
    return len(corpus), seconds, max(*sizes, process.memory_info().rss) - sizes[0]


def main(tokens: int = 100_000) -> None:
    passages = _passages(10 * tokens)
    print(f"| Format | {tokens:,} tokens | {10 * tokens:,} tokens | Time ratio | Memory ratio |")
    print("|---|---|---|---|---|")
    # A new process for each read, so that none finds memory that another has left.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for suffix, write in WRITERS.items():
            paths = []
            for count in (5, len(passages) // 10, len(passages)):
                paths.append(Path(folder, f"{count}.{suffix}"))
                paths[-1].write_bytes(write(passages[:count]))
            small, large = (pool.submit(_measure, paths[0], path).result() for path in paths[1:])
            assert (small[0], large[0]) == (tokens, 10 * tokens), suffix
            sizes = " | ".join(f"{s:.2f} s, {peak / 1e6:.0f} MB" for _, s, peak in (small, large))
            print(f"| {suffix} | {sizes} | {large[1] / small[1]:.1f} | {large[2] / small[2]:.1f} |")


if __name__ == "__main__":
    main()
