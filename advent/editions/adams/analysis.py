"""Static analysis of a database's actions: the exits that they provide, and their invalid operands."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import attrs

from advent.editions.adams import opcodes
from advent.editions.adams.database import (
    ANY_NOUN,
    AUTOMATIC,
    DIRECTIONS,
    SYNONYM_PREFIX,
    Action,
    Database,
    Dialect,
    SourceText,
    group_continuations,
)
from advent.editions.adams.dialect import detect_dialect
from advent.editions.adams.opcodes import PRINT, Instruction, OperandKind
from advent.model.travel import CARRIED, NOWHERE, DestinationKind

_ITEM_MOVING_OPERATIONS = ("get", "drop", "destroy", "destroy2", "put", "swap", "superget", "put_with")


class ActionGroup(NamedTuple):
    """An action with its continuation lines, each as conditions and results."""

    action: Action
    conditions: list[Instruction]
    results: list[Instruction]
    continuations: list[tuple[list[Instruction], list[Instruction]]]

    def list_all_results(self) -> list[Instruction]:
        return [*self.results, *(result for _, results in self.continuations for result in results)]


@attrs.frozen(eq=False, slots=False)
class DatabaseAnalysis:
    database: Database

    def __reduce__(self) -> tuple[type[DatabaseAnalysis], tuple[Database]]:
        return DatabaseAnalysis, (self.database,)  # the cached properties hold unpicklable lambdas

    @cached_property
    def dialect(self) -> Dialect:
        return detect_dialect(self.database)

    @cached_property
    def action_groups(self) -> list[ActionGroup]:
        groups = []
        for head, continuations in group_continuations(self.database.actions):
            first_line, *lines = (
                (opcodes.decode_conditions(line), list(opcodes.decode_results(line))) for line in (head, *continuations)
            )
            if not head.is_continuation:
                groups.append(
                    ActionGroup(head, *first_line, lines if _select_operands(first_line[1], "continue") else [])
                )
        return groups

    @cached_property
    def moved_items(self) -> set[int]:
        """Items that some action moves."""
        results = (
            result
            for group in self.action_groups
            for result in group.list_all_results()
            if result.operation.name in _ITEM_MOVING_OPERATIONS
        )
        return {
            value
            for operation, operands in results
            for kind, value in zip(operation.operand_kinds, operands, strict=True)
            if kind is OperandKind.ITEM
        }

    @cached_property
    def fixed_item_rooms(self) -> dict[int, set[int]]:
        """Map each item that the player never carries to the rooms in which it is known to appear."""
        results = [result for group in self.action_groups for result in group.list_all_results()]
        carried_items = {item for name in ("get", "superget") for (item,) in _select_operands(results, name)}
        rooms = {
            number: {item.location} - {NOWHERE}
            for number, item in enumerate(self.database.items)
            if item.word is None and item.location != CARRIED and number not in carried_items
        }
        for _ in range(3):  # follow chains of replacement, such as closed door, open door, broken door
            for group in self.action_groups:
                action_rooms, results = _infer_rooms(group.conditions, rooms) or set(), group.list_all_results()
                arrivals = [(item, action_rooms) for (item,) in _select_operands(results, "drop")]
                arrivals += [(item, {room}) for item, room in _select_operands(results, "put")]
                pairs = _select_operands(results, "swap")
                pairs += [pair[::-1] for pair in pairs] + _select_operands(results, "put_with")
                arrivals += [(item, rooms.get(other, action_rooms)) for item, other in pairs]
                for item, item_rooms in arrivals:
                    rooms.get(item, set()).update(item_rooms)
        return rooms

    @cached_property
    def operand_texts(self) -> dict[OperandKind, list[str]]:
        return {
            OperandKind.ITEM: [item.name for item in self.database.items],
            OperandKind.ROOM: [room.text for room in self.database.rooms],
            OperandKind.MESSAGE: [message.text for message in self.database.messages],
        }

    def get_word(self, words: tuple[SourceText, ...], number: int) -> str:
        """Return the significant letters of word `number`, or "" if it has none."""
        text = words[number].text if number < len(words) else ""
        return self.database.truncate_word(text.removeprefix(SYNONYM_PREFIX)).strip()

    def format_command(self, action: Action) -> str:
        if action.verb == AUTOMATIC:
            return f"{action.noun}% of turns"
        noun = (self.get_word(self.database.nouns, action.noun) or "?") if action.noun != ANY_NOUN else ""
        return f"{self.get_word(self.database.verbs, action.verb) or '?'} {noun}".strip()

    def format_instruction(self, instruction: Instruction) -> str:
        def format_operand(kind: OperandKind, value: int) -> str:
            operand_texts = self.operand_texts.get(kind, [])
            has_text = value < len(operand_texts) and (kind, value) != (OperandKind.ROOM, NOWHERE)
            return f'"{" ".join(operand_texts[value].split())}"' if has_text else str(value)

        operation, operands = instruction
        return " ".join([operation.name, *map(format_operand, operation.operand_kinds, operands, strict=False)])

    def format_line(self, conditions: list[Instruction], results: list[Instruction]) -> str:
        formatted_conditions = " and ".join(map(self.format_instruction, conditions)) or "always"
        return f"{formatted_conditions}: {', '.join(map(self.format_instruction, results))}"

    def find_destination(self, results: list[Instruction]) -> int | None:
        """Return the player's room after `results`, or None if they do not move the player."""
        terminal_rooms = {"die": len(self.database.rooms) - 1, "game_over": NOWHERE}
        destinations = [
            operands[0] if operation.name == "goto" else terminal_rooms[operation.name]
            for operation, operands in results
            if operation.name in ("goto", *terminal_rooms)
        ]
        return destinations[-1] if destinations else None

    def list_outcomes(self, group: ActionGroup) -> Iterator[tuple[list[Instruction], DestinationKind, int]]:
        """Yield conditions, destination kind and destination. The last line that moves the player wins."""
        for conditions, results in reversed([([], group.results), *group.continuations]):
            if (room := self.find_destination(results)) is not None:
                yield [*group.conditions, *conditions], DestinationKind.ROOM, room
                if not conditions:
                    return
        yield (
            group.conditions,
            DestinationKind.MESSAGE,
            next((operands[0] for operation, operands in group.results if operation is PRINT), 0),
        )

    def build_exits(self) -> dict[tuple[int, str], list[tuple[Action, list[Instruction], DestinationKind, int]]]:
        """Return outcomes by room and command, for commands that can move the player from a known room."""
        commands = [group for group in self.action_groups if group.action.verb != AUTOMATIC]
        if self.dialect is not Dialect.SCOTTKIT:
            commands = [group for group in commands if not group.action.is_compass_move]
        groups_by_verb: dict[int, list[ActionGroup]] = {}
        for group in commands:
            groups_by_verb.setdefault(group.action.verb, []).append(group)
        exits = {}
        for group in commands:
            rooms = (
                _infer_rooms(group.conditions, self.fixed_item_rooms)
                if _select_operands(group.list_all_results(), "goto")
                else None
            )
            for room in sorted(rooms or ()):
                if NOWHERE < room < len(self.database.rooms) and (room, self.format_command(group.action)) not in exits:
                    exits[room, self.format_command(group.action)] = [
                        (candidate.action, self.filter_unresolved_conditions(conditions), destination_kind, destination)
                        for candidate in groups_by_verb[group.action.verb]
                        if candidate.action.noun in (group.action.noun, ANY_NOUN)
                        for conditions, destination_kind, destination in self.list_outcomes(candidate)
                        if room in (_infer_rooms(conditions, self.fixed_item_rooms) or {room})
                        and (room,) not in _select_operands(conditions, "!at")
                    ]
        return exits

    def filter_unresolved_conditions(self, conditions: list[Instruction]) -> list[Instruction]:
        """Return the `conditions` that the player's room alone does not determine."""

        def is_resolved(instruction: Instruction) -> bool:
            name, operands = instruction.operation.name, instruction.operands
            is_fixed_item = name in ("here", "present") and operands[0] in self.fixed_item_rooms
            return name in ("at", "!at") or (is_fixed_item and operands[0] not in self.moved_items)

        return [instruction for instruction in conditions if not is_resolved(instruction)]

    def list_jumps(self) -> Iterator[tuple[ActionGroup, int]]:
        """Yield the moves with no known source room: automatic actions, and commands that work anywhere."""
        for group in self.action_groups:
            if group.action.verb == AUTOMATIC or not _infer_rooms(group.conditions, self.fixed_item_rooms):
                yield from ((group, room) for (room,) in _select_operands(group.list_all_results(), "goto"))

    def list_printed_messages(self) -> list[int]:
        """Return the numbers of the messages that some action prints. The others are unreachable."""
        results = (result for action in self.database.actions for result in opcodes.decode_results(action))
        numbers = {operands[0] for operation, operands in results if operation is PRINT}
        return sorted(numbers.intersection(range(len(self.database.messages))))

    def list_entry_rooms(self) -> list[int]:
        return [self.database.start, len(self.database.rooms) - 1, *(room for _, room in self.list_jumps())]

    def describe_global_moves(self) -> list[str]:
        return [
            f"{self.format_command(group.action)}: room {room}"
            + f", if {' and '.join(map(self.format_instruction, group.conditions))}" * bool(group.conditions)
            + f"  [line {group.action.line}]"
            for group, room in self.list_jumps()
        ]

    def list_action_lines(self) -> list[int]:
        return [action.line for action in self.database.actions if action.opcodes]

    def find_errors(self) -> Iterator[tuple[str, int, str]]:
        database = self.database
        for action in database.actions:
            for instruction in *opcodes.decode_conditions(action), *opcodes.decode_results(action):
                for invalid_operand in opcodes.find_invalid_operands(instruction, database):
                    yield (
                        f"missing-{invalid_operand.split()[0]}",
                        action.line,
                        f"{instruction.operation.name} names {invalid_operand}, which does not exist",
                    )
        for room in database.rooms:
            for direction, destination in zip(DIRECTIONS, room.exits, strict=True):
                if destination >= len(database.rooms):
                    yield "missing-room", room.line, f"{direction} leads to room {destination}, which does not exist"


def _select_operands(instructions: list[Instruction], name: str) -> list[tuple[int, ...]]:
    return [operands for operation, operands in instructions if operation.name == name]


def _infer_rooms(conditions: list[Instruction], fixed_item_rooms: Mapping[int, set[int]]) -> set[int] | None:
    """Return the rooms in which `conditions` can be true, or None if unknown."""
    if rooms := _select_operands(conditions, "at"):
        return set(rooms[0])
    items = [item for name in ("here", "present") for (item,) in _select_operands(conditions, name)]
    return min((set(fixed_item_rooms[item]) for item in items if fixed_item_rooms.get(item)), key=len, default=None)
