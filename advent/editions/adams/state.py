"""The tables and mutable state of a game. Output accumulates in a buffer, with no implicit newlines."""

from collections.abc import Callable, Mapping

import attrs

from advent.editions.adams import default_messages
from advent.editions.adams.database import LAMP, Database, Dialect
from advent.engine.fields import declare_attribute, declare_variable
from advent.engine.rng import Woods1995Rng
from advent.engine.state import GameState
from advent.model.travel import CARRIED

FLAG_COUNT, ALTERNATE_COUNTER_COUNT, SAVED_ROOM_COUNT = 32, 16, 16
DARK_FLAG, LAMP_SPENT_FLAG = 15, 16


@attrs.frozen(eq=False, repr=False)
class CompiledAction:
    """A compiled action, with the continuation lines that follow it."""

    noun: int  # for an automatic line, its percentage
    conditions: tuple[tuple[Callable[[AdamsState, int], bool], int], ...]
    run: Callable[[AdamsState], bool]  # returns whether to run the continuations
    continuations: tuple[CompiledAction, ...]

    def is_satisfied(self, state: AdamsState) -> bool:
        for condition, value in self.conditions:  # noqa: SIM110 - a loop is twice as fast as all()
            if not condition(state, value):
                return False
        return True


@attrs.frozen(kw_only=True, eq=False, repr=False)
class AdamsTables:
    database: Database
    dialect: Dialect
    verbs: Mapping[str, int]
    nouns: Mapping[str, int]
    automatic: tuple[tuple[int, CompiledAction], ...]  # (draw index, action), if its chance is nonzero
    draws_per_pass: int
    commands: Mapping[tuple[int, int], tuple[CompiledAction, ...]]  # by verb and noun, including wildcard-noun lines
    headings: list[str]  # by room: its text and exits
    names: list[str]  # by item
    messages: list[str]
    initial_locations: list[int]
    strip_markers: Callable[[str], str]


class AdamsState(GameState):
    rng: Woods1995Rng
    tables: AdamsTables = declare_attribute()
    output_buffer: str = declare_attribute("")
    needs_redraw: bool = declare_attribute(False)  # the description may have changed
    is_player_command: bool = declare_attribute(False)  # a command is running, not the automatic pass

    light_time: int = declare_variable("lamp.life", 0)
    flags: list[bool] = declare_variable("flags", [False] * FLAG_COUNT, in_state_key=True)
    counter: int = declare_variable("counter", 0, in_state_key=True)
    alternate_counters: list[int] = declare_variable(
        "alternate_counters", [0] * ALTERNATE_COUNTER_COUNT, in_state_key=True
    )
    saved_room: int = declare_variable("saved_room", 0, refers_to="room", in_state_key=True)
    saved_rooms: list[int] = declare_variable(
        "saved_rooms", [0] * SAVED_ROOM_COUNT, refers_to="room", in_state_key=True
    )
    noun: str = declare_variable("parser.noun", "")  # as typed
    last_description: str = declare_variable("description.text", "")
    last_described_room: int = declare_variable("description.room", -1, refers_to="room")

    def emit_text(self, text: str) -> None:
        self.output_buffer += text

    def end_line(self) -> None:
        if not self.output_buffer.endswith("\n"):
            self.output_buffer += "\n"

    def is_present(self, item: int) -> bool:
        return self.item_locations[item] in (CARRIED, self.room)

    def is_dark(self) -> bool:
        return self.flags[DARK_FLAG] and not self.is_present(LAMP)

    def is_overloaded(self) -> bool:
        limit, load = self.tables.database.max_load, self.item_locations.count(CARRIED)
        return load == limit if self.tables.dialect is Dialect.SCOTTKIT else 0 <= limit <= load

    def move_item(self, item: int, location: int) -> None:
        self.needs_redraw |= self.item_locations[item] == self.room
        self.item_locations[item] = location

    def list_item_names(self, location: int) -> list[str]:
        names, locations = self.tables.names, self.item_locations
        return [names[item] for item, item_location in enumerate(locations[: len(names)]) if item_location == location]

    def describe_room(self) -> str:
        if self.is_dark():
            return default_messages.TOO_DARK
        items = self.list_item_names(self.room)
        return self.tables.headings[self.room] + (
            default_messages.VISIBLE_ITEMS.format(default_messages.ITEM_SEPARATOR.join(items)) if items else ""
        )

    def redraw_room(self, force: bool = False) -> None:
        description = self.describe_room()
        plain_description = self.tables.strip_markers(description)
        if force or plain_description != self.last_description or self.room != self.last_described_room:
            self.end_line()
            self.emit_text(description)
            self.last_description, self.last_described_room = plain_description, self.room
            self.is_room_unseen = self.is_dark()
            self.described_rooms |= (not self.is_room_unseen) << self.room

    def kill_player(self) -> None:
        """Move the player to the last room, where the game continues."""
        self.flags[DARK_FLAG], self.room = False, len(self.tables.headings) - 1
        self.redraw_room()
