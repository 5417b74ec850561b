"""Which format a file has: the one asked for, or what its start shows, or what its name says."""

import re
from pathlib import PurePosixPath

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.files import ZIP_MAGIC, is_tar, nested_archive
from embedlab.corpus.io.formats import BY_SUFFIX, FORMATS, Format
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.layout import is_vertical, text_layout
from embedlab.corpus.io.streams import decompressor
from embedlab.corpus.limits import entities_refused
from embedlab.message import Flag, Message

_TEXT_PLEASE = "Choose a file with text."
_UNREAD = {
    "png|jpe?g|gif|svg|webp|tiff?|bmp|ico|heic": ("it is a picture", _TEXT_PLEASE),
    "mp[34]|wav|mov|avi|ogg|mkv|m4a|flac": ("it is sound or video", _TEXT_PLEASE),
    "css|js|py|ipynb|sql|exe|woff2?|ttf": ("it is code or a font", _TEXT_PLEASE),
    "vec|embedlab|np[yz]": ("it holds vectors or a matrix", _TEXT_PLEASE),
    "pfsx|typ|lng|prj": ("it holds the settings of ELAN or Toolbox", _TEXT_PLEASE),
    "doc|odt|rtf|pages|epub|pptx?|tex": ("its format is not supported", "Save it as docx or text."),
    "xls|ods|numbers": ("its format is not supported", "Save it as xlsx or CSV."),
    "7z|rar|zst": ("this kind of archive is not supported", "Unpack it first."),
}

_PROLOGUE = r"\s*+(?:<\?[^>]*>\s*|<!--(?:(?!-->).)*-->\s*)*+"
_XML_ROOT = _PROLOGUE + r"(?:<!DOCTYPE[^>]*>" + _PROLOGUE + r")?<(?:\w+:)?"
_COMMENTS = r"\s*+(?:#[^\n]*\n\s*+)*+"
_TIME = r"\d+:\d\d(?::\d\d)?[.,]\d+"
# Each is matched at the start of a file, and the first that fits stands.
_SIGNATURES = (
    ("pdf", r"%PDF-"),
    ("parquet", r"PAR1\x15"),
    ("mediawiki", _PROLOGUE + r"<(?:!doctype )?mediawiki\b"),
    ("html", _PROLOGUE + r"<(?:!doctype )?html\b"),
    ("tei", _XML_ROOT + r"(?:TEI(?:\.2)?|teiCorpus)[\s>]"),
    ("elan", _PROLOGUE + r"<ANNOTATION_DOCUMENT\b"),
    ("ttml", _PROLOGUE + r"<(?:\w+:)?tt\s[^>]*w3\.org/"),
    ("conllu", r"\s*# *global\.columns *="),
    ("conllu", _COMMENTS + r"1(?:-\d)?(?:\t[^\t\n]+){9}\n"),
    ("conll", r"\s*-DOCSTART-\s"),
    ("wikiextractor", r'\s*<doc id="[^"\n]*"[^\n]* url="[^"\n]*" title="([^\n]*)">\n\1\n'),
    ("subtitles", r"\s*(?:WEBVTT\b|\[Script Info\]|<SAMI>|\[INFORMATION\]\n)"),
    ("subtitles", rf"\s*(?:\d+\s*\n)?\[?{_TIME}(?: *--> *{_TIME}|,{_TIME} *\n)"),
    ("subtitles", r"\s*(?:\{\d+\}\{\d+\}|\[\d+\]\[\d+\][^\n]*\n\[\d+\]\[)"),
    (
        "subtitles",
        r"\s*(?:\[\w+:[^\n]*\]\s*)*\[\d\d:\d\d\.\d+\]|(?:\d+:\d\d:\d\d:[^\d\s][^\n]*\n){2}",
    ),
    ("toolbox", r"\s*\\_sh |(?=\s*\\\w+\s)(?:.*?\n)?\\(?:tx|t|ref|lx)[ \t]"),
    ("json", r'\s*(?:\[\s*)?\{\s*"[^\n"]+" ?:'),
)
# Named entities are often shared as `.tsv`, although a token on each line makes no table.
_CHUNKED = r"(?=.*\tB-)(?:\s*+\S++(?:\t\S++(?=\t))*+\t(?:O|[BI]-\S+)\n){4}"
_AS_TEXT = "Export its text as plain text from the program that made it."
_ONE_LANGUAGE = "Export one language as plain text, or both as columns of a table."
_UNSUPPORTED = {
    r'File type = "ooTextFile': ("it is a Praat file", "Import it in ELAN and save it as .eaf."),
    r"@UTF8\n|@Begin\n": ("it is a CHAT transcript", "Import it in ELAN and save it as .eaf."),
    r"\{\\rtf1": ("it is Rich Text", "Save it as docx or text."),
    r"(?:\d+ \d+ *\n)?(?:\S+(?: -?\d+(?:\.\d+)?(?:e[+-]?\d+)?){5,}+ *\n){2}": (
        "it holds vectors",
        _TEXT_PLEASE,
    ),
}
# These are refused whatever their names, since another reader would take their markers for words.
_OTHER_MARKUP = {
    r"(?=\s*\\\w+\s)(?!.*\n\\(?:tx|ref)\s)(?:.*?\n)?\\c +\d+\s.*?\\v +\d": (
        "it is USFM, a markup for scripture",
        _AS_TEXT,
    ),
    r"\s*\\id [A-Z1-4][A-Z\d]{2}\b.*?\n\\(?:ide|usfm|toc1|mt1?)\s(?!.*\n\\tx\s)|\s*\\v +\d+\s": (
        "it is USFM, a markup for scripture",
        _AS_TEXT,
    ),
    _XML_ROOT + r"usx\b": ("it is USX, a markup for scripture", _AS_TEXT),
    _XML_ROOT + r"osis\b": ("it is OSIS, a markup for scripture", _AS_TEXT),
    _XML_ROOT + r"tmx\b": ("it is TMX, which holds several languages", _ONE_LANGUAGE),
    _XML_ROOT + r"xliff\b": ("it is XLIFF, which holds several languages", _ONE_LANGUAGE),
    _XML_ROOT + r"document\b[^>]*>\s*<interlinear-text\b": (
        "it is interlinear text from FLEx, with glosses among its words",
        "Import it in ELAN and save it as .eaf.",
    ),
    _XML_ROOT + r"(?:lift|languageproject)\b": (
        "it is a lexicon or a project from FLEx",
        "Copy the baseline of its texts into a plain text file.",
    ),
}
_LEIPZIG_INDEX = re.compile(r"-(?:co_[ns]|inv_(?:so|w)|sources|words|meta)\.txt$")
# What embedlab has written often lands in the folder that the corpus came from.
_OWN_OUTPUT = re.compile(
    rb'<!doctype html>.{,300}<meta name="generator" content="embedlab '
    rb"|word\tfrequency\n"  # For the Embedding Projector.
    rb"|(?:\xef\xbb\xbf)?word,count,rank,neighbour,"
    rb"|\xef\xbb\xbf(?:left,word,right,document|word,count,passages,kind,)"
    # The app's tables that quote text. The others are skipped as lists of words.
    rb"|\xef\xbb\xbf(?:Test set,|Planted words,|Tried,|Method,.*\xcf\x81|Times,Repeated text,"
    rb"|Skipped,Why|Name,Format,(?:Enc|Col|Doc)|Context,Share,|Dimension,Spread|Word,Seen"
    rb"|Word seen,|word1,word2,rating|\xce\xbb,)",
    re.S,
)


