"""Shows a difference again in a new game, with a short script."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from advent.conformance.findings import Cause, Classifier, Code, Finding, describe_move_cause
from advent.conformance.moves import Move, MoveTable
from advent.conformance.planning import RoomCommand, create_opening
from advent.conformance.port import Port, Turn
from advent.conformance.scripts import Goal, ScriptBuilder
from advent.model.cave import MOVABLE, Cave
from advent.model.vocabulary import WordKind
from advent.replay.explanation.results import Verdict

ATTEMPT_COUNT = 3
MAX_REPEAT_COUNT = 40  # of a random move
MAX_DETOUR_TURN_COUNT = 150
MAX_SUSPECT_COUNT = 12

type State = Any


class Reproducer:
    def __init__(self, cave: Cave, table: MoveTable, classifier: Classifier, port: Port) -> None:
        self._cave, self._table, self._classifier, self._port = cave, table, classifier, port
        self._builder, self._opening = ScriptBuilder(cave, table), create_opening(port.tracker.rules).commands
        self._sound_moves: set[Move] = set()
        appearances = list(table.appearances.values())
        self._lookalikes = {room for room, text in table.appearances.items() if appearances.count(text) > 1}

    def find_cause(self, turn: Turn) -> Cause:
        if turn.failure:
            return Cause(Code.FAILURE, turn.failure, None)
        return self._classifier.find_cause(turn.explanation, turn.step.command, turn.move)

    def reproduce_difference(self, turns: Sequence[Turn], cause: Cause) -> tuple[Cause, Move | None, Finding] | None:
        """Return the cause of the difference in the last of `turns`, the move that is at fault, and its finding."""
        if cause.code is Code.TRAVEL:
            for index in self._list_suspects(turns):
                if (move := turns[index].move) and (finding := self._test_destination(turns[: index + 1], move)):
                    return describe_move_cause(Code.TRAVEL, move), move, finding
        last = turns[-1]
        ending, end_room = [last.step], self._cave.rooms.get(last.explanation.outcomes[0].trace.end_room)
        if end_room and end_room.short and end_room.short.text == cause.paragraph:
            ending = [RoomCommand(end_room.number, "null")]  # the second description is the short one

        def is_goal(state: State, reply: str) -> bool:
            return self._is_same_move(last, state) if cause.code is Code.TRAVEL else cause.paragraph in reply

        def is_same_reply(state: State, reply: str) -> bool:
            return reply.split("\n\n")[0] == last.explanation.expected.split("\n\n")[0]

        goal: Goal = is_goal if cause.paragraph or cause.code is Code.TRAVEL else is_same_reply

        def is_same_world(state: State, reply: str) -> bool:
            return goal(state, reply) and self._summarize_world(state) == self._summarize_world(last.state)

        # The other program may test an item that the original ignores, and that the shortest script leaves out.
        for script_goal in goal, is_same_world:
            script = self._builder.build_script(self._list_actions(turns[:-1]), ending, script_goal)
            if script and self._shows_cause(script, cause):
                return cause, last.move, create_finding(cause, self._port.turns, True)
        return None

    def _shows_cause(self, script: Sequence[RoomCommand], cause: Cause) -> bool:
        for _ in range(ATTEMPT_COUNT):
            turn = self._play_script(script)
            if turn and turn.explanation.verdict is not Verdict.EXACT and self.find_cause(turn)[:2] == cause[:2]:
                return True
        return False

    def _summarize_world(self, state: State) -> tuple[object, ...]:
        """Return the inventory and the item states, without the axe and whether treasures have been seen."""
        spellings = partial(self._cave.vocabulary.get_spellings, WordKind.OBJECT)
        carried_items = [item for item in state.list_carried_items() if "AXE" not in spellings(item)]
        return carried_items, [max(item_state, 0) for item_state in state.item_states]

    def is_in_maze(self, turns: Sequence[Turn]) -> bool:
        return any(True for _ in self._list_suspects(turns))

    def is_location_uncertain(self, turns: Sequence[Turn]) -> bool:
        """Return whether a known faulty move may have led, unnoticed, to a room that looks like the last one."""
        return any(turns[index].move in self._table.faulty_moves for index in self._list_suspects(turns))

    def find_commands(self, turns: Sequence[Turn]) -> list[str]:
        """Return a short script that ends with the move of the last of `turns`, or else the whole game."""
        last = turns[-1]
        actions = self._list_actions(turns[:-1])
        script = self._builder.build_script(actions, [last.step], lambda state, _: self._is_same_move(last, state))
        return [*self._opening, *(step.command for step in script)] if script else [turn.step.command for turn in turns]

    def _is_same_move(self, turn: Turn, state: State) -> bool:
        has_same_light = self._table.has_light(state) or not self._table.has_light(turn.state)
        is_visible = all(self._is_lit(room) for room in (state.room, turn.explanation.outcomes[0].trace.end_room))
        return self._table.find_move(state, turn.step.command) is turn.move and (has_same_light or is_visible)

    def _is_lit(self, room: int) -> bool:
        return room in self._cave.rooms and self._cave.rooms[room].is_lit

    def _list_actions(self, turns: Sequence[Turn]) -> list[RoomCommand]:
        """Return the steps that may have changed the world. The script builder finds the moves between them."""
        rules = self._port.tracker.rules
        return [
            turn.step
            for turn in turns[len(self._opening) :]
            if (after := turn.explanation.outcomes[0].state)
            and not turn.step.command.endswith((" axe", "no"))
            and (
                turn.move.is_risky
                if turn.move
                else rules.get_state_key(turn.state) != rules.get_state_key(after) or " " not in turn.step.command
            )
        ]

    def _list_suspects(self, turns: Sequence[Turn]) -> Iterator[int]:
        """Yield the indexes of the moves since the room was last certain. In a maze, a wrong one shows only later."""
        indexes = []
        for index, (turn, following) in reversed(list(enumerate(pairwise(turns)))):
            if following.step.room not in self._lookalikes or not turn.explanation.is_explained:
                break
            if turn.move and turn.move.rules:
                indexes.append(index)
        yield from list({turns[index].move: index for index in reversed(indexes)}.values())[-MAX_SUSPECT_COUNT:]

    def _test_destination(self, turns: Sequence[Turn], move: Move) -> Finding | None:
        """Drop an item in the destination of `move`, and see whether `move` leads to that item."""
        if move.is_random or move in self._sound_moves or not (marker := self._select_marker()):
            return None
        (destination,), (source, noun, text) = move.outcomes, marker
        ending = [RoomCommand(source, f"take {noun}"), RoomCommand(destination, f"drop {noun}"), turns[-1].step]
        script = self._builder.build_script(self._list_actions(turns[:-1]), ending, lambda _, reply: text in reply)
        for _ in range(ATTEMPT_COUNT if script else 0):
            if (turn := self._play_script(script or ())) and turn.explanation.is_explained:
                self._sound_moves.add(move)
                return None
            if turn and len(self._list_differences()) == 1:
                return create_finding(describe_move_cause(Code.TRAVEL, move), self._port.turns, True)
        return None

    def _list_differences(self) -> list[Turn]:
        turns = (turn for turn in self._port.turns if not turn.explanation.is_explained)
        return [turn for turn in turns if self.find_cause(turn).code is not Code.TEXT]

    def _select_marker(self) -> tuple[int, str, str] | None:
        """Return the room, noun and text of a portable item that starts in the light."""
        for number, item in self._cave.items.items():
            nouns = self._cave.vocabulary.get_spellings(WordKind.OBJECT, number)
            is_portable = item.second_location == MOVABLE and nouns and "LAMP" not in nouns
            if is_portable and self._is_lit(item.location) and item.states and (text := item.states[0]):
                return item.location, nouns[0].lower(), text.text
        return None

    def _walk_to_room(self, room: int) -> bool:
        """Dismiss any question and, if chance has led the game elsewhere, return to `room`."""
        port, table = self._port, self._table
        for _ in range(MAX_DETOUR_TURN_COUNT):
            state = port.tracker.states[0]
            if port.process.has_exited or port.tracker.is_over:
                return False
            if port.tracker.is_asking:
                port.play_turn("no")
                continue
            if room in port.tracker.rooms:
                return True
            situation = table.get_situation(state)
            if not (route := table.get_routes(state.room, situation, table.has_light(state)).get(room)):
                return False
            port.play_turn(table.get_links(state.room, situation)[route.first_room][-1].words[0])
        return False

    def _play_script(self, script: Sequence[RoomCommand]) -> Turn | None:
        """Return the turn of the last step, or None if chance led the game elsewhere."""
        port, turn = self._port, None
        port.start_game()
        for answer in takewhile(lambda _: port.tracker.is_asking, self._opening):
            port.play_turn(answer)
        for index, step in enumerate(script):
            room, command = step.room, step.command
            for _ in range(MAX_REPEAT_COUNT):
                if command != "yes" and not self._walk_to_room(room):
                    return None
                turn = port.play_turn(command)
                can_leave = turn.move and turn.move.outcomes.keys() - {room}
                is_last_word = index == len(script) - 1 and not turn.explanation.is_explained
                if is_last_word or not can_leave or port.tracker.rooms != {room}:
                    break  # otherwise chance or a dwarf has prevented the move
        return turn if turn and turn.explanation.verdict is not Verdict.UNKNOWN else None


def create_finding(cause: Cause, turns: Sequence[Turn], is_reproduced: bool) -> Finding:
    last = turns[-1]
    actual = f"{last.explanation.actual}\n({last.failure})".strip() if last.failure else last.explanation.actual
    commands = [turn.step.command for turn in turns]
    return Finding(cause.code, last.step.room, commands, last.explanation.expected, actual, cause.line, is_reproduced)
