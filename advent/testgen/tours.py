"""Extends a game greedily: each leg is the shortest found sequence of commands that covers a new target."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import islice
from random import Random

import attrs

from advent.engine.state import CaveState, GameState
from advent.model.cave import Cave
from advent.model.travel import NOWHERE, group_by_room
from advent.search.explorer.width_search import Transition, WidthSearch
from advent.search.history import History, list_commands
from advent.testgen.recorder import Recorder, Target
from advent.testgen.space import CoverageSpace

REDRAW_COUNT = 12  # idle turns in a room with an uncovered row, after each of which its exits are tried again
LONG_WAIT_TURN_COUNT = 400  # longer than the lamp's usual life

type _Trial = tuple[Transition, list[Target]]


@attrs.frozen(eq=False)
class Tour:
    """A game from its start."""

    commands: tuple[str, ...]
    first_turns: dict[Target, int]  # the number of commands after which each target is first covered


class TourBuilder:
    def __init__(self, cave: Cave, seed: int, rng: Random, poll: Callable[[], None]) -> None:
        """`poll` is called often during a search, and may raise an exception to abort it."""
        self._cave, self._seed, self._rng, self._poll = cave, seed, rng, poll
        self._recorder = Recorder()
        self._space = CoverageSpace(cave, self._recorder)
        self._rules = self._space.rules
        self._rows_by_room = {
            room: {("row", row.line) for row in rows} for room, rows in group_by_room(cave.travel_rules).items()
        }
        self._probed_contexts: set[Hashable] = set()

    def reset_probes(self) -> None:
        self._probed_contexts.clear()

    def record_tour(self, commands: Iterable[str]) -> Tour:
        """Play `commands` until the game is over."""
        return self._play_commands(commands)[0]

    def extend_tour(self, prefix: Iterable[str], uncovered: set[Target], step_limit: int) -> Tour:
        """Play `prefix`, then add legs until `step_limit` steps find no target of `uncovered`."""
        tour, step = self._play_commands(prefix)
        commands, uncovered = list(tour.commands), uncovered - tour.first_turns.keys()
        while uncovered and not step.state.is_over and (leg := self._find_leg(step, uncovered, step_limit)):
            for command in leg:
                step, targets = self._try_command(step, command)
                uncovered.difference_update(targets)
            commands += leg
            step = attrs.evolve(step, history=None)
        return tour if len(commands) == len(tour.commands) else self.record_tour(commands)

    def fetch_item(self, prefix: tuple[str, ...], item: int, step_limit: int) -> tuple[str, ...] | None:
        """Return `prefix` with commands that take `item`, or None if `step_limit` steps find none."""
        self._poll()
        state = self._play_commands(prefix)[1].state
        if state.is_over or item >= self._rules.item_count or state.item_locations[item] == NOWHERE:
            return None
        steps = islice(WidthSearch(self._space, self._rng).iterate_transitions(state), step_limit)
        return next((prefix + list_commands(step.history) for step in steps if step.state.is_carrying(item)), None)

    def find_item_states(self, tours: Iterable[Tour]) -> dict[tuple[int, int], tuple[str, ...]]:
        """Return the shortest prefix of `tours` for each item and each of its positive states."""
        prefixes: dict[tuple[int, int], tuple[str, ...]] = {}
        for tour in tours:
            state = self._play_commands(())[1].state
            if not isinstance(state, CaveState):
                break
            for turn, command in enumerate(tour.commands, 1):
                self._rules.process_command(state, command)
                for key in enumerate(state.item_states):
                    if key[1] > 0 and (key not in prefixes or turn < len(prefixes[key])):
                        prefixes[key] = tour.commands[:turn]
        return prefixes

    def _play_commands(self, commands: Iterable[str]) -> tuple[Tour, Transition]:
        self._recorder.clear_records()
        state, reply = self._rules.start_game(self._rules.rng_type.from_seed(self._seed))
        first_turns = dict.fromkeys(self._recorder.pop_targets(state, reply), 0)
        played_commands: list[str] = []
        for command in commands:
            if state.is_over:
                break
            played_commands.append(command)
            reply = self._rules.process_command(state, command)
            for target in self._recorder.pop_targets(state, reply):
                first_turns.setdefault(target, len(played_commands))
        return Tour(tuple(played_commands), first_turns), Transition(state, reply, None)

    def _try_command(self, step: Transition, command: str) -> _Trial:
        state = step.state.copy()
        reply = self._rules.process_command(state, command)
        return Transition(state, reply, (step.history, command)), self._recorder.pop_targets(state, reply)

    def _find_leg(self, start: Transition, uncovered: set[Target], step_limit: int) -> tuple[str, ...]:
        """A leg that ends the game is returned only if there is no other."""
        final_history: History = None
        for step, targets in self._iterate_trials(start, uncovered, step_limit):
            if not uncovered.isdisjoint(targets):
                if not step.state.is_over:
                    return list_commands(step.history)
                final_history = final_history or step.history
        return list_commands(final_history)

    def _iterate_trials(self, start: Transition, uncovered: set[Target], step_limit: int) -> Iterator[_Trial]:
        self._poll()
        yield from (self._try_command(start, command) for command in self._space.list_commands(start.state))
        yield from self._probe_state(start, [])
        visited_rooms: set[int] = set()
        for step in islice(WidthSearch(self._space, self._rng).iterate_transitions(start.state), step_limit):
            yield step, (targets := self._recorder.pop_targets(step.state, step.reply))
            if not step.state.is_over:
                yield from self._probe_state(step, targets)
                if step.state.room not in visited_rooms:
                    visited_rooms.add(step.state.room)
                    yield from self._wait_in_room(step, uncovered)
        for command in self._space.wait_commands:
            yield from self._repeat_command(start, command, LONG_WAIT_TURN_COUNT)

    def _probe_state(self, step: Transition, targets: list[Target]) -> Iterator[_Trial]:
        """Try the probe commands if an item or a printed text is in a context in which they have not all failed."""
        contexts = [*self._space.list_contexts(step.state), *(target for target in targets if target[0] == "text")]
        if not self._probed_contexts.issuperset(contexts):
            self._poll()
            for command in self._space.list_probe_commands(step.state, step.reply, self._rng):
                yield (trial := self._try_command(step, command))
                if self._is_asking(trial[0].state):
                    yield from (self._try_command(trial[0], answer) for answer in ("no", "yes"))
            self._probed_contexts.update(contexts)

    def _wait_in_room(self, step: Transition, uncovered: set[Target]) -> Iterator[_Trial]:
        """Pass turns, which redraws the room's random exits and makes its hints due."""
        self._poll()
        room, cave = step.state.room, self._cave
        hints = (
            [cave.hints[number] for number in cave.rooms[room].hints if number in cave.hints]
            if room in cave.rooms
            else []
        )
        texts = ((hint.turns, cave.messages.get(hint.answer)) for hint in hints)
        hint_delay = max((turns for turns, text in texts if text and ("text", text.line) in uncovered), default=0)
        for command in self._space.wait_commands[:1]:
            yield from self._repeat_command(step, command, min(hint_delay, LONG_WAIT_TURN_COUNT))
            if not uncovered.isdisjoint(self._rows_by_room.get(room, ())):
                # BACK can take a row that its own motion words never select.
                yield from (self._try_command(step, motion) for motion in self._space.motions)
                motions = [word for word in self._space.list_commands(step.state) if word in self._space.motions]
                for idle_step, targets in self._repeat_command(step, command, REDRAW_COUNT):
                    yield idle_step, targets
                    if not idle_step.state.is_over:
                        yield from (self._try_command(idle_step, motion) for motion in motions)

    def _repeat_command(self, step: Transition, command: str, repeat_count: int) -> Iterator[_Trial]:
        """A question is answered with YES."""
        for _ in range(repeat_count + 2 * bool(repeat_count)):
            if step.state.is_over:
                return
            step, targets = self._try_command(step, "yes" if self._is_asking(step.state) else command)
            yield step, targets

    def _is_asking(self, state: GameState) -> bool:
        return not state.is_over and self._rules.has_pending_question(state)
