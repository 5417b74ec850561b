"""A wiki page as the smoothing paper cleaned it: by the rules of Matt Mahoney's wikifil.

These rules know nothing of nesting, so they leave pieces of markup among the words. That is kept
on purpose, since the point is to have the paper's tokens. `wikitext.py` gives cleaner prose.
"""

import regex

# (*SKIP) goes on from where a search for a closing mark failed, which keeps each rule to one pass.
_RULES = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<ref[^<]*+</ref>", ""),  # References, unless they hold a tag.
        (r"<[^>]*+(*SKIP)>", ""),  # Other tags, but not their content.
        (r"\[http:[^\] ]*", "["),  # A link's address, but not its label, and not https.
        (r"(?i)\|(?:thumb|left|right|[0-9]+px)", ""),  # A picture's options,
        (r"(?i)\[\[image:[^\[\]]*\|", ""),  # and its name, but not its caption.
        (r"(?i)\[\[category:([^|\]]*+)[^\]]*+(*SKIP)\]\]", r"[[\1]]"),  # A category shows its name.
        (r"\[\[[a-z-]*+:[^\]]*+(*SKIP)\]\]", ""),  # Links to other languages.
        (r"\[\[[^|\]]*+(*SKIP)\|", "[["),  # The target of a link with a label.
        (r"\{\{[^}]*+(*SKIP)\}\}", ""),  # Templates and then tables, to the first closing brace.
        (r"\{[^}]*+(*SKIP)\}", ""),
        (r"[\[\]]", ""),
        (r"&[^;]*+(*SKIP);", " "),  # Entities, and so all text from a lone & to a semicolon.
    )
]


def enwik_text(wikitext: str) -> str:
    """The text that the `enwik` tokenizer is given. A page that mentions #redirect has none."""
    if "#redirect" in wikitext.lower():
        return ""
    # The script reads raw XML, where a quotation mark is an entity and so ends a lone &.
    text = wikitext.replace('"', "&quot;").replace("&lt;", "<").replace("&gt;", ">")
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text
