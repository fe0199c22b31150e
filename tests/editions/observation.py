"""Replays an edition's recordings, and observes each write to an item and each move of the player."""

import traceback
from functools import cache
from typing import NamedTuple

from advent.editions.registry import get_rules
from advent.editions.woods.puzzles import closing
from advent.editions.woods.state import decode_item_state
from advent.model.cave import MOVABLE
from advent.model.travel import CARRIED, NOWHERE, WORN
from advent.transcripts.reader import parse_transcript
from tests.editions.rule_sets import RULE_SETS_BY_MODULE
from tests.support import get_data_path, get_shared_path, load_classic

HELD = CARRIED, WORN


class Caller(NamedTuple):
    """A frame in a module that has a rule set."""

    module: str
    function: str
    line: int


class Change(NamedTuple):
    kind: str  # "state", "location", or "release" if a fixed item becomes movable
    item: int
    value: int
    callers: tuple[Caller, ...]  # innermost first
    is_movable: bool
    is_closing: bool  # the closing of the cave makes it


class Observations(NamedTuple):
    changes: set[tuple[Change, frozenset[int]]]  # each with the items that the player has found by the end of its turn
    moves: set[tuple[int, str, int]]  # each command between the rooms of its prompt and of the next
    transfers: set[tuple[int, int]]  # the moves that a rule makes directly, even if an exit leads the same way
    callers: set[Caller]  # on the stack at any write to an item


class ObservedList(list):
    """Calls `on_write` with the index, the old value and the new one before each assignment, and adds to `callers`."""

    def __init__(self, values, on_write, callers):
        super().__init__(values)
        self._callers = callers
        self._on_write = on_write

    def __setitem__(self, index, value):
        self._callers.update(_list_callers())
        self._on_write(index, self[index], value)
        super().__setitem__(index, value)


class GameObserver:
    def __init__(self, rules, observations):
        self._rules = rules
        self._observations = observations
        self._found_items = set()
        self._changes = []  # of this turn
        self._state = state = rules.initial_state.copy()
        for item in rules.cave.items.values():  # a rule set may change the initial state
            if state.item_locations[item.number] != item.location:
                self._add_change("location", item.number, state.item_locations[item.number])
        state.item_states = ObservedList(state.item_states, self._observe_state, observations.callers)
        state.item_locations = ObservedList(state.item_locations, self._observe_location, observations.callers)
        state.second_locations = ObservedList(
            state.second_locations, self._observe_second_location, observations.callers
        )
        _observe_transfers(state, observations.transfers)

    def play_transcript(self, transcript):
        state = self._state
        state.rng = self._rules.rng_type.from_seed(transcript.seed)
        self._rules.run_opening(state)
        for turn in transcript.turns[1:]:
            source = state.room
            self._rules.process_command(state, turn.command)
            if state.room != source:
                self._observations.moves.add((source, turn.command, state.room))
            self._found_items.update(state.room_items[state.room])
            self._observations.changes.update((change, frozenset(self._found_items)) for change in self._changes)
            self._changes.clear()

    def _observe_state(self, item, old_state, new_state):
        is_unchanged = decode_item_state(old_state) == decode_item_state(new_state)
        is_revealed = is_unchanged and old_state < 0  # by being found or taken
        if not is_revealed:
            self._add_change("state", item, decode_item_state(new_state), is_unchanged)

    def _observe_location(self, item, source, destination):
        within_reach = (self._state.room, *HELD)
        if destination in within_reach:
            self._found_items.add(item)
        is_handled = source in within_reach and destination in within_reach  # which every movable item allows
        is_reordered = source == destination != NOWHERE  # in the list of its room
        if not is_handled and not is_reordered:
            self._add_change("location", item, destination, source == destination)

    def _observe_second_location(self, item, source, destination):
        if destination > NOWHERE and source != destination:
            self._add_change("location", item, destination)
        elif destination == MOVABLE and self._state.item_locations[item] != NOWHERE:
            self._add_change("release", item, destination, source == destination)

    def _add_change(self, kind, item, value, is_unchanged=False):
        """Record a write. One that changes nothing counts only at the closing, which need not follow any puzzle."""
        state = self._state
        callers = _list_callers()
        is_closing = any(caller.module == closing.__name__ for caller in callers)
        if item not in self._rules.cave.items or (is_unchanged and not is_closing):
            return
        self._found_items.update(state.room_items[state.room])
        is_movable = state.second_locations[item] == MOVABLE
        self._changes.append(Change(kind, item, value, callers, is_movable, is_closing))


def _observe_transfers(state, transfers):
    """Add the source and the destination of each call of `state.move_player` to `transfers`."""
    state_class = type(state)

    def move_player(self, room):
        transfers.add((self.room, room))
        state_class.move_player(self, room)

    state.__class__ = type("ObservedState", (state_class,), {"__slots__": (), "move_player": move_player})


def _list_callers():
    callers = []
    for frame, line in traceback.walk_stack(None):
        module = frame.f_globals.get("__name__")
        if module in RULE_SETS_BY_MODULE:
            callers.append(Caller(module, frame.f_code.co_name, line))
    return tuple(callers)


@cache
def observe_recordings(edition):
    rules = get_rules(load_classic(edition))
    observations = Observations(set(), set(), set(), set())
    for path in sorted(get_shared_path(f"transcripts/{edition}").glob("*.txt")):
        transcript = parse_transcript(path.read_text(), str(path))
        is_wizard = path.name.startswith("wizard")  # the 440's FLY reaches any room, and proofs leave it out
        if transcript.header["data"] == get_data_path(edition).name and not is_wizard:
            GameObserver(rules, observations).play_transcript(transcript)
    return observations
