"""Each reader's time and memory at one size and at ten times that: `python -m benchmarks.readers`.

Suffixes after the command, such as `srt eaf`, choose among the formats.
The tests read the files that `WRITERS` make, too.
"""

import bz2
import csv
import gzip
import io
import json
import lzma
import sys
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
import pandas as pd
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


def as_subrip(passages: list[str]) -> bytes:
    return "".join(
        f"{n}\n{_time(n)},000 --> {_time(n)},900\n<i>{passage}</i>\n\n"
        for n, passage in enumerate(passages, 1)
    ).encode()


def as_webvtt(passages: list[str]) -> bytes:
    cues = "".join(
        f"cue-{n}\n{_time(n)}.000 --> {_time(n)}.900 line:0\n<v {_speaker(n)}>{escape(text)}\n\n"
        for n, text in enumerate(passages)
    )
    return f"WEBVTT\n\nNOTE A draft\n\n{cues}".encode()


def as_substation(passages: list[str]) -> bytes:
    events = "".join(
        f"Dialogue: 0,{_time(n)}.00,{_time(n)}.90,Default,{_speaker(n)},0,0,0,,{{\\i1}}{passage}\n"
        for n, passage in enumerate(passages)
    )
    return f"[Script Info]\nScriptType: v4.00+\n\n[Events]\n{events}".encode()


def as_ttml(passages: list[str]) -> bytes:
    cues = "".join(f'<p begin="{n}t">{escape(text)}</p>\n' for n, text in enumerate(passages))
    return f'<tt xmlns="http://www.w3.org/ns/ttml"><body><div>\n{cues}</div></body></tt>'.encode()


def as_elan(passages: list[str]) -> bytes:
    def tier(name: str, kind: str, link: str, texts: list[str]) -> str:
        annotations = "".join(
            f'<ANNOTATION><{kind} ANNOTATION_ID="{name}{n}" {link}{n}">'
            f"<ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE></{kind}></ANNOTATION>\n"
            for n, text in enumerate(texts)
        )
        return f'<TIER TIER_ID="{name}" PARTICIPANT="Anna">\n{annotations}</TIER>\n'

    slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="ts{n}" TIME_VALUE="{n}000"/>\n' for n in range(len(passages))
    )
    tiers = tier("tx", "ALIGNABLE_ANNOTATION", 'TIME_SLOT_REF1="ts', passages)
    tiers += tier("ft", "REF_ANNOTATION", 'ANNOTATION_REF="tx', ["In English"] * len(passages))
    body = f"<TIME_ORDER>\n{slots}</TIME_ORDER>\n{tiers}"
    return f"<ANNOTATION_DOCUMENT>\n{body}</ANNOTATION_DOCUMENT>\n".encode()


def as_toolbox(passages: list[str]) -> bytes:
    sentences = "".join(
        f"\\ref story.{n}\n\\tx {passage}\n\\ge {passage.upper()}\n\\ft In English\n\n"
        for n, passage in enumerate(passages)
    )
    return f"\\_sh v3.0  400  Text\n\n\\id story\n{sentences}".encode()


def as_vertical(passages: list[str]) -> bytes:
    return "".join(
        f'<text id="{n}">\n<s>\n'
        + "".join(f"{escape(word)}\tNN\tlemma\n" for word in passage.split())
        + "</s>\n</text>\n"
        for n, passage in enumerate(passages)
    ).encode()


def as_conll(passages: list[str]) -> bytes:
    sentences = ("".join(f"{word} NN B-NP O\n" for word in one.split()) for one in passages)
    return "\n".join(["-DOCSTART- -X- -X- O\n", *sentences]).encode()


def as_leipzig(passages: list[str]) -> bytes:
    return "".join(f"{n}\t{passage}\n" for n, passage in enumerate(passages, 1)).encode()


def as_wikiextractor(passages: list[str]) -> bytes:
    return "".join(
        f'<doc id="{n}" url="?curid={n}" title="Page {n}">\nPage {n}\n\n{escape(text)}\n</doc>\n'
        for n, text in enumerate(passages)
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


def as_parquet(passages: list[str]) -> bytes:
    names, *rows = _rows(passages)
    return pd.DataFrame(rows, columns=names).to_parquet()


def as_tei(passages: list[str]) -> bytes:
    body = "".join(f"<p>{escape(text)}<note>A note</note></p>\n" for text in passages)
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text>{body}</text></TEI>'.encode()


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
    "parquet": as_parquet,
    "jsonl": as_json_lines,
    "html": as_html,
    "tei": as_tei,
    "docx": as_docx,
    "pdf": as_pdf,
    "conllu": as_conllu,
    "conll": as_conll,
    "vrt": as_vertical,
    "srt": as_subrip,
    "vtt": as_webvtt,
    "ass": as_substation,
    "ttml": as_ttml,
    "eaf": as_elan,
    "tbt": as_toolbox,
    "sentences.txt": as_leipzig,
    "wiki_00": as_wikiextractor,
    "xml": as_dump,
}


def _rows(passages: list[str]) -> list[list]:
    return [["id", "date", "text"], *([n, "2024-05-17", text] for n, text in enumerate(passages))]


def _time(seconds: int) -> str:
    return time.strftime("%H:%M:%S", time.gmtime(seconds))


def _speaker(cue: int) -> str:
    return ("Anna", "Ben")[cue // 3 % 2]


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


def main(*suffixes: str, tokens: int = 100_000) -> None:
    passages = _passages(10 * tokens)
    print(f"| Format | {tokens:,} tokens | {10 * tokens:,} tokens | Time ratio | Memory ratio |")
    print("|---|---|---|---|---|")
    # A new process for each read, so that none finds memory that another has left.
    pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as folder:
        for suffix in suffixes or WRITERS:
            write, paths = WRITERS[suffix], []
            for count in (5, len(passages) // 10, len(passages)):
                paths.append(Path(folder, f"{count}.{suffix}"))
                paths[-1].write_bytes(write(passages[:count]))
            small, large = (pool.submit(_measure, paths[0], path).result() for path in paths[1:])
            assert (small[0], large[0]) == (tokens, 10 * tokens), suffix
            sizes = " | ".join(f"{s:.2f} s, {peak / 1e6:.0f} MB" for _, s, peak in (small, large))
            print(f"| {suffix} | {sizes} | {large[1] / small[1]:.1f} | {large[2] / small[2]:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
