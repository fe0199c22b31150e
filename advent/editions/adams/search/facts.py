"""The facts and operator costs of the relaxed problem."""

from enum import IntEnum, auto
from typing import NamedTuple

ANY_ROOM = -1000  # a location: the player's room, whichever that is
LIKELY_PERCENT = 25  # an automatic line with this chance or more is expected to run
TRANSFER_COST, ACTION_COST, COUNTER_COST, LUCK_COST = 1, 2, 3, 10**6


class Kind(IntEnum):
    AT = auto()  # the player is in room `subject`
    IN = auto()  # item `subject` is at location `value`
    OUT = auto()  # it is not
    PRESENT = auto()  # it is at `value`, or carried
    BESIDE = auto()  # it lies where item `value` does
    WITH = auto()  # it is beside that item, or carried
    CARRIED_TO = auto()  # the player can be in room `value` with it
    DROPPED = auto()  # it can be left in any room
    FLAG = auto()
    SAFE = auto()  # the player can survive in room `subject`
    SAVED = auto()  # a room register holds room `subject`
    RESTORED = auto()  # a line can move the player to the room in a register


class Fact(NamedTuple):
    kind: Kind
    subject: int
    value: int = 0
