"""Languages: their codes, and where their spelling needs more than Unicode's default rules."""

import re
from dataclasses import dataclass
from functools import lru_cache

from embedlab.errors import InputError


@dataclass(frozen=True)
class Language:
    """One language's rules. The patterns match a whole lower-case word, less its apostrophe."""

    elision: bool = False
    """An apostrophe joins two words, as in `l'eau`."""
    initial: str = ""
    """The words that may begin with an apostrophe."""
    final: str = ""
    """The words that may end with one."""
    surely_final: tuple[str, ...] = ()
    """Those of them that are too common to be taken for the end of a quotation."""
    apostrophe: str = "'"
    """How tokens spell it."""
    dotless_i: bool = False
    """`I` is the capital of `ı`."""
    variants: tuple[str, str] = ("", "")
    """Letters that other keyboards and older encodings put for the language's own, and those."""
    syllables: bool = False
    """Spaces stand between syllables, not between words."""


HEBREW_WORD = r".*\p{WB=Hebrew_Letter}\p{M}*"

_TURKIC = Language(dotless_i=True, variants=("șț", "şţ"))
_POLYNESIAN = Language(initial="[aeiouāēīōūáéíóú].*", apostrophe="ʻ")

_TABLE = {
    "ca co fr ga lb oc rm": Language(elision=True),
    "it": Language(elision=True, final="be|da|di|e|fa|mo|po|sta|va", surely_final=("e", "po")),
    # The final apostrophe stands for a silent għ, and the initial one for the rest of “lil”.
    "mt": Language(elision=True, initial="i?l", final=".*a", surely_final=("ma", "ta")),
    "az tr": Language(elision=True, dotless_i=True, variants=_TURKIC.variants),
    "crh gag": _TURKIC,
    "uz": Language(final=".*[go]"),
    # In Mayan languages it marks an ejective or a glottal stop.
    "cak ctu kek mam quc tzh tzj tzo yua": Language(final=".*[aeiouáéíóúäëïöübhkpqstxz]"),
    "nv so": Language(final=r".*[aeiouáéíóąęįǫ]\p{M}*"),
    "ha": Language(initial="y.*"),
    "haw sm to ty": _POLYNESIAN,
    "he iw yi": Language(final=HEBREW_WORD),
    "ro mo": Language(variants=("şţ", "șț")),
    "fa ur": Language(variants=("كيى٠١٢٣٤٥٦٧٨٩", "کیی۰۱۲۳۴۵۶۷۸۹")),
    "ckb": Language(variants=("كيى", "کیی")),
    "ps": Language(variants=("ك", "ک")),
    "vi": Language(syllables=True),
}
LANGUAGES = {code: rules for codes, rules in _TABLE.items() for code in codes.split()}

# langcodes would make these `fil` and `sr`, and refuse the last. Wikipedia keeps them apart.
_WIKIPEDIAS = {"tgl": "tl", "hbs": "sh", "simple": "en"}


@lru_cache(maxsize=64)
def language_code(language: str) -> str:
    """`tr` for `tr`, `TR`, `tr-TR`, `tur`, `Turkish` or `Türkçe`."""
    typed = language.strip().lower()
    tag = re.fullmatch(r"([a-z]{2,3}|simple)(?:[-_][a-z0-9]+)*", typed)
    code = tag[1] if tag else _named(language)
    if len(code) == 2 or code in _WIKIPEDIAS:  # The usual case needs no import.
        return _WIKIPEDIAS.get(code, code)
    import langcodes

    return langcodes.Language.get(code).language or code


@lru_cache(maxsize=64)
def language_of(code: str) -> Language:
    """The rules of a language or, as for Iranian Persian (`pes`), of its macrolanguage."""
    if len(code) > 2 and code not in LANGUAGES:
        import langcodes

        code = langcodes.Language.get(code).prefer_macrolanguage().language or code
    return LANGUAGES.get(code, Language())


@lru_cache(maxsize=64)
def language_name(code: str) -> str:
    """`Maltese` for `mt`, or the code in quotes if it has no name."""
    if code == "en":  # The usual case needs no import.
        return "English"
    import langcodes

    name = langcodes.Language.get(code).display_name() if langcodes.tag_is_valid(code) else ""
    return name if name and not name.startswith("Unknown") else f"“{code}”"


def _named(name: str) -> str:
    """The language with just this name. `langcodes.find` would take “Romanien” for Romani."""
    from language_data import names
    from language_data.util import data_filename

    key = names.normalize_name(name.encode(errors="replace").decode())
    for language_of_name in ("und", "en"):  # Well-known names in any language, then rare ones.
        codes = names.load_trie(data_filename(f"trie/{language_of_name}/name_to_language.marisa"))
        if key in codes:
            return names.get_trie_value(codes, key).partition("-")[0]
    raise InputError(
        f"“{name}” is not a known language code or name. Give one such as en, mt, tur or Turkish."
    )
