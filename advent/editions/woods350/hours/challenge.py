"""The arithmetic of the wizard's challenge. A letter's value is 1 for A, as in the low bits of an A5 character."""

import re
from datetime import datetime
from string import ascii_uppercase

from advent.a5 import WORD_LENGTH
from advent.errors import AdventError
from advent.model.cave_hours import MINUTES_PER_DAY, encode_time

_MULTIPLIER, _MODULUS, _MIN_STEP_COUNT = 1027, 1 << 20, 79
_LETTER_COUNT = len(ascii_uppercase)


def compute_challenge(time: datetime) -> str:
    """The minute seeds a generator, and each base-5 digit of the day sets the steps to the next letter."""
    day, minute = divmod(encode_time(time), MINUTES_PER_DAY)
    state, challenge = 2 * minute + 1, ""
    for _ in range(WORD_LENGTH):
        day, digit = divmod(day, 5)
        state = state * pow(_MULTIPLIER, _MIN_STEP_COUNT + digit, _MODULUS) % _MODULUS
        challenge += ascii_uppercase[state * _LETTER_COUNT // _MODULUS]
    return challenge


def compute_response(challenge: str, magic_number: int, time: datetime) -> str:
    """Scale each difference of adjacent letters by a digit of `magic_number`, and add a digit of `time`."""
    if not re.fullmatch(f"[A-Za-z]{{{WORD_LENGTH}}}", challenge):
        raise AdventError(f"the challenge must be {WORD_LENGTH} letters from A to Z, got {challenge[:30]!r}")
    codes, clock_digits, response = challenge.upper().encode(), 100 * time.hour + time.minute // 10 * 10, ""
    for index, code in enumerate(codes):
        difference = abs(code - codes[(index + 1) % WORD_LENGTH])
        factor, offset = magic_number // 10**index % 10, clock_digits // 10**index % 10
        response += ascii_uppercase[(difference * factor + offset) % _LETTER_COUNT]
    return response
