"""One turn: the command, the lamp, and then the automatic pass that leads to the next prompt."""

from advent.editions.adams import default_messages
from advent.editions.adams.database import (
    ANY_NOUN,
    DIRECTIONS,
    DROP,
    EVERY_TURN,
    GET,
    GO,
    LAMP,
    SYNONYM_PREFIX,
    Dialect,
)
from advent.editions.adams.opcodes import end_game
from advent.editions.adams.state import LAMP_SPENT_FLAG, AdamsState, AdamsTables, CompiledAction
from advent.engine.rules import MAX_COMMAND_LENGTH
from advent.model.travel import CARRIED, NOWHERE

MAX_WORD_LENGTH = 9
UNKNOWN = -1
DIM_WARNINGS = (20, 15, 10, 5)

_ABBREVIATIONS = {word[0]: word for word in (*map(str.upper, DIRECTIONS), "INVENTORY")}


def process_command(state: AdamsState, line: str) -> str:
    if words := line[:MAX_COMMAND_LENGTH].split():
        first_word, second_word = words[0][:MAX_WORD_LENGTH], words[1][:MAX_WORD_LENGTH] if words[1:] else ""
        if not second_word:
            first_word = _ABBREVIATIONS.get(first_word.upper(), first_word)
        if execute_command(state, first_word, second_word) and not state.is_over:
            advance_turn(state)
    return flush_output(state)


def advance_turn(state: AdamsState) -> None:
    _update_lamp(state)
    run_automatic_actions(state)


def flush_output(state: AdamsState) -> str:
    text, state.output_buffer = state.output_buffer, ""
    return strip_output(text)


def strip_output(text: str) -> str:
    return "\n".join([line.strip(" \t") for line in text.split("\n")]).strip("\n")


def run_automatic_actions(state: AdamsState) -> None:
    state.is_player_command = False
    _redraw_if_needed(state)
    _run_automatic_pass(state)
    if state.is_over:
        return
    # Remove a spent lamp only after the pass, which may swap it for an unlit one.
    is_spent = state.light_time == 0 and state.flags[LAMP_SPENT_FLAG]
    if is_spent and state.item_locations[LAMP] != NOWHERE and state.tables.dialect is not Dialect.SCOTTKIT:
        state.move_item(LAMP, NOWHERE)
    _redraw_if_needed(state)


def _redraw_if_needed(state: AdamsState) -> None:
    if state.needs_redraw:
        state.redraw_room()
        state.needs_redraw = False


def _run_automatic_pass(state: AdamsState) -> None:
    """Every line with verb 0 consumes an RNG draw, but only draws that affect the result are computed."""
    rng, state.rng = state.rng, state.rng.skip_draws(state.tables.draws_per_pass)
    for draw_index, line in state.tables.automatic:
        if line.is_satisfied(state) and (
            line.noun >= EVERY_TURN or rng.skip_draws(draw_index).draw_percent_chance(line.noun)
        ):
            if line.run(state):
                for continuation in line.continuations:
                    if not state.is_over and continuation.is_satisfied(state):
                        continuation.run(state)
            if state.is_over:
                return


def _parse_words(tables: AdamsTables, first_word: str, second_word: str) -> tuple[int, int]:
    """Return the verb and noun numbers. A direction as `first_word` means GO, whatever follows."""
    key = tables.database.truncate_word(first_word)
    if 1 <= (direction := tables.nouns.get(key, UNKNOWN)) <= len(DIRECTIONS):
        return GO, direction
    return tables.verbs.get(key, UNKNOWN), tables.nouns.get(tables.database.truncate_word(second_word), UNKNOWN)


def _parse_scottkit_words(tables: AdamsTables, first_word: str, second_word: str) -> tuple[int, int]:
    """In ScottKit a verb takes precedence over a direction, any lone noun means GO, and L means LOOK."""
    if not second_word and first_word in map(str.upper, DIRECTIONS):  # as expanded from a single letter
        return _parse_words(tables, first_word, second_word)
    key = tables.database.truncate_word(first_word)
    if key == "L" and key not in tables.verbs:
        key = tables.database.truncate_word("LOOK")
    if key in tables.verbs:
        noun = tables.nouns.get(tables.database.truncate_word(second_word), UNKNOWN) if second_word else UNKNOWN
        return tables.verbs[key], noun
    return (GO, tables.nouns[key]) if key in tables.nouns and not second_word else (UNKNOWN, UNKNOWN)


def execute_command(state: AdamsState, first_word: str, second_word: str) -> bool:
    is_scottkit = state.tables.dialect is Dialect.SCOTTKIT
    verb, noun = (_parse_scottkit_words if is_scottkit else _parse_words)(state.tables, first_word, second_word)
    if verb == UNKNOWN:
        state.emit_text(default_messages.UNKNOWN_WORD)
        return False
    state.turn_count += 1
    state.noun, state.is_player_command = second_word, True
    if verb == GO and noun <= len(DIRECTIONS):
        if not (is_scottkit and _run_first_line(state, verb, noun)):
            _move_player(state, noun)
    elif not _run_first_line(state, verb, noun):
        _run_builtin_verb(state, verb, noun)
    return True


