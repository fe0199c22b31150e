"""The state of one game of Crowther's, and the tables that it is played from."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import attrs

from advent.editions.common.item_state import ItemState
from advent.engine.fields import declare_attribute, declare_variable
from advent.engine.rng import FortranRng
from advent.model.travel import NOWHERE, Exits
from advent.model.vocabulary import Word

DWARF_COUNT = 3


class CompiledRoom(NamedTuple):
    long_description: str
    short_description: str
    exits: Exits
    is_lit: bool
    is_forced: bool


class ParsedCommand(NamedTuple):
    first_key: str
    second_key: str | None
    echo_suffix: str  # columns 6 to 10, which the echo of a single word includes


@attrs.frozen(eq=False, repr=False)
class CrowtherTables:
    rooms: Mapping[int, CompiledRoom]
    item_texts: list[tuple[str, str]]  # by item: in its initial state, and in any other
    messages: Mapping[int, str]
    words: Mapping[str, Word]  # by lookup key
    verb_rules: Mapping[int, Callable[[CrowtherState], int]]  # each returns its reply
    parse_cache: dict[str, ParsedCommand] = attrs.Factory(dict)


class CrowtherState(ItemState):
    rng: FortranRng
    tables: CrowtherTables = declare_attribute()
    word: str = declare_attribute("")  # the lookup key being dispatched
    echo_suffix: str = declare_attribute("")

    previous_room: int = declare_variable("player.previous_room", NOWHERE, refers_to="room")
    was_dark: bool = declare_variable("player.was_dark", False)  # at the last description
    has_started: bool = declare_variable("started", False, in_state_key=True)
    offered_hint: int = declare_variable("hints.offered", 0, in_state_key=True)  # the message that a yes prints
    second_word: str = declare_variable("parser.second_word", "")  # outlasts its line
    unknown_word_count: int = declare_variable("counts.unknown_word", 0)  # since the last description

    dwarf_clock: int = declare_variable("dwarves.clock", 0)
    dwarf_rooms: list[int] = declare_variable("dwarves.route_rooms", [NOWHERE] * DWARF_COUNT)
    dwarf_previous_rooms: list[int] = declare_variable("dwarves.previous_route_rooms", [NOWHERE] * DWARF_COUNT)
    dwarves_following: list[bool] = declare_variable("dwarves.following", [False] * DWARF_COUNT)

    def emit_message(self, message: int) -> None:
        if text := self.tables.messages.get(message):
            self.output_paragraphs.append(text)

    def emit_text(self, text: str) -> None:
        self.output_paragraphs.append(text)

    def format_echo(self) -> str:
        return f"{self.word:5}{self.echo_suffix:5}" if self.echo_suffix else f"{self.word:5}"

    def move_item(self, item: int, destination: int) -> None:
        source, self.item_locations[item] = self.item_locations[item], destination
        self.update_room_items(item, source, destination)
