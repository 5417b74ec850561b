"""The formats that a corpus can have, by the names that `--format` takes."""

from dataclasses import dataclass

from embedlab.corpus.tokenize.cleaning import TextKind
from embedlab.errors import InputError


@dataclass(frozen=True)
class Format:
    title: str
    module: str
    """Under `readers`."""
    suffixes: str
    """With spaces between them."""
    part: str | None = None
    """What `--column` chooses in it, if anything."""
    is_table: bool = False
    states_encoding: bool = False
    kind: TextKind = "prose"
    function: str = "read"
    """The reader's name in its module."""

    @property
    def family(self) -> str:
        """The same for the formats in which one choice of `--column` means the same."""
        return "records" if self.module.startswith("records.") else self.module


FORMATS = {
    "text": Format("text", "plain", "txt text"),
    "markdown": Format("Markdown", "documents.html", "md markdown", function="read_markdown"),
    "html": Format("HTML", "documents.html", "html htm xhtml"),
    "docx": Format("docx", "documents.docx", "docx", states_encoding=True),
    "pdf": Format("PDF", "documents.pdf", "pdf", states_encoding=True, kind="typeset"),
    "tei": Format("TEI", "documents.tei", "tei"),
    "csv": Format("CSV", "records.tables", "csv", "column", is_table=True),
    "tsv": Format("TSV", "records.tables", "tsv tab", "column", is_table=True),
    "xlsx": Format(
        "xlsx", "records.tables", "xlsx xlsm", "column", is_table=True, states_encoding=True
    ),
    "parquet": Format(
        "Parquet",
        "records.tables",
        "parquet pq",
        "column",
        states_encoding=True,
        function="read_parquet",
    ),
    "json": Format("JSON Lines", "records.json_lines", "jsonl ndjson json", "field"),
    "subtitles": Format(
        "subtitles",
        "transcripts.subtitles",
        "srt vtt sbv ass ssa lrc mpl smi sami",
        "track",
        kind="captions",
    ),
    "ttml": Format(
        "TTML subtitles", "transcripts.ttml", "ttml dfxp itt", "language", kind="captions"
    ),
    "elan": Format("ELAN", "transcripts.elan", "eaf", "tier", kind="transcript"),
    "toolbox": Format("Toolbox", "transcripts.toolbox", "tbt sfm", "marker", kind="transcript"),
    "conllu": Format("CoNLL-U", "annotated.conllu", "conllu conllup cupt", "column", kind="tokens"),
    "conll": Format("CoNLL", "annotated.vertical", "conll iob iob2 bio", "column", kind="tokens"),
    "vertical": Format("vertical", "annotated.vertical", "vrt vert", "column", kind="tokens"),
    "leipzig": Format("Leipzig sentences", "plain", "", function="read_leipzig"),
    "wikiextractor": Format("WikiExtractor", "wiki.wikiextractor", ""),
    "mediawiki": Format("MediaWiki dump", "wiki.mediawiki", "", states_encoding=True, kind="clean"),
}

BY_SUFFIX = {suffix: name for name, form in FORMATS.items() for suffix in form.suffixes.split()}
_OTHER_NAMES = {form.title.lower(): name for name, form in FORMATS.items()} | {
    "sub": "subtitles",
    "webvtt": "subtitles",
    "conll2003": "conll",
    "conll-2003": "conll",
    "xml": "mediawiki",
}


def format_name(given: str) -> str:
    """The name in `FORMATS`. A suffix or a title, such as `srt` or `CoNLL-U`, serves too."""
    typed = str(given).strip().lower().removeprefix(".")
    if typed in FORMATS:
        return typed
    if name := BY_SUFFIX.get(typed) or _OTHER_NAMES.get(typed):
        return name
    raise InputError(
        f"“{given}” is not a format that embedlab reads. Choose one of {', '.join(FORMATS)}."
    )
