"""The keys, types and valid values under which a game's state is saved, from its field declarations."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from types import GenericAlias
from typing import Annotated, Any, TypedDict, get_args, get_origin, get_type_hints

import attrs
import msgspec

from advent.engine.fields import Field, Referent
from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.errors import AdventError
from advent.model.travel import CARRIED
from advent.saves.v2 import Int64, Save


@attrs.frozen(eq=False)
class SavedField:
    attribute: str
    value_type: Any  # of a variable, or of one entry of a table
    refers_to: Referent | None
    valid_values: range | None  # of each integer in a value; None if any is valid
    is_sequence: bool  # a value is a list or a tuple


type FieldsByKey = Mapping[str, SavedField]  # in the order of the keys


@attrs.frozen(eq=False)
class Layout:
    tables: Mapping[Referent, FieldsByKey]
    variables: FieldsByKey
    get_variables: Callable[[GameState], tuple[Any, ...]]
    mapping_keys: list[str]  # of the variables that are dicts
    schema: Any  # the type of a save's items, rooms and variables, for msgspec

    def capture_variables(self, state: GameState) -> dict[str, Any]:
        variables = dict(zip(self.variables, self.get_variables(state), strict=True))
        for key in self.mapping_keys:
            variables[key] = dict(sorted(variables[key].items()))
        return variables

    def convert_values(self, save: Save) -> None:
        """Check each value in `save` against the type of its field, and convert it to that type."""
        values = {"items": save.items, "rooms": save.rooms, "variables": save.variables}
        try:
            converted = msgspec.convert(values, self.schema, str_keys=True)
        except msgspec.MsgspecError as error:
            raise AdventError(f"invalid save: {error}") from None
        for part, entries in values.items():
            if len(entries) > len(converted[part]):  # msgspec drops the keys that the schema lacks
                key = min(entries.keys() - converted[part].keys())
                raise AdventError(f"invalid save: {key!r:.40} is not a field of this game; is it from a later release?")
        save.items = converted["items"]
        save.rooms = converted["rooms"]
        save.variables = converted["variables"]


@lru_cache(maxsize=64)
def get_layout(rules: Rules[Any]) -> Layout:
    """Return the layout of the games of `rules`, which is built once for all of them."""
    items = _select_fields(rules, "item")
    rooms = _select_fields(rules, "room")
    variables = _select_fields(rules, None)
    schemas = {"items": _build_table_schema(items), "rooms": _build_table_schema(rooms)}
    schemas["variables"] = _build_typed_dict(
        {key: bound_integers(field.value_type) for key, field in variables.items()}
    )
    return Layout(
        tables={"item": items, "room": rooms},
        variables=variables,
        get_variables=_make_tuple_getter([field.attribute for field in variables.values()]),
        mapping_keys=[key for key, field in variables.items() if get_origin(field.value_type) is dict],
        schema=_build_typed_dict(schemas),
    )


def _make_tuple_getter(attributes: list[str]) -> Callable[[GameState], tuple[Any, ...]]:
    """Return `attrgetter` for `attributes`, except that its result is a tuple for a single attribute too."""
    get_values = attrgetter(*attributes)
    return get_values if len(attributes) > 1 else lambda state: (get_values(state),)


def _select_fields(rules: Rules[Any], indexed_by: Referent | None) -> FieldsByKey:
    """Return the saved tables with that kind of index, or the variables if `indexed_by` is None."""
    state_class: Any = type(rules.initial_state)
    hints = _get_field_types(state_class)
    fields = {}
    for attribute, field in state_class.fields.items():
        if not field.key or field.indexed_by != indexed_by:
            continue
        hint = get_args(hints[attribute])[0] if indexed_by else hints[attribute]
        valid_values = _get_valid_values(rules, attribute, field)
        is_sequence = get_origin(hint) in (list, tuple)
        fields[field.key] = SavedField(attribute, hint, field.refers_to, valid_values, is_sequence)
    return dict(sorted(fields.items()))


@cache
def _get_field_types(state_class: type[GameState]) -> dict[str, Any]:
    return get_type_hints(state_class)


def _get_valid_values(rules: Rules[Any], attribute: str, field: Field) -> range | None:
    if attribute == "item_locations":
        return range(rules.initial_state.min_item_location, rules.room_count)
    if field.valid_values is not None:
        return field.valid_values
    if field.refers_to == "room":
        return range(CARRIED, rules.room_count)
    if field.refers_to == "item":
        return range(rules.item_count)
    return None


def _build_table_schema(fields: FieldsByKey) -> Any:
    types = {key: GenericAlias(dict, (int, bound_integers(field.value_type))) for key, field in fields.items()}
    return _build_typed_dict(types)


def _build_typed_dict(types: dict[str, Any]) -> Any:
    return TypedDict("Values", types, total=False)  # type: ignore[operator]


def bound_integers(hint: Any, valid_values: range | None = None) -> Any:
    """Return `hint` with each int constrained to `valid_values`, or to 64 bits if that is None."""
    origin = get_origin(hint)
    if origin in (list, tuple, dict):
        return GenericAlias(origin, tuple(bound_integers(argument, valid_values) for argument in get_args(hint)))
    if hint is not int:
        return hint
    if valid_values is None:
        return Int64
    return Annotated[int, msgspec.Meta(ge=valid_values.start, le=valid_values.stop - 1)]
