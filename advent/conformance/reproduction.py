"""Shows a difference again in a new game, with a short script."""

from collections.abc import Iterator, Sequence
from functools import partial

import attrs

from advent.conformance.classification import Classifier, split_paragraphs
from advent.conformance.findings import Cause, Code, Finding
from advent.conformance.moves import MoveTable, ResolvedMove
from advent.conformance.planning import RoomCommand
from advent.conformance.port import PlayedTurn, TrackedPort
from advent.conformance.routing import Router
from advent.conformance.scripts import ScriptBuilder
from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import INTACT
from advent.model.cave import MOVABLE
from advent.replay.explanation.results import Verdict

ATTEMPT_COUNT = 3  # for one script
MAX_REPEAT_COUNT = 40  # of a random move
MAX_DETOUR_TURN_COUNT = 150
MAX_SUSPECT_COUNT = 12
MAX_STATE_COUNT = 32  # with more, an attempt is lost in a maze, and each turn is slow to track
SIMULATED_TURNS_PER_TURN = 20  # take about as long as one turn of a program


@attrs.frozen
class Reproduction:
    cause: Cause
    move: ResolvedMove | None  # that is at fault
    finding: Finding


@attrs.frozen
class _Marker:
    """An item that is dropped to tell a room from those that look like it."""

    room: int  # where it starts
    noun: str
    text: str  # that describes it on the floor


