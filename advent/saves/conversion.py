"""Converts between a game's state and the save schema. A save is not trusted."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from operator import ne
from pathlib import Path
from typing import Any

from advent.editions.registry import get_spec
from advent.engine.fields import validate_value
from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.saves import v1
from advent.saves.envelope import decode_save
from advent.saves.fingerprint import compute_fingerprint
from advent.saves.layout import FieldsByKey, Layout, SavedField, get_layout
from advent.saves.strict_decoding import decode_strictly
from advent.saves.v2 import FORMAT, VERSION, Move, Save
lazy from advent.saves.adaptation import adapt_save, make_other_cave_error
lazy from advent.saves.v1_adaptation import adapt_v1_save


def capture_state[S: GameState](
    rules: Rules[S], state: S, seed: int, output: str, visited: Iterable[int], moves: Iterable[Move]
) -> Save:
    cave = rules.cave
    layout = get_layout(rules)
    return Save(
        format=FORMAT,
        version=VERSION,
        game=_get_file_name(cave.path),
        edition=cave.edition,
        digest=cave.digest,
        fingerprint=compute_fingerprint(cave),
        seed=seed,
        rng=state.rng.state,
        output=output,
        request=state.request,
        turns=state.turn_count,
        over=state.is_over,
        room=state.room,
        visited=list(visited),
        described=f"{state.described_rooms:x}",
        moves=list(moves),
        items=_capture_tables(state, rules.initial_state, layout.tables["item"], rules.item_count),
        rooms=_capture_tables(state, rules.initial_state, layout.tables["room"], rules.room_count),
        variables=layout.capture_variables(state),
    )


@lru_cache
def _get_file_name(path: str) -> str:
    return Path(path).name


def _capture_tables(
    state: GameState, initial_state: GameState, fields: FieldsByKey, size: int
) -> dict[str, dict[int, Any]]:
    """Return those of the first `size` entries of each table that differ from a new game's."""
    tables = {}
    for key, field in fields.items():
        values = getattr(state, field.attribute)[:size]
        is_changed = map(ne, values, getattr(initial_state, field.attribute), strict=False)
        tables[key] = dict(compress(enumerate(values), is_changed))
    return tables


def restore_state[S: GameState](rules: Rules[S], text: str) -> tuple[S, Save, str]:
    """Return the state that `text` saves, its save in the numbers of this cave, and a notice if the cave is edited."""
    layout = get_layout(rules)
    changes: list[str] = []
    save = decode_strictly(rules, text)
    if save is None:
        save, changes = _fit_save(rules, layout, decode_save(text))
        _validate_references(rules, layout, save)
    state = _build_state(rules, layout, save)
    if changes:
        rules.repair_state(state)
    rules.restore_state(state)
    notice = f"{rules.cave.path} has changed since this game was saved: {'; '.join(changes)}." if changes else ""
    return state, save, notice


def _fit_save(rules: Rules[Any], layout: Layout, save: Save) -> tuple[Save, list[str]]:
    """Return `save` in the types and numbers of this cave, and a description of each edit of the cave."""
    cave, fingerprint = rules.cave, save.fingerprint
    if save.edition != cave.edition:
        raise make_other_cave_error(save, cave)
    if fingerprint and fingerprint.configuration != cave.configuration_digest:
        for key in get_spec(cave).list_unused_variables(cave, save.variables):
            del save.variables[key]
    layout.convert_values(save)
    changes: list[str] = []
    if not fingerprint:
        save = v1.remove_blank_lamp(save, rules.item_count)
        if save.digest != cave.digest:
            save, changes = adapt_v1_save(save, rules)
        return v1.truncate_tables(save, rules.item_count, rules.room_count), changes
    if (save.digest, fingerprint.configuration) != (cave.digest, cave.configuration_digest):
        return adapt_save(save, fingerprint, cave, layout)
    return save, changes


def _validate_references(rules: Rules[Any], layout: Layout, save: Save) -> None:
    """Raise AdventError unless each number in the moves, tables and variables is valid. Remove any placeholder."""
    rooms = range(rules.room_count)
    for source, _, destination, _, _ in save.moves:
        _validate_numbers("a room of a move", (source, destination), rooms)
    _validate_tables(save.items, layout.tables["item"], range(rules.item_count))
    _validate_tables(save.rooms, layout.tables["room"], rooms)
    for key, value in list(save.variables.items()):
        field = layout.variables[key]
        if field.refers_to == "item" and not field.is_sequence and value >= rules.item_count:
            del save.variables[key]  # a placeholder, whose number differs between releases
        else:
            _validate_field(key, value, field)


def _validate_tables(tables: dict[str, dict[int, Any]], fields: FieldsByKey, indexes: range) -> None:
    for key, entries in tables.items():
        _validate_numbers(f"an index of {key}", entries, indexes)
        for value in entries.values():
            _validate_field(key, value, fields[key])


def _validate_field(key: str, value: Any, field: SavedField) -> None:
    if field.valid_values is not None:
        _validate_numbers(key, value if field.is_sequence else [value], field.valid_values)


def _validate_numbers(key: str, numbers: Iterable[int], valid_values: range) -> None:
    for number in numbers:
        validate_value(key, number, valid_values)


def _build_state[S: GameState](rules: Rules[S], layout: Layout, save: Save) -> S:
    """Copy `save`, whose moves, tables and variables are valid, onto a new game's state."""
    validate_value("rng", save.rng, rules.rng_type.get_valid_states())
    validate_value("room", save.room, range(rules.room_count))
    state = rules.initial_state.copy()
    state.rng = rules.rng_type(save.rng)
    state.room = save.room
    state.turn_count = save.turns
    state.is_over = save.over
    state.request = save.request
    state.described_rooms = int(save.described, 16)
    validate_value("the last described room", state.described_rooms.bit_length() - 1, range(-1, rules.room_count))
    _restore_tables(state, save.items, layout.tables["item"])
    _restore_tables(state, save.rooms, layout.tables["room"])
    for key, value in save.variables.items():
        setattr(state, layout.variables[key].attribute, value)
    return state


def _restore_tables(state: GameState, tables: dict[str, dict[int, Any]], fields: FieldsByKey) -> None:
    for key, entries in tables.items():
        table = getattr(state, fields[key].attribute)
        for index, value in entries.items():
            table[index] = value
