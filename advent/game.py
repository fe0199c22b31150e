"""The one interface that every edition presents to its callers."""

import os
from collections.abc import Callable, Hashable
from typing import Any, Self
lazy from datetime import datetime

from advent.editions.registry import get_rules, get_search_model
from advent.engine.instrumentation import NO_INSTRUMENTATION, Instrumentation
from advent.engine.rules import MAX_COMMAND_LENGTH, Rules, WordLists
from advent.engine.state import GameState, Request
from advent.errors import AdventError
from advent.model.cave import Cave
lazy from advent.engine.useful_commands import list_useful_commands
lazy from advent.model.cave_rules import CaveRule
lazy from advent.saves import conversion, envelope
lazy from advent.saves.v2 import Move

VALID_SEEDS = range(-(1 << 63), 1 << 64)  # any other is replaced by the generator state that it maps to


class Game:
    """One play of a cave. It never prints, reads, exits or touches a file."""

    __slots__ = ("_moves", "_prior_rooms", "_process_command", "_rules", "_state", "notice", "output", "seed")
    seed: int
    output: str  # the latest reply; at first, the opening text
    notice: str  # after `restore`, what has changed in the cave since the save; otherwise empty

    def __init__(
        self,
        cave: Cave,
        seed: int | None = None,
        *,
        time: datetime | None = None,
        instrumentation: Instrumentation = NO_INSTRUMENTATION,
    ) -> None:
        """`time` is the local time, for a cave with [hours]. Until a game is given one, they do not apply."""
        rules = get_rules(cave, instrumentation)
        if seed is None:
            states = rules.rng_type.get_valid_states()
            seed = states[int.from_bytes(os.urandom(8)) % len(states)]
        try:
            seed = seed.__index__()
        except AttributeError:
            raise AdventError(f"seed must be an int, got {seed!r}") from None
        rng = rules.rng_type.from_seed(seed)
        seed = seed if seed in VALID_SEEDS else rng.state
        state, output = rules.start_game(rng, time)
        self._initialize_fields(rules, state, seed, output, (state.room,), {})

    def _initialize_fields(
        self,
        rules: Rules[Any],
        state: GameState,
        seed: int,
        output: str,
        prior_rooms: tuple[int, ...],  # visited, but not necessarily by one of `moves`
        moves: dict[Move, None],
    ) -> Self:
        self._rules, self._state, self._prior_rooms, self._moves = rules, state, prior_rooms, moves
        self._process_command: Callable[[Any, str], str] = rules.process_command
        self.seed, self.output, self.notice = seed, output, ""
        return self

    def send(self, line: str) -> str:
        """Return the reply to one line of input. Once the game is over, the reply is empty."""
        state = self._state
        source = state.room
        was_unseen = state.is_room_unseen
        state.request = ""
        self.output = output = "" if state.is_over else self._process_command(state, line)
        if (room := state.room) != source:
            move = source, line[:MAX_COMMAND_LENGTH], room, was_unseen, state.is_room_unseen
            if state.is_room_unseen:
                self._moves.pop(move, None)  # `_reveal_destination` needs it to be the last
            self._moves[move] = None
        elif was_unseen and not state.is_room_unseen:
            self._reveal_destination()
        return output

    def set_time(self, time: datetime | None) -> None:
        """Set the local time of the following lines. None changes nothing."""
        if time is not None and self._rules.clock:
            self._rules.clock.set_time(self._state, time)

    def begin_session(self, time: datetime | None) -> None:
        """Set the time at which a player returns to a restored game. In prime time, this suspends it."""
        if time is not None and self._rules.clock:
            self.set_time(time)
            self._rules.clock.begin_session(self._state)

    def _reveal_destination(self) -> None:
        """Mark the last move's destination as seen, because the player has lit the room without leaving it."""
        if self._moves and next(reversed(self._moves))[2] == self.room:
            (source, command, destination, is_source_unseen, _), _ = self._moves.popitem()
            self._moves[source, command, destination, is_source_unseen, False] = None

    @property
    def cave(self) -> Cave:
        return self._rules.cave

    @property
    def rules(self) -> Rules[GameState]:
        """The compiled rules, for this package's own tools. Their interface may change."""
        return self._rules

    @property
    def state(self) -> GameState:
        """The current state, for this package's own tools, which must not modify it. Its fields may change."""
        return self._state

    @property
    def over(self) -> bool:
        return self._state.is_over

    @property
    def turns(self) -> int:
        return self._state.turn_count

    @property
    def score(self) -> int:
        return self._rules.compute_score(self._state)

    @property
    def max_score(self) -> int:
        return self._rules.max_score

    @property
    def room(self) -> int:
        return self._state.room

    @property
    def inventory(self) -> list[str]:
        return self._rules.list_inventory(self._state)

    @property
    def visited(self) -> frozenset[int]:
        """The rooms in which the player has been prompted."""
        rooms = {*self._prior_rooms, *(destination for _, _, destination, _, _ in self._moves)}
        return frozenset(rooms & self.cave.rooms.keys())

    @property
    def view(self) -> str:
        """The room as the player would see it now. Reading this takes no turn."""
        return self._rules.describe_room(self._state)

    @property
    def asking(self) -> bool:
        """Whether the next line answers a question."""
        return self._rules.has_pending_question(self._state)

    @property
    def request(self) -> Request:
        """What the last command asked the caller to do: "save", "restore" or nothing."""
        return self._state.request

    @property
    def time(self) -> datetime | None:
        """The last time that was set, to the minute; None if there is none, or the cave has no [hours]."""
        clock = self._rules.clock
        return clock.get_time(self._state) if clock else None

    @property
    def suspended(self) -> bool:
        """Whether the next line, whatever its text, asks the cave's [hours] for permission to resume."""
        clock = self._rules.clock
        return clock.is_suspended(self._state) if clock else False

    @property
    def new_settings(self) -> str:
        """The [hours] table, as TOML, that a wizard's maintenance has produced for the caller to keep; or empty."""
        clock = self._rules.clock
        return clock.get_new_settings(self._state) if clock else ""

    @property
    def vocabulary(self) -> WordLists:
        return self._rules.list_words()

    def knows(self, word: str) -> bool:
        return self._rules.has_word(word)

    def list_moves(self) -> list[Move]:
        """Return each distinct command that has changed the player's room, with whether darkness hid each end."""
        return list(self._moves)

    def list_described_rooms(self) -> list[int]:
        """Return the rooms whose description the player has been shown."""
        return self._state.list_described_rooms()

    def list_recorded_rules(self) -> list[CaveRule]:
        """Return the rules of the TOML file that have scored or used their one run, with those of the same name."""
        keys = set(self._rules.list_recorded_keys(self._state))
        return [rule for rule in self.cave.rules if rule.key in keys]

    def get_state_key(self) -> Hashable:
        """Return a value that is equal for equal world states, whatever the generator and the turn count."""
        return self._rules.get_state_key(self._state)

    def get_item_locations(self) -> dict[int, int]:
        """Return each item's room by item number: -1 if it is carried, and 0 if it is out of play."""
        locations = self._state.item_locations
        return {item: locations[item] for item in self.cave.items}

    def useful_commands(self) -> list[str]:
        """Return one command for each change that the player can make now. It depends only on the state key."""
        if self.over or self.asking:
            return [] if self.over else ["yes", "no"]
        return list_useful_commands(get_search_model(self._rules), self._state)

    def copy(self) -> Game:
        return Game.__new__(Game)._initialize_fields(
            self._rules, self._state.copy(), self.seed, self.output, self._prior_rooms, self._moves.copy()
        )

    def save(self) -> str:
        save = conversion.capture_state(
            self._rules, self._state, self.seed, self.output, self._prior_rooms, self._moves
        )
        return envelope.encode_save(save)

    @classmethod
    def restore(cls, cave: Cave, text: str, *, instrumentation: Instrumentation = NO_INSTRUMENTATION) -> Self:
        rules = get_rules(cave, instrumentation)
        state, save, notice = conversion.restore_state(rules, text)
        game = cls.__new__(cls)
        game._initialize_fields(rules, state, save.seed, save.output, tuple(save.visited), dict.fromkeys(save.moves))
        game.notice = notice
        return game

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Callable[[Cave, str], Game], tuple[Cave, str]]:
        return Game.restore, (self.cave, self.save())

    def __repr__(self) -> str:
        return f"<Game of {self.cave.path}, seed {self.seed}, turn {self.turns}>"