class Reproducer:
    """Plays a difference again.

    `port` is a second process of the program, so that the game which showed the difference can go on.
    """

    def __init__(
        self, model: CaveModel, port: TrackedPort, table: MoveTable, router: Router, classifier: Classifier
    ) -> None:
        self._model = model
        self._port = port
        self._table = table
        self._router = router
        self._classifier = classifier
        self._builder = ScriptBuilder(model, router)
        self._marker = _select_marker(model)
        self._verified_moves: set[ResolvedMove] = set()  # they have led to the marker
        self._omitted_commands = {"no"}  # the simulated game has no creature to attack, and no offer to decline
        if model.weapon is not None:
            self._omitted_commands.update(model.list_item_commands(model.weapon))

    def count_work(self) -> float:
        """Return the work of all reproductions so far, in turns."""
        return self._port.work_count + self._builder.simulated_turn_count / SIMULATED_TURNS_PER_TURN

    def reproduce_difference(self, turns: Sequence[PlayedTurn], cause: Cause) -> Reproduction | None:
        """Show the difference in the last of `turns` again, or the wrong move in a maze that has led to it."""
        if cause.code is Code.TRAVEL:
            for index in self.list_suspect_indexes(turns):
                if reproduction := self._test_destination(turns[: index + 1]):
                    return reproduction
        last = turns[-1]

        def is_goal_in_same_world(state: CaveState, reply: str) -> bool:
            is_goal = self._is_goal(last, cause, state, reply)
            return is_goal and self._summarize_items(state) == self._summarize_items(last.state)

        actions = self._list_actions(turns[:-1])
        ending = [self._select_last_step(last, cause)]
        # The other program may test an item that the original ignores, and that the shortest script leaves out.
        for is_goal in partial(self._is_goal, last, cause), is_goal_in_same_world:
            script = self._builder.build_script(actions, ending, is_goal)
            if script and self._shows_cause(script, cause):
                return Reproduction(cause, last.move, Finding.from_game(cause, self._port.turns, is_reproduced=True))
        return None

    def find_move_commands(self, turns: Sequence[PlayedTurn]) -> list[str]:
        """Return a short script that ends with the move of the last of `turns`, or else the whole game."""
        last = turns[-1]
        actions = self._list_actions(turns[:-1])
        ending = [RoomCommand(last.room, last.command)]
        script = self._builder.build_script(actions, ending, lambda state, _: self._has_same_move(last, state))
        if script is None:
            return [turn.command for turn in turns]
        return [*self._port.opening_answers, *(step.command for step in script)]

    # What a script must do

    def _list_actions(self, turns: Sequence[PlayedTurn]) -> list[RoomCommand]:
        """Return the commands that may have changed the world. The script builder finds the moves between them."""
        played_turns = turns[len(self._port.opening_answers) :]
        return [RoomCommand(turn.room, turn.command) for turn in played_turns if self._is_action(turn)]

    def _is_action(self, turn: PlayedTurn) -> bool:
        if turn.command in self._omitted_commands:
            return False
        if turn.move:
            return turn.move.is_risky
        if len(turn.command.split()) == 1:  # it may be a part of a longer action
            return True
        rules = self._port.tracker.rules
        return rules.get_state_key(turn.state) != rules.get_state_key(turn.expected_state)

    def _select_last_step(self, turn: PlayedTurn, cause: Cause) -> RoomCommand:
        """Return the command of `turn`, or one that describes a room again if `cause` is its short description."""
        room = self._table.cave.rooms.get(turn.expected_state.room)
        if room and room.short and room.short.text == cause.paragraph and self._model.null_move:
            return RoomCommand(room.number, self._model.null_move)
        return RoomCommand(turn.room, turn.command)

    def _is_goal(self, turn: PlayedTurn, cause: Cause, state: CaveState, reply: str) -> bool:
        """Return whether a last command with `reply` in `state` exercises what has differed in `turn`."""
        if cause.code is Code.TRAVEL:
            return self._has_same_move(turn, state)
        if cause.paragraph:
            return cause.paragraph in reply
        return split_paragraphs(reply)[0] == split_paragraphs(turn.explanation.expected)[0]

    def _has_same_move(self, turn: PlayedTurn, state: CaveState) -> bool:
        """Return whether the command of `turn` makes the same move in `state`, with at least as much light."""
        darker_rooms = self._router.find_dark_rooms(state) - self._router.find_dark_rooms(turn.state)
        is_visible = darker_rooms.isdisjoint((state.room, turn.expected_state.room))
        return is_visible and self._table.find_move(state, turn.command) is turn.move

    def _summarize_items(self, state: CaveState) -> tuple[list[int], list[int]]:
        """Return the inventory and the item states, without the weapon and whether treasures have been seen."""
        carried_items = [item for item in state.list_carried_items() if item != self._model.weapon]
        return carried_items, [max(item_state, INTACT) for item_state in state.item_states]

    # Mazes, where a wrong destination shows only some moves later

    def list_suspect_indexes(self, turns: Sequence[PlayedTurn]) -> list[int]:
        """Return the index of one turn for each of the latest moves since the room was last certain."""
        start = len(turns) - 1
        while start and turns[start].room in self._table.lookalike_rooms and turns[start - 1].explanation.is_explained:
            start -= 1
        indexes_by_move = {}
        for index, turn in enumerate(turns[start:-1], start):
            if turn.move and turn.move.rules:
                indexes_by_move[turn.move] = index
        return list(indexes_by_move.values())[-MAX_SUSPECT_COUNT:]

    def is_location_uncertain(self, turns: Sequence[PlayedTurn]) -> bool:
        """Return whether a known faulty move may have led, unnoticed, to a room that looks like the last one."""
        return any(turns[index].move in self._router.faulty_moves for index in self.list_suspect_indexes(turns))

    def _test_destination(self, turns: Sequence[PlayedTurn]) -> Reproduction | None:
        """Drop the marker in the destination of the last turn's move. Return a result if that does not lead to it."""
        last = turns[-1]
        move = last.move
        marker = self._marker
        if not marker or not move or move.is_random or move in self._verified_moves:
            return None
        (destination,) = move.outcomes
        ending = [
            RoomCommand(marker.room, f"{self._model.take_verb} {marker.noun}"),
            RoomCommand(destination, f"{self._model.drop_verb} {marker.noun}"),
            RoomCommand(last.room, last.command),
        ]
        actions = self._list_actions(turns[:-1])
        script = self._builder.build_script(actions, ending, lambda _, reply: marker.text in reply)
        if script is None:
            return None
        for turn in self._iterate_attempts(script):
            if turn.explanation.is_explained:
                self._verified_moves.add(move)
                return None
            if self._count_behavior_differences() == 1:
                cause = Cause.from_move(Code.TRAVEL, move)
                return Reproduction(cause, move, Finding.from_game(cause, self._port.turns, is_reproduced=True))
        return None

    def _count_behavior_differences(self) -> int:
        """Return the number of differences in the last attempt, apart from reworded texts."""
        differing_turns = [turn for turn in self._port.turns if not turn.explanation.is_explained]
        return len([turn for turn in differing_turns if self._classifier.find_cause(turn).code is not Code.TEXT])

    # Playing a script

    def _shows_cause(self, script: Sequence[RoomCommand], cause: Cause) -> bool:
        return any(
            turn.explanation.verdict is not Verdict.EXACT and self._classifier.find_cause(turn) == cause
            for turn in self._iterate_attempts(script)
        )

    def _iterate_attempts(self, script: Sequence[RoomCommand]) -> Iterator[PlayedTurn]:
        """Play `script` in several new games, and yield the last turn of each that has got to it with a verdict."""
        for _ in range(ATTEMPT_COUNT):
            if self._play_script(script) and self._port.turns[-1].explanation.verdict is not Verdict.UNKNOWN:
                yield self._port.turns[-1]

    def _play_script(self, script: Sequence[RoomCommand]) -> bool:
        """Play `script` in a new game. Return False if chance has led the game elsewhere."""
        port = self._port
        port.start_game()
        for answer in port.iterate_opening_answers():
            port.play_turn(answer)
        for index, step in enumerate(script):
            for _ in range(MAX_REPEAT_COUNT):
                if step.command != "yes" and not self._walk_to_room(step.room):
                    return False
                turn = port.play_turn(step.command)
                shows_difference = index == len(script) - 1 and not turn.explanation.is_explained
                is_prevented = turn.move and turn.move.can_leave and port.tracker.rooms == {step.room}  # as by chance
                if shows_difference or not is_prevented:
                    break
        return True

    def _walk_to_room(self, room: int) -> bool:
        """Dismiss any question and, if chance has led the game elsewhere, return to `room`. Return False on failure."""
        port = self._port
        for _ in range(MAX_DETOUR_TURN_COUNT):
            if port.process.has_exited or port.tracker.is_over:
                return False
            if len(port.states) > MAX_STATE_COUNT:
                return False
            if port.tracker.is_asking:
                port.play_turn("no")
                continue
            if room in port.tracker.rooms:
                return True
            route = self._router.find_routes(port.state).get(room)
            if route is None:
                return False
            port.play_turn(route.list_edges()[0].script_move.words[0])
        return False


def _select_marker(model: CaveModel) -> _Marker | None:
    """Return the first portable item that starts in a lit room, other than the light source."""
    cave = model.rules.cave
    for number, item in cave.items.items():
        is_portable = item.second_location == MOVABLE and number in model.nouns and number != model.light_source
        is_in_lit_room = item.location in cave.rooms and cave.rooms[item.location].is_lit
        text = item.states[0] if item.states else None
        if is_portable and is_in_lit_room and text:
            return _Marker(item.location, model.nouns[number], text.text)
    return None
