"""Makes any text valid in an XML or HTML document."""

import re
from html import escape

# The complement of the Char production of XML 1.0. A character reference cannot express these either.
_FORBIDDEN_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def replace_forbidden_characters(text: str) -> str:
    """Return `text` with U+FFFD for each character that XML forbids."""
    return _FORBIDDEN_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", text)


def escape_xml(text: str) -> str:
    """Return `text` as element content or as a quoted attribute value."""
    return escape(replace_forbidden_characters(text))
