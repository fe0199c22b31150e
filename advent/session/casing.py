"""Converts uppercase text to sentence case, for --mixed-case."""

import re

_SENTENCE_START = re.compile(r'(^\W*|[.!?]["\')]*\s+["(]*|\n\n\W*)([a-z])|\b(i)\b')


def convert_to_sentence_case(text: str) -> str:
    """Convert each paragraph of `text` in which at least a third of the letters are uppercase."""
    return "\n\n".join(map(_convert_paragraph, text.split("\n\n")))


def _convert_paragraph(paragraph: str) -> str:
    if sum(map(str.islower, paragraph)) > 2 * sum(map(str.isupper, paragraph)):
        return paragraph
    return _SENTENCE_START.sub(lambda match: (match[1] or "") + (match[2] or match[3]).upper(), paragraph.lower())
