"""Decodes and validates, in one pass, a save that this release wrote for this version of the cave.

That is the usual case. The cave's valid numbers are constraints in the schema, so msgspec checks them. Every other
save takes the general path of `conversion.py`, which also words the errors.
"""

from functools import lru_cache
from types import GenericAlias
from typing import Any

import msgspec
from msgspec.structs import astuple

from advent.engine.rules import Rules
from advent.saves.envelope import extract_canonical_body
from advent.saves.layout import FieldsByKey, bound_integers, get_layout
from advent.saves.v2 import Command, Fingerprint, Save


def decode_strictly(rules: Rules[Any], text: str) -> Save | None:
    """Return the save in `text` if it is canonical, complete, valid and for the unedited cave; otherwise None."""
    body = extract_canonical_body(text)
    if body is None:
        return None
    try:
        save = _get_decoder(rules).decode(body)
    except msgspec.MsgspecError, RecursionError:
        return None
    cave = rules.cave
    if save.edition != cave.edition or save.digest != cave.digest:
        return None
    if save.fingerprint.configuration != cave.configuration_digest:
        return None
    layout = get_layout(rules)
    save.items = _convert_to_dict(save.items, layout.tables["item"])
    save.rooms = _convert_to_dict(save.rooms, layout.tables["room"])
    save.variables = _convert_to_dict(save.variables, layout.variables)
    result: Save = save
    return result


@lru_cache(maxsize=64)
def _get_decoder(rules: Rules[Any]) -> msgspec.json.Decoder[Any]:
    layout = get_layout(rules)
    room_type = bound_integers(int, range(rules.room_count))
    item_type = bound_integers(int, range(rules.item_count))
    move_type = GenericAlias(tuple, (room_type, Command, room_type, bool, bool))
    overrides = [
        ("fingerprint", Fingerprint),
        ("items", _build_struct_type(layout.tables["item"], item_type)),
        ("moves", GenericAlias(list, move_type)),
        ("rooms", _build_struct_type(layout.tables["room"], room_type)),
        ("variables", _build_struct_type(layout.variables)),
    ]
    return msgspec.json.Decoder(msgspec.defstruct("StrictSave", overrides, bases=(Save,), kw_only=True))


def _build_struct_type(fields: FieldsByKey, index_type: Any = None) -> Any:
    """Return a type that has exactly the keys of `fields`, which are tables if there is an `index_type`."""
    members = []
    for key, field in fields.items():
        value_type = bound_integers(field.value_type, field.valid_values)
        member_type = value_type if index_type is None else GenericAlias(dict, (index_type, value_type))
        members.append((field.attribute, member_type, msgspec.field(name=key)))
    return msgspec.defstruct("Values", members, forbid_unknown_fields=True)


def _convert_to_dict(values: msgspec.Struct, fields: FieldsByKey) -> dict[str, Any]:
    return dict(zip(fields, astuple(values), strict=True))
