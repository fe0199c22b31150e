"""How the 430 reads a line: any spacing, and five slots to a word. A digit or a rare symbol fills two slots."""

import re

from advent import a5
from advent.editions.common.tokenizer import ECHO_LENGTH, Token

MAX_LINE_LENGTH = 99

_SHIFT = "\0"
_NEEDS_SHIFT = re.compile(r"""(?=[^A-Z!"'()*+,\-.])(?=.)""")


def _encode_slots(word: str) -> str:
    return _NEEDS_SHIFT.sub(_SHIFT, word.upper())


def make_lookup_key(word: str) -> str:
    return _encode_slots(word)[: a5.WORD_LENGTH]


def tokenize_line(line: str) -> list[Token]:
    words = map(_encode_slots, line[:MAX_LINE_LENGTH].split())
    return [(slots[: a5.WORD_LENGTH], slots[:ECHO_LENGTH].replace(_SHIFT, "")) for slots in words]
