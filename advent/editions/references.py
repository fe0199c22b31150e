"""What an edition's rules refer to and what they do to items, as data for the reports."""

from typing import Literal

import attrs

from advent.model.vocabulary import Word, WordKind

ROOM: Literal["room"] = "room"

# One entry of the vocabulary, or a numbered motion, item, verb, message or room.
type Target = Word | tuple[WordKind | Literal["room"], int]


@attrs.frozen
class Reference:
    kind: str
    text: str
    targets: tuple[Target, ...]
    line: int | None = None  # None if it is in the program, not in the data file
    room: int | None = None
    required_items: tuple[int, ...] = ()
    path: str = ""  # of the TOML file, if `line` is in it


@attrs.frozen(kw_only=True)
class Effect:
    item: int
    cause: str  # a short phrase, such as "wave the rod"
    required_items: tuple[int, ...] = ()  # it has `item` only if that must have been found
    line: int | None = None
    path: str = ""  # of the TOML file, if `line` is in it
    is_closing: bool = False  # it happens only as the cave closes


@attrs.frozen(kw_only=True)
class Placement(Effect):
    room: int | None  # NOWHERE removes the item, CARRIED gives it to the player, and None is known only in play


@attrs.frozen(kw_only=True)
class StateChange(Effect):
    state: int


@attrs.frozen
class RuleDescription:
    references: tuple[Reference, ...]
    effects: tuple[Placement | StateChange, ...]  # apart from taking and dropping


END_OF_TURN_EVENT = "the end of a turn"  # the `event` of a RuleSummary that no command or room triggers


@attrs.frozen
class RuleSummary:
    """A rule that an author wrote, as `advent diff` compares it. Rules that match the same input run in file order."""

    label: str  # only rules with the same one can be versions of each other
    body: str
    event: str  # a verb, or whatever else makes the rule run
    item: str | None = None  # the object that the command must have; None if any will do