def recognise(file: InputFile) -> Format:
    name, head = file.name, file.stream.head
    suffix = PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix[1:]
    if not head:
        raise NotText(name, "it is empty")
    # The signatures are ASCII, so without zeros and the byte-order mark UTF-16 shows them too.
    opening = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    opening = re.sub(r"\r+\n?", "\n", opening)
    if file.optional and _OWN_OUTPUT.match(head):
        raise NotText(name, "embedlab wrote it")
    if file.optional and _LEIPZIG_INDEX.search(name) and _starts(opening, r"\d+\t"):
        raise NotText(name, "it is an index or a word list of a Leipzig corpus")
    # A format that was asked for cannot have been meant for the pictures in a folder.
    if file.optional or not file.asked_format:
        for pattern, (reason, remedy) in _UNREAD.items():
            if re.fullmatch(pattern, suffix):
                raise NotText(name, reason, remedy)
    named = file.asked_format or BY_SUFFIX.get(suffix, "text")
    if head.startswith(ZIP_MAGIC) and named in ("docx", "xlsx"):
        return FORMATS[named]
    if head.startswith(ZIP_MAGIC) and suffix != "zip" and not file.stream.compressed:
        remedy = Message("Choose docx or xlsx (", Flag("--format"), "), or name it .zip.")
        raise NotText(name, "it is a zip or an Office file", remedy)
    if head.startswith(ZIP_MAGIC) or decompressor(head) or is_tar(head):
        raise nested_archive(name)
    if _starts(opening, _PROLOGUE + r"<!DOCTYPE[^>]*\[.*<!ENTITY"):
        raise entities_refused(name)
    return FORMATS[file.asked_format or _shown(file, opening, named, suffix)]


def _shown(file: InputFile, opening: str, named: str, suffix: str) -> str:
    _refuse(file, opening, _OTHER_MARKUP)
    for name, signature in _SIGNATURES:
        if _starts(opening, signature):
            return name
    if named == "tsv" and _starts(opening, _CHUNKED):
        return "conll"
    if named != "text":
        return named
    _refuse(file, opening, _UNSUPPORTED)
    if is_vertical(opening):
        return "vertical"
    if _starts(opening, r"\s*<doc\s+\w+=") and suffix != "xml":
        return "wikiextractor"
    if _starts(opening, r"\s*<(?:p|div|h[1-6]|head|body)[\s>]") and suffix != "xml":
        return "html"
    if _is_xml(opening, suffix):
        reason = "it is XML, but not a MediaWiki dump, TEI or another kind that is known"
        raise NotText(file.name, reason, _AS_TEXT)
    return text_layout(file)


def _refuse(file: InputFile, opening: str, formats: dict[str, tuple[str, str]]) -> None:
    for signature, (reason, remedy) in formats.items():
        if _starts(opening, signature):
            raise NotText(file.name, reason, remedy)


def _is_xml(opening: str, suffix: str) -> bool:
    """Text may start with `<unk>` or `<Anna>` too, but then nothing closes a tag."""
    tagged = _starts(opening, _PROLOGUE + r"<[a-z!][^<>]*>")
    closed = re.search(r"</[\w:.-]+>|xmlns", opening) is not None
    return suffix == "xml" or _starts(opening, r"\s*<\?xml\s") or (tagged and closed)


def _starts(opening: str, signature: str) -> bool:
    if signature.startswith(_PROLOGUE) and not opening.lstrip().startswith("<"):
        return False  # This spares prose the time that compiling the patterns of XML takes.
    return re.match(signature, opening, re.I | re.S | re.A) is not None
