"""Every condition and opcode: its number, ScottKit name, operand kinds and implementation."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from advent.editions.adams import default_messages
from advent.editions.adams.database import CARRIED_ALIAS, LAMP, TREASURE_PREFIX, Action, Database
from advent.editions.adams.state import (
    ALTERNATE_COUNTER_COUNT,
    DARK_FLAG,
    FLAG_COUNT,
    LAMP_SPENT_FLAG,
    SAVED_ROOM_COUNT,
    AdamsState,
)
from advent.model.travel import CARRIED, NOWHERE

LAST_LOW_MESSAGE, FIRST_HIGH_OPCODE, HIGH_MESSAGE_OFFSET = 51, 102, 50
MIN_COUNTER_VALUE = -1
ABORT_LINE = True  # returned by an opcode to skip the rest of its line


class OperandKind(StrEnum):
    ITEM = "item"
    ROOM = "room"
    FLAG = "flag"
    COUNTER = "counter"
    SLOT = "room slot"
    NUMBER = "number"
    MESSAGE = "message"


class Operation(NamedTuple):
    number: int
    name: str
    operand_kinds: tuple[OperandKind, ...]
    execute: Callable[..., Any]


_ITEM, _ROOM, _FLAG, _NUMBER = (OperandKind.ITEM,), (OperandKind.ROOM,), (OperandKind.FLAG,), (OperandKind.NUMBER,)

CONDITIONS = {
    operation.number: operation
    for operation in (
        Operation(1, "carried", _ITEM, lambda state, item: state.item_locations[item] == CARRIED),
        Operation(2, "here", _ITEM, lambda state, item: state.item_locations[item] == state.room),
        Operation(3, "present", _ITEM, AdamsState.is_present),
        Operation(4, "at", _ROOM, lambda state, room: state.room == room),
        Operation(5, "!here", _ITEM, lambda state, item: state.item_locations[item] != state.room),
        Operation(6, "!carried", _ITEM, lambda state, item: state.item_locations[item] != CARRIED),
        Operation(7, "!at", _ROOM, lambda state, room: state.room != room),
        Operation(8, "flag", _FLAG, lambda state, flag: state.flags[flag]),
        Operation(9, "!flag", _FLAG, lambda state, flag: not state.flags[flag]),
        Operation(10, "loaded", (), lambda state, _: CARRIED in state.item_locations),
        Operation(11, "!loaded", (), lambda state, _: CARRIED not in state.item_locations),
        Operation(12, "!present", _ITEM, lambda state, item: not state.is_present(item)),
        Operation(13, "exists", _ITEM, lambda state, item: state.item_locations[item] != NOWHERE),
        Operation(14, "!exists", _ITEM, lambda state, item: state.item_locations[item] == NOWHERE),
        Operation(15, "counter_le", _NUMBER, lambda state, count: state.counter <= count),
        Operation(16, "counter_gt", _NUMBER, lambda state, count: state.counter > count),
        Operation(
            17, "!moved", _ITEM, lambda state, item: state.item_locations[item] == state.tables.initial_locations[item]
        ),
        Operation(
            18, "moved", _ITEM, lambda state, item: state.item_locations[item] != state.tables.initial_locations[item]
        ),
        Operation(19, "counter_eq", _NUMBER, lambda state, count: state.counter == count),
    )
}


def _get_item(state: AdamsState, item: int) -> bool:
    if state.is_overloaded():
        state.emit_text(default_messages.LOAD_EXCEEDED_IN_ACTION)
        return ABORT_LINE
    state.move_item(item, CARRIED)
    return False


def _put_item(state: AdamsState, item: int, room: int) -> None:
    state.item_locations[item], state.needs_redraw = CARRIED if room == CARRIED_ALIAS else room, True


def _move_player(state: AdamsState, room: int) -> None:
    state.room, state.needs_redraw = room, True


def _set_flag(state: AdamsState, flag: int, value: bool = True) -> None:
    state.flags[flag] = value


def _kill_player(state: AdamsState) -> None:
    state.emit_text(default_messages.DEAD)
    state.kill_player()


def end_game(state: AdamsState) -> bool:
    state.emit_text(default_messages.GAME_OVER)
    state.is_over = True
    return ABORT_LINE


def count_stored_treasures(state: AdamsState) -> tuple[int, int]:
    """Return the number of treasures in the treasury, and its percentage of the total."""
    database = state.tables.database
    item_locations = zip(database.items, state.item_locations, strict=False)
    count = sum(
        location == database.treasury and item.name.startswith(TREASURE_PREFIX) for item, location in item_locations
    )
    return count, 100 * count // database.treasures if database.treasures else 0


def _show_score(state: AdamsState) -> bool:
    count, percentage = count_stored_treasures(state)
    state.emit_text(default_messages.SCORE.format(count, percentage))
    if count and count == state.tables.database.treasures:
        state.emit_text(default_messages.WELL_DONE)
        return end_game(state)
    return False


def _show_inventory(state: AdamsState) -> None:
    state.emit_text(
        default_messages.CARRYING.format(
            default_messages.ITEM_SEPARATOR.join(state.list_item_names(CARRIED)) or default_messages.NOTHING
        )
    )


def _refill_lamp(state: AdamsState) -> None:
    state.light_time, state.flags[LAMP_SPENT_FLAG] = state.tables.database.light_time, False
    state.move_item(LAMP, CARRIED)


def _save_game(state: AdamsState) -> None:
    state.request = "save"


def _swap_items(state: AdamsState, first_item: int, other_item: int) -> None:
    first_location, other_location = state.item_locations[first_item], state.item_locations[other_item]
    state.move_item(first_item, other_location)
    state.move_item(other_item, first_location)


def _put_with_item(state: AdamsState, item: int, other_item: int) -> None:
    state.needs_redraw |= state.item_locations[other_item] == state.room
    state.move_item(item, state.item_locations[other_item])


def _set_counter(state: AdamsState, count: int) -> None:
    state.counter = max(count, MIN_COUNTER_VALUE)


def _select_counter(state: AdamsState, index: int) -> None:
    state.counter, state.alternate_counters[index] = state.alternate_counters[index], state.counter


def _swap_room(state: AdamsState) -> None:
    room, state.saved_room = state.saved_room, state.room
    _move_player(state, room)


def _swap_specific_room(state: AdamsState, slot: int) -> None:
    room, state.saved_rooms[slot] = state.saved_rooms[slot], state.room
    _move_player(state, room)


def _do_nothing(state: AdamsState, *_: int) -> None:
    pass


PRINT = Operation(
    0, "print", (OperandKind.MESSAGE,), lambda state, message: state.emit_text(state.tables.messages[message] + "\n")
)
OPCODES = {
    operation.number: operation
    for operation in (
        Operation(52, "get", _ITEM, _get_item),
        Operation(53, "drop", _ITEM, lambda state, item: _put_item(state, item, state.room)),
        Operation(54, "goto", _ROOM, _move_player),
        Operation(55, "destroy", _ITEM, lambda state, item: state.move_item(item, NOWHERE)),
        Operation(56, "set_dark", (), lambda state: _set_flag(state, DARK_FLAG)),
        Operation(57, "clear_dark", (), lambda state: _set_flag(state, DARK_FLAG, False)),
        Operation(58, "set_flag", _FLAG, _set_flag),
        Operation(59, "destroy2", _ITEM, lambda state, item: state.move_item(item, NOWHERE)),
        Operation(60, "clear_flag", _FLAG, lambda state, flag: _set_flag(state, flag, False)),
        Operation(61, "die", (), _kill_player),
        Operation(62, "put", _ITEM + _ROOM, _put_item),
        Operation(63, "game_over", (), end_game),
        Operation(64, "look", (), lambda state: state.redraw_room(force=state.is_player_command)),
        Operation(65, "score", (), _show_score),
        Operation(66, "inventory", (), _show_inventory),
        Operation(67, "set_flag0", (), lambda state: _set_flag(state, 0)),
        Operation(68, "clear_flag0", (), lambda state: _set_flag(state, 0, False)),
        Operation(69, "refill_lamp", (), _refill_lamp),
        Operation(70, "clear", (), AdamsState.end_line),
        Operation(71, "save_game", (), _save_game),
        Operation(72, "swap", _ITEM + _ITEM, _swap_items),
        Operation(73, "continue", (), _do_nothing),
        Operation(74, "superget", _ITEM, lambda state, item: state.move_item(item, CARRIED)),
        Operation(75, "put_with", _ITEM + _ITEM, _put_with_item),
        Operation(76, "look2", (), lambda state: state.redraw_room(force=state.is_player_command)),
        Operation(77, "dec_counter", (), lambda state: _set_counter(state, state.counter - 1)),
        Operation(78, "print_counter", (), lambda state: state.emit_text(f"{state.counter} ")),
        Operation(79, "set_counter", _NUMBER, _set_counter),
        Operation(80, "swap_room", (), _swap_room),
        Operation(81, "select_counter", (OperandKind.COUNTER,), _select_counter),
        Operation(82, "add_to_counter", _NUMBER, lambda state, count: _set_counter(state, state.counter + count)),
        Operation(
            83, "subtract_from_counter", _NUMBER, lambda state, count: _set_counter(state, state.counter - count)
        ),
        Operation(84, "print_noun", (), lambda state: state.emit_text(state.noun)),
        Operation(85, "println_noun", (), lambda state: state.emit_text(state.noun + "\n")),
        Operation(86, "println", (), lambda state: state.emit_text("\n")),
        Operation(87, "swap_specific_room", (OperandKind.SLOT,), _swap_specific_room),
        Operation(88, "pause", (), _do_nothing),
        Operation(89, "draw", _NUMBER, _do_nothing),
    )
}
CONDITIONS_BY_NAME = {operation.name: operation for operation in CONDITIONS.values()}
OPCODES_BY_NAME = {operation.name: operation for operation in (PRINT, *OPCODES.values())}


class Instruction(NamedTuple):
    """A condition or a result, with its operands."""

    operation: Operation
    operands: tuple[int, ...] = ()


def decode_conditions(action: Action) -> list[Instruction]:
    return [
        Instruction(CONDITIONS[code], (value,) * len(CONDITIONS[code].operand_kinds))
        for code, value in action.conditions
    ]


def decode_results(action: Action) -> Iterator[Instruction]:
    """Opcodes consume `action.parameters` in order. Unknown opcodes are skipped."""
    parameters = iter(action.parameters)
    for opcode in action.opcodes:
        if operation := OPCODES.get(opcode):
            yield Instruction(operation, tuple(next(parameters, 0) for _ in operation.operand_kinds))
        elif opcode <= LAST_LOW_MESSAGE or opcode >= FIRST_HIGH_OPCODE:
            yield Instruction(PRINT, (opcode if opcode <= LAST_LOW_MESSAGE else opcode - HIGH_MESSAGE_OFFSET,))


def encode_opcode(result: Instruction) -> int:
    if result.operation is not PRINT:
        return result.operation.number
    return result.operands[0] + HIGH_MESSAGE_OFFSET * (result.operands[0] > LAST_LOW_MESSAGE)


OPERAND_LIMITS = {
    OperandKind.FLAG: FLAG_COUNT,
    OperandKind.COUNTER: ALTERNATE_COUNTER_COUNT,
    OperandKind.SLOT: SAVED_ROOM_COUNT,
}


def find_invalid_operands(instruction: Instruction, database: Database) -> list[str]:
    """Return the operands that are out of range. A room operand is checked only for `goto`."""
    limits = OPERAND_LIMITS | {OperandKind.ITEM: len(database.items), OperandKind.MESSAGE: len(database.messages)}
    if instruction.operation.name == "goto":
        limits[OperandKind.ROOM] = len(database.rooms)
    typed_operands = zip(instruction.operation.operand_kinds, instruction.operands, strict=True)
    return [f"{kind} {value}" for kind, value in typed_operands if kind in limits and value >= limits[kind]]