def _move_player(state: AdamsState, direction: int) -> None:
    if direction == UNKNOWN:
        state.emit_text(default_messages.DIRECTION_REQUIRED)
        return
    is_dark, rooms = state.is_dark(), state.tables.database.rooms
    if is_dark:
        state.emit_text(default_messages.DARK_MOVE_WARNING)
    if NOWHERE < (room := rooms[state.room].exits[direction - 1]) < len(rooms):
        state.room = room
        state.redraw_room(force=True)
    elif is_dark:
        state.emit_text(default_messages.BROKEN_NECK)
        if state.tables.dialect is Dialect.SCOTTKIT:
            end_game(state)
        else:
            state.kill_player()
    else:
        state.emit_text(default_messages.NO_EXIT)


def _run_first_line(state: AdamsState, verb: int, noun: int) -> bool:
    commands = state.tables.commands
    for line in commands.get((verb, noun)) or commands.get((verb, ANY_NOUN), ()):
        if line.is_satisfied(state):
            if line.run(state):
                _run_continuations(state, line)
            return True
    return False


def _run_continuations(state: AdamsState, head: CompiledAction) -> None:
    for line in head.continuations:
        if not state.is_over:
            state.rng.draw_integer(1)
            if line.is_satisfied(state):
                line.run(state)


def _has_line(state: AdamsState, verb: int, *nouns: int) -> bool:
    return any((verb, noun) in state.tables.commands for noun in nouns)


def _run_builtin_verb(state: AdamsState, verb: int, noun: int) -> None:
    if verb not in (GET, DROP):
        state.emit_text(
            default_messages.CONDITIONS_NOT_MET
            if _has_line(state, verb, noun, ANY_NOUN)
            else default_messages.NOT_UNDERSTOOD
        )
    elif state.noun.upper() == "ALL":
        _transfer_all_items(state, verb)
    elif noun == UNKNOWN:
        state.emit_text(default_messages.NOUN_REQUIRED)
    elif verb == GET and state.is_overloaded():
        state.emit_text(default_messages.LOAD_EXCEEDED)
    else:
        _transfer_named_item(state, verb, noun)


def _list_transferable_items(state: AdamsState, verb: int) -> list[tuple[int, str]]:
    """Return the number and word of each item that `verb`, GET or DROP, could move."""
    source = state.room if verb == GET else CARRIED
    items = enumerate(state.tables.database.items)
    return [
        (number, item.word)
        for number, item in items
        if state.item_locations[number] == source and item.word is not None
    ]


def _transfer_item(state: AdamsState, verb: int, item: int) -> None:
    state.item_locations[item], state.needs_redraw = CARRIED if verb == GET else state.room, True


def _transfer_named_item(state: AdamsState, verb: int, noun: int) -> None:
    database = state.tables.database
    expected_word = database.truncate_word(database.nouns[noun].text)
    item = next(
        (item for item, word in _list_transferable_items(state, verb) if database.truncate_word(word) == expected_word),
        None,
    )
    if item is None:
        state.emit_text(default_messages.CANNOT_GET if verb == GET else default_messages.CANNOT_DROP)
    elif state.tables.dialect is Dialect.ADAMS and _has_line(state, verb, noun):  # the item's guards all failed
        state.emit_text(default_messages.CONDITIONS_NOT_MET)
    else:
        _transfer_item(state, verb, item)
        state.emit_text(default_messages.OK)


def _transfer_all_items(state: AdamsState, verb: int) -> None:
    """An item whose own GET or DROP line runs is moved only by that line."""
    tables = state.tables
    if verb == GET and state.is_dark():
        state.emit_text(default_messages.IT_IS_DARK)
        return
    items = [
        (item, word) for item, word in _list_transferable_items(state, verb) if not word.startswith(SYNONYM_PREFIX)
    ]
    for item, word in items:
        noun = tables.nouns.get(tables.database.truncate_word(word), UNKNOWN)
        if (
            state.is_over
            or (item, word) not in _list_transferable_items(state, verb)
            or _run_first_line(state, verb, noun)
        ):
            continue
        if verb == GET and state.is_overloaded():
            state.emit_text(default_messages.LOAD_EXCEEDED)
            return
        _transfer_item(state, verb, item)
        state.emit_text(default_messages.ITEM_OK.format(tables.names[item]))
    if not items:
        state.emit_text(default_messages.NOTHING_TAKEN if verb == GET else default_messages.NOTHING_DROPPED)


def _update_lamp(state: AdamsState) -> None:
    if state.item_locations[LAMP] == NOWHERE or state.light_time < 0:
        return
    state.light_time = max(state.light_time - 1, 0)
    state.flags[LAMP_SPENT_FLAG] |= state.light_time == 0
    if state.is_present(LAMP) and state.light_time in (0, *DIM_WARNINGS):
        state.emit_text(default_messages.LIGHT_DIM if state.light_time else default_messages.LIGHT_OUT)
