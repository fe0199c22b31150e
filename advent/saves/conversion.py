"""Converts between a game's state and the save schema. A save is not trusted."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import chain, compress, count
from operator import ne
from pathlib import Path
from typing import Any

from advent.engine.fields import Referent
from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.engine.validation import validate_value
from advent.model.travel import CARRIED
from advent.saves import v1
from advent.saves.fingerprint import compute_fingerprint
from advent.saves.layout import Layout, get_layout
from advent.saves.v2 import FORMAT, VERSION, Move, Save
lazy from advent.saves.adaptation import adapt_save, make_other_cave_error
lazy from advent.saves.v1_adaptation import adapt_v1_save


def capture_state[S: GameState](
    rules: Rules[S], state: S, seed: int, output: str, visited: Iterable[int], moves: Iterable[Move]
) -> Save:
    cave, layout = rules.cave, get_layout(state)

    def capture_tables(indexed_by: Referent, size: int) -> dict[str, dict[int, Any]]:
        return {
            key: _find_differences(
                getattr(state, field.attribute)[:size], getattr(rules.initial_state, field.attribute)
            )
            for key, field in layout.tables[indexed_by].items()
        }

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
        items=capture_tables("item", rules.item_count),
        rooms=capture_tables("room", rules.room_count),
        variables=layout.capture_variables(state),
    )


@lru_cache
def _get_file_name(path: str) -> str:
    return Path(path).name


def _find_differences(values: list[Any], initial_values: list[Any]) -> dict[int, Any]:
    return {index: values[index] for index in compress(count(), map(ne, values, initial_values, strict=False))}


def restore_state[S: GameState](rules: Rules[S], save: Save) -> tuple[S, Save, str]:
    """Return the state, the save in the numbers of this cave, and a notice if the cave has been edited."""
    layout = get_layout(rules.initial_state)
    save, changes = _fit_save(rules, layout, save)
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
    if not cave.hours and "hours.time" in save.variables:  # [hours] has been removed from the TOML file
        for key in [key for key in save.variables if key.startswith("hours.")]:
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


def _build_state[S: GameState](rules: Rules[S], layout: Layout, save: Save) -> S:
    """Copy `save` onto a new game's state, validating each number that the rules use as an index."""
    rooms, items = range(rules.room_count), range(rules.item_count)
    valid_references = {"room": range(CARRIED, rules.room_count), "item": items, "rule": None, None: None}

    validate_value("rng", save.rng, rules.rng_type.get_valid_states())
    validate_value("room", save.room, rooms)
    _validate_numbers("a room of a move", [room for move in save.moves for room in (move[0], move[2])], rooms)
    state = rules.initial_state.copy()
    state.rng, state.room, state.turn_count = rules.rng_type(save.rng), save.room, save.turns
    state.is_over, state.request = save.over, save.request
    state.described_rooms = int(save.described, 16)
    validate_value("the last described room", state.described_rooms.bit_length() - 1, range(-1, rules.room_count))
    for fields, tables, indexes in (
        (layout.tables["item"], save.items, items),
        (layout.tables["room"], save.rooms, rooms),
    ):
        for key, entries in tables.items():
            _validate_numbers(f"an index of {key}", entries, indexes)
            attribute, referent, valid_values = fields[key]
            table = getattr(state, attribute)
            if attribute == "item_locations":
                valid_values = range(state.min_item_location, rules.room_count)
            if valid_values := valid_values or valid_references[referent]:
                is_nested = isinstance(table[0], tuple)
                _validate_numbers(key, [*chain(*entries.values())] if is_nested else entries.values(), valid_values)
            for index, value in entries.items():
                table[index] = value
    for key, value in save.variables.items():
        attribute, referent, valid_values = layout.variables[key]
        if valid_values := valid_values or valid_references[referent]:
            if isinstance(value, list):
                _validate_numbers(key, value, valid_values)
            elif value not in valid_values:
                if referent == "item" and value > 0:
                    continue  # a placeholder, whose number differs between releases
                validate_value(key, value, valid_values)
        setattr(state, attribute, value)
    return state


def _validate_numbers(key: str, numbers: Collection[int], valid_values: range) -> None:
    if numbers and not valid_values.start <= min(numbers) <= max(numbers) < valid_values.stop:
        validate_value(key, min(numbers), valid_values)
        validate_value(key, max(numbers), valid_values)
