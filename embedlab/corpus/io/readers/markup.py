"""What the readers of XML, and of formats that borrow its tags, have in common."""

import re

from lxml import etree

from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.tags import unescape_html
from embedlab.corpus.limits import LARGEST_XML, entities_refused
from embedlab.errors import InputError

_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def local_name(element: etree._Element) -> str:
    """Its name without the namespace."""
    return str(element.tag).rpartition("}")[2]


def attributes(tag: str) -> dict[str, str]:
    """The attributes of a tag that no XML parser would take, since its file is not well formed."""
    return {name: unescape_html("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def xml_tree(file: InputFile) -> etree._Element:
    """The whole file. It is decoded as any other, since an editor may have saved it anew."""
    file.refuse_over(LARGEST_XML)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    text = file.text()
    if re.search(r"<!ENTITY\s", text):
        raise entities_refused(file.name)
    try:
        return etree.fromstring(text.lstrip().encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"Line {error.lineno or 1:,} of {file.name} is not valid XML. Save the file again "
            "from the program that made it, or copy it again if it is cut short."
        ) from None
