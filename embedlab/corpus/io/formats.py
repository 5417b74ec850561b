"""The formats that a corpus can have, by the names that `--format` takes."""

from dataclasses import dataclass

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
    function: str = "read"
    """The reader's name in its module."""


FORMATS = {
    "text": Format("text", "plain", "txt text"),
    "markdown": Format("Markdown", "documents.html", "md markdown", function="read_markdown"),
    "html": Format("HTML", "documents.html", "html htm xhtml"),
    "docx": Format("docx", "documents.docx", "docx", states_encoding=True),
    "pdf": Format("PDF", "documents.pdf", "pdf", states_encoding=True),
    "csv": Format("CSV", "records.tables", "csv", "column", is_table=True),
    "tsv": Format("TSV", "records.tables", "tsv tab", "column", is_table=True),
    "xlsx": Format(
        "xlsx", "records.tables", "xlsx xlsm", "column", is_table=True, states_encoding=True
    ),
    "json": Format("JSON Lines", "records.json_lines", "jsonl ndjson json", "field"),
    "subtitles": Format(
        "subtitles", "transcripts.subtitles", "srt vtt sbv ass ssa lrc mpl smi sami", "track"
    ),
    "ttml": Format("TTML subtitles", "transcripts.ttml", "ttml dfxp itt"),
    "elan": Format("ELAN", "transcripts.elan", "eaf", "tier"),
    "toolbox": Format("Toolbox", "transcripts.toolbox", "tbt sfm", "marker"),
    "conllu": Format("CoNLL-U", "annotated.conllu", "conllu conllup cupt", "column"),
    "conll": Format("CoNLL", "annotated.vertical", "conll iob iob2 bio", "column"),
    "vertical": Format("vertical", "annotated.vertical", "vrt vert", "column"),
    "leipzig": Format("Leipzig sentences", "plain", "", function="read_leipzig"),
    "wikiextractor": Format("WikiExtractor", "wiki.wikiextractor", ""),
    "mediawiki": Format("MediaWiki dump", "wiki.mediawiki", "", states_encoding=True),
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
    raise InputError(f"“{given}” is no format. Choose one of {', '.join(FORMATS)}.")
