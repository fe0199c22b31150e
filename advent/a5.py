"""PDP-10 text words: five 7-bit characters, left-justified in 36 bits, with the lowest bit unused.

FORTRAN's A5 format stored text this way, which is why the game reads only five letters of a word.
"""

from collections.abc import Iterable

from advent.errors import AdventError

WORD_LENGTH = 5
BIT_COUNT = 36
_SHIFTS = (29, 22, 15, 8, 1)


def pack(text: str) -> int:
    """Return the unsigned word that holds up to five ASCII characters, padded with blanks."""
    if len(text) > WORD_LENGTH:
        raise AdventError(f"{text!r} is longer than the five characters of a word; use pack_text")
    if not text.isascii():
        raise AdventError(f"{text!r} has characters outside 7-bit ASCII, which a word cannot hold")
    return sum(ord(letter) << shift for letter, shift in zip(text.ljust(WORD_LENGTH), _SHIFTS, strict=True))


def unpack(word: int) -> str:
    """Return the five characters of a signed or unsigned word."""
    bits = to_unsigned(word)
    return "".join(chr(bits >> shift & 0x7F) for shift in _SHIFTS)


def pack_text(text: str) -> list[int]:
    """Pack text of any length, five characters to a word."""
    return [pack(text[start : start + WORD_LENGTH]) for start in range(0, len(text) or 1, WORD_LENGTH)]


def unpack_text(words: Iterable[int]) -> str:
    return "".join(map(unpack, words))


def to_unsigned(word: int) -> int:
    if not -(1 << BIT_COUNT - 1) <= word < 1 << BIT_COUNT:
        raise AdventError(f"{word} does not fit in a word of {BIT_COUNT} bits")
    return word % (1 << BIT_COUNT)


def to_signed(word: int) -> int:
    """Return the two's complement value, as in FORTRAN: text that starts with a letter is negative."""
    bits = to_unsigned(word)
    return bits - (1 << BIT_COUNT) if bits >> BIT_COUNT - 1 else bits


def format_octal(word: int) -> str:
    return f"{to_unsigned(word):012o}"


def apply_mask(word: int) -> int:
    """XOR a word with the mask that Woods used to keep his vocabulary out of core dumps."""
    return to_unsigned(word) ^ pack("PHROG")


def make_lookup_key(text: str) -> str:
    """Return the significant part of a word. Two ASCII words have the same key exactly when they pack alike."""
    return text[:WORD_LENGTH].rstrip(" ")
