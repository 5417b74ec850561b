"""The prose of a wiki page.

A full parser spends most of its time on templates, tables and references, all of which are thrown
away here. Each step below is one pass, so its time grows in step with the page, broken or not.
"""

import re
from collections.abc import Collection

from embedlab.corpus.io.tags import unescape_html

_NOT_PROSE = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|hiero|graph|mapframe|maplink|"
    "source|syntaxhighlight|pre|table|includeonly|templatedata|inputbox|categorytree|style|script"
)
_OPAQUE = re.compile(rf"<(?:!--|({_NOT_PROSE})\b[^<>]*>)", re.I)
_BRACES = re.compile(r"\{\{|\}\}|\n[ \t:]*+\{\||\n[ \t]*+\|\}(?!\}[^}])")
_TABLE_ROW = re.compile(r"\n[ \t]*+[|!][^\n]*")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:|mailto:|//)[^\s\[\]]*+([^\[\]\n]*+)\]")
_ADDRESS = re.compile(r"https?://[^\s<>\[\]|]+|ISBN [0-9Xx-]{10,}")
_LINK = re.compile(r"\[\[((?:[^\[\]]++|\[(?!\[)|\](?!\]))*+)\]\]")
_MEDIA = re.compile(r"\.(?:jpe?g|png|gif|svg|tiff?|webp|og[gva]|webm|wav|mp3|midi?|pdf|djvu)\s*$")
_HIDDEN_LINKS = {"file", "image", "media", "category"}
_SEPARATING_TAG = re.compile(r"</?(?:br|hr|p|div|li|d[dt]|blockquote|su[bp])\b[^<>]*>", re.I)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_HEADING = re.compile(r"\n=++([^\n]*)")
_BULLET = re.compile(r"\n(?:[*#:;]++ *|----+)")
_EMPHASIS = re.compile("''+")
_SWITCH = re.compile(r"__[^\W_]++(?:_[^\W_]++){0,5}__")
# Wikis with several scripts, such as the Chinese and Serbian ones, write -{flags|variants}-.
_CONVERSION = re.compile(r"-\{(?:([A-Za-z; -]*+)\|)?((?:[^{}]|\}(?!-))*+)\}-")
_VARIANT = re.compile(r"(?:^|;)(?:([^;:]*?)=>)?\s*(?:zh|[a-z]{2,3}(?=-))(?:-[a-zA-Z]+)*\s*:")


def plain_text(wikitext: str, namespaces: Collection[str] = ()) -> str:
    """`namespaces` are the wiki's own names for File, Category and so on, case-folded."""
    text = _without_templates(_without_opaque_tags(f"\n{wikitext}\n"))
    text = _TABLE_ROW.sub("", text)  # Of tables that a template opened, or that nothing closed.
    for _ in range(2):  # One may stand inside another.
        text = _CONVERSION.sub(_one_variant, text)
    text = _ADDRESS.sub("", _EXTERNAL_LINK.sub(r"\1", text))
    for _ in range(3):  # From the inside out: a picture's caption may hold links and pictures.
        text = _LINK.sub(lambda link: _label(link[1], namespaces), text)
    text = _TAG.sub("", _SEPARATING_TAG.sub(" ", text))
    text = _HEADING.sub(lambda heading: f"\n\n{heading[1].strip('= ')}\n", text)
    text = _SWITCH.sub("", _EMPHASIS.sub(_apostrophe, _BULLET.sub("\n", text)))
    return re.sub("\n\n\n+", "\n\n", unescape_html(text)).strip()


def _without_opaque_tags(text: str) -> str:
    """Drop comments, and tags such as `<ref>` together with their content."""
    kept, at = [], 0
    never_closed: set[str] = set()
    while opening := _OPAQUE.search(text, at):
        kept.append(text[at : opening.start()])
        at = opening.end()
        closer = rf"</{opening[1].lower()}\s*>" if opening[1] else "-->"
        if opening[0].endswith("/>") or closer in never_closed:
            continue
        if closing := re.compile(closer, re.I).search(text, at):
            at = closing.end()
        else:
            never_closed.add(closer)
    return "".join([*kept, text[at:]])


def _without_templates(text: str) -> str:
    """Drop `{{templates}}` and `{| tables |}`, however they nest."""
    opened: dict[str, list[int]] = {"{{": [], "{|": []}
    spans: list[tuple[int, int]] = []
    for mark in _BRACES.finditer(text):
        sign = mark[0][-2:]
        if sign in opened:
            opened[sign].append(mark.start())
            continue
        if starts := opened["{{" if sign == "}}" else "{|"]:
            start = starts.pop()
            for inner in opened.values():
                while inner and inner[-1] > start:
                    inner.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, mark.end()))
    # A table that nothing closes loses its first line here, and its rows later.
    ends = [0, *(end for _, end in spans)]
    kept = (text[end:start] for end, (start, _) in zip(ends, [*spans, (len(text), 0)], strict=True))
    return re.sub(r"\{\|[^\n]*", "", " ".join(kept))


def _label(link: str, namespaces: Collection[str]) -> str:
    """What a link shows in running text: nothing for a picture, a category or another language."""
    target, bar, label = link.partition("|")
    prefix, colon, page = target.strip().casefold().partition(":")
    if colon and prefix:
        prefix = prefix.strip().replace("_", " ")
        if prefix in _HIDDEN_LINKS or prefix in namespaces or _MEDIA.search(page):
            return ""
    # A dump does not list its aliases. Unlike "Dune: Part Two", they have no space at the colon.
    if colon and not bar and not page.startswith(" "):
        return ""
    return label or target


def _one_variant(conversion: "re.Match[str]") -> str:
    """The first variant. Some flags only set a rule for the page or its title, and show nothing."""
    flags, rules = {flag.strip() for flag in (conversion[1] or "").split(";")}, conversion[2]
    if flags & {"H", "T", "D", "N", "-"}:
        return ""
    before, *variants = _VARIANT.split(rules)
    if "R" in flags or before or not variants:
        return rules
    return (variants[0] or variants[1]).strip("; ")


def _apostrophe(quotes: "re.Match[str]") -> str:
    """Four quotes are an apostrophe before bold, as in `l''''eau'''`."""
    return "'" if len(quotes[0]) == 4 else ""
