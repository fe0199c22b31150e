"""What a data file says. A cave never changes, so any number of games can share one."""

from __future__ import annotations  # attrs evaluates any others, which would resolve the lazy imports at start-up

from enum import StrEnum
from functools import cached_property
from typing import Literal

import attrs

from advent.fileio import compute_digest
from advent.model.landmarks import Landmarks
from advent.model.map_settings import MapSettings
from advent.model.travel import NOWHERE, TravelRule
from advent.model.vocabulary import Vocabulary
lazy from advent.model.cave_hours import CaveHours
lazy from advent.model.cave_rules import CaveRule

MOVABLE = 0
FIXED = -1
TREASURES = range(50, 80)

# A defect that the parser tolerated: severity, code, line number, room and message.
type Diagnostic = tuple[Literal["error", "warning"], str, int, int | None, str]

# What a cave may hold in a form that is not decoded. Reports show such a feature as unknown, never as absent.
type Feature = Literal["light", "liquids", "pirate", "back", "hints", "treasures", "verb_defaults", "ranks", "sounds"]

# A row of a table whose decoded values have no line of their own: the table, the line number and the row's numbers.
type TableName = Literal["verb-default", "room-bit", "object-bit", "sound"]
type TableRow = tuple[TableName, int, tuple[int, ...]]


class Liquid(StrEnum):
    WATER = "water"
    OIL = "oil"
    WINE = "wine"


@attrs.frozen
class Text:
    text: str  # empty where the file asks for silence
    line: int


@attrs.frozen
class Room:
    number: int
    long: Text | None = None
    short: Text | None = None
    is_lit: bool = False
    is_forced: bool = False  # the player is moved on without a prompt
    liquid: Liquid | None = None
    bars_pirate: bool = False
    forbids_back: bool = False
    hints: tuple[int, ...] = ()
    sound: int = 0  # a message
    is_loud: bool = False  # its sound masks those of items


@attrs.frozen
class Item:
    """What the data files and the reports call an object."""

    number: int
    name: Text | None = None
    states: tuple[Text | None, ...] = ()
    location: int = NOWHERE
    second_location: int = MOVABLE  # or FIXED, or the second room of an item that spans two
    is_treasure: bool = False
    sound: int = 0  # the index of the text that is heard in state 0
    writing: int = 0  # the index of the text that is read in state 0
    line: int = 0  # of its location
    container: int = 0  # the item that it starts inside; `location` is then NOWHERE


@attrs.frozen
class Hint:
    turns: int
    cost: int
    question: int
    answer: int
    line: int


@attrs.frozen
class Rank:
    top_score: int
    text: Text


@attrs.frozen
class Penalty:
    turns: int
    points: int
    text: Text


@attrs.frozen(eq=False, repr=False, slots=False)  # a cached property on slots would import `inspect`
class Cave:
    path: str
    text: str  # of the data file
    edition: str
    rooms: frozendict[int, Room]
    travel_rules: tuple[TravelRule, ...]
    vocabulary: Vocabulary
    items: frozendict[int, Item] = frozendict()
    messages: frozendict[int, Text] = frozendict()
    verb_defaults: frozendict[int, int] = frozendict()
    hints: frozendict[int, Hint] = frozendict()
    ranks: tuple[Rank, ...] = ()
    penalties: tuple[Penalty, ...] = ()
    wizard_messages: frozendict[int, Text] = frozendict()
    landmarks: Landmarks = attrs.Factory(Landmarks)
    map_settings: MapSettings = attrs.Factory(MapSettings)
    replies: frozendict[str, str] = frozendict()  # the author's own wording of stock replies
    rules: tuple[CaveRule, ...] = ()  # from the TOML file, in its order
    hours: CaveHours | None = None  # from the TOML file; without them the cave is always open
    program: object = None  # the actions that the file itself holds, if any; only its edition reads them
    spec_key: str = ""  # in the registry of editions; several relatives can share the name in `edition`
    encoding: str = "utf-8"  # of the file
    configuration_text: str = ""  # of the TOML file
    configuration_digest: str = ""  # of the TOML file's settings
    unknown_features: frozenset[Feature] = frozenset()
    diagnostics: tuple[Diagnostic, ...] = ()
    table_rows: tuple[TableRow, ...] = ()

    @cached_property
    def digest(self) -> str:
        """Identifies the data file's content, apart from spacing and line ends."""
        return compute_digest(self.text)

    def list_rule_rooms(self, rule: CaveRule) -> tuple[int, ...]:
        """Without `when.room`, a fixed item that `rule` needs limits it to the rooms in which that item starts."""
        items = (self.items[number] for number in rule.required_items if number in self.items)
        if rule.rooms or not (item := next((item for item in items if item.second_location != MOVABLE), None)):
            return rule.rooms
        return tuple(room for room in (item.location, item.second_location) if room in self.rooms)

    def list_texts(self) -> list[Text]:
        texts = [
            *(text for room in self.rooms.values() for text in (room.long, room.short)),
            *(text for item in self.items.values() for text in (item.name, *item.states)),
            *self.messages.values(),
            *self.wizard_messages.values(),
            *(rank.text for rank in self.ranks),
            *(penalty.text for penalty in self.penalties),
        ]
        return [text for text in dict.fromkeys(texts) if text]

    def __repr__(self) -> str:
        return f"<Cave {self.path}: {self.edition}, {len(self.rooms)} rooms>"
