"""The keys and types under which a state class is saved, from its field declarations."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from types import GenericAlias
from typing import Any, NamedTuple, TypedDict, get_args, get_origin, get_type_hints

import attrs
import msgspec

from advent.engine.fields import Referent
from advent.engine.state import GameState
from advent.errors import AdventError
from advent.saves.v2 import Int64, Save


class SavedField(NamedTuple):
    attribute: str
    refers_to: Referent | None
    valid_values: range | None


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
        save.items, save.rooms, save.variables = converted["items"], converted["rooms"], converted["variables"]


def get_layout(state: GameState) -> Layout:
    state_class: Any = type(state)
    return _build_layout(state_class)


@cache
def _build_layout(state_class: type[GameState]) -> Layout:
    hints = get_type_hints(state_class)

    def select_fields(indexed_by: Referent | None) -> FieldsByKey:
        return {
            field.key: SavedField(name, field.refers_to, field.valid_values)
            for name, field in sorted(state_class.fields.items(), key=lambda pair: pair[1].key)
            if field.key and field.indexed_by == indexed_by
        }

    def build_schema(fields: FieldsByKey, are_tables: bool) -> Any:
        types = {key: _bound_integers(hints[field.attribute]) for key, field in fields.items()}
        if are_tables:
            types = {key: GenericAlias(dict, (int, *get_args(hint))) for key, hint in types.items()}
        return _build_typed_dict(types)

    items, rooms, variables = select_fields("item"), select_fields("room"), select_fields(None)
    parts = {"items": build_schema(items, True), "rooms": build_schema(rooms, True)}
    schema = _build_typed_dict(parts | {"variables": build_schema(variables, False)})
    get_variables = attrgetter(*(field.attribute for field in variables.values()))
    mapping_keys = [key for key, field in variables.items() if get_origin(hints[field.attribute]) is dict]
    return Layout({"item": items, "room": rooms}, variables, get_variables, mapping_keys, schema)


def _build_typed_dict(types: dict[str, Any]) -> Any:
    return TypedDict("Values", types, total=False)  # type: ignore[operator]


def _bound_integers(hint: Any) -> Any:
    """Return `hint` with Int64 for each int."""
    if (origin := get_origin(hint)) in (list, tuple, dict):
        return GenericAlias(origin, tuple(map(_bound_integers, get_args(hint))))
    return Int64 if hint is int else hint
