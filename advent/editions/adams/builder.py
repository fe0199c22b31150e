"""Compiles a database into the tables that play reads, once, at load."""

from collections.abc import Callable

from advent.editions.adams import default_messages, opcodes
from advent.editions.adams.database import (
    ANY_NOUN,
    AUTOMATIC,
    DIRECTIONS,
    LAMP,
    LITERAL_ROOM_PREFIX,
    Action,
    Database,
    RoomRecord,
    group_continuations,
)
from advent.editions.adams.dialect import detect_dialect
from advent.editions.adams.opcodes import OPCODES_BY_NAME, Instruction
from advent.editions.adams.state import AdamsState, AdamsTables, CompiledAction
from advent.engine.instrumentation import Instrumentation
from advent.model.cave import Text
from advent.model.travel import NOWHERE


def build_tables(database: Database, instrumentation: Instrumentation) -> AdamsTables:
    def wrap_text(text: str, line: int) -> str:
        return instrumentation.wrap_text(text, Text(text, line))

    lines_by_verb: dict[int, list[CompiledAction]] = {}
    for head, continuations in group_continuations(database.actions):
        compiled_continuations = tuple(
            _compile_action(action, database, instrumentation, ()) for action in continuations
        )
        lines_by_verb.setdefault(head.verb, []).append(
            _compile_action(head, database, instrumentation, compiled_continuations)
        )
        lines_by_verb.setdefault(AUTOMATIC, []).extend(compiled_continuations)
    automatic = lines_by_verb.pop(AUTOMATIC, [])
    locations = [item.location for item in database.items]
    return AdamsTables(
        database=database,
        dialect=detect_dialect(database),
        verbs=database.index_words(database.verbs),
        nouns=database.index_words(database.nouns),
        automatic=tuple((draw_index, line) for draw_index, line in enumerate(automatic) if line.noun),
        draws_per_pass=len(automatic),
        commands={
            (verb, noun): tuple(line for line in lines if line.noun in (noun, ANY_NOUN))
            for verb, lines in lines_by_verb.items()
            for noun in {line.noun for line in lines}
        },
        headings=[wrap_text(_format_heading(room), room.line) for room in database.rooms],
        names=[wrap_text(item.name, item.line) for item in database.items],
        messages=[wrap_text(*message) for message in database.messages],
        initial_locations=locations + [NOWHERE] * (LAMP + 1 - len(locations)),
        strip_markers=instrumentation.strip_markers,
    )


def _format_heading(room: RoomRecord) -> str:
    text = room.text[1:] if room.text.startswith(LITERAL_ROOM_PREFIX) else default_messages.ROOM_PREFIX + room.text
    exits = ", ".join(direction for direction, destination in zip(DIRECTIONS, room.exits, strict=True) if destination)
    return text + default_messages.EXITS.format(exits or default_messages.NO_EXITS)


def _compile_action(
    action: Action, database: Database, instrumentation: Instrumentation, continuations: tuple[CompiledAction, ...]
) -> CompiledAction:
    """A condition with an out-of-range operand is false, and such a result is omitted."""
    conditions = tuple(_compile_condition(instruction, database) for instruction in opcodes.decode_conditions(action))
    results = [
        instruction
        for instruction in opcodes.decode_results(action)
        if not opcodes.find_invalid_operands(instruction, database)
    ]
    steps = [(operation.execute, operands) for operation, operands in results]
    continues = Instruction(OPCODES_BY_NAME["continue"]) in results

    def run_results(state: AdamsState) -> bool:
        for execute, operands in steps:
            if execute(state, *operands):
                return False
        return continues

    return CompiledAction(action.noun, conditions, instrumentation.wrap_action(run_results, action.line), continuations)


def _compile_condition(instruction: Instruction, database: Database) -> tuple[Callable[[AdamsState, int], bool], int]:
    if opcodes.find_invalid_operands(instruction, database):
        return lambda state, value: False, 0
    return instruction.operation.execute, sum(instruction.operands)
