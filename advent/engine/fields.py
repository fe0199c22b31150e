"""Declarations of the fields of a game's state.

A declaration is all that copying, saving, validation and the state key need to know about a field.
Its `key` is part of the save format and never changes; the attribute's name is free to.
"""

from collections.abc import Container
from typing import Any, Literal

import attrs

from advent.errors import AdventError

type Referent = Literal["room", "item", "rule"]


@attrs.frozen(eq=False, repr=False)
class Field:
    default: object
    key: str = ""  # empty: not one of a save's variables or tables
    indexed_by: Referent | None = None
    refers_to: Referent | None = None  # what its integers are numbers of; for "rule", it holds RuleRecords
    valid_values: range | None = None
    in_state_key: bool = False
    is_mutable: bool = False


def declare_variable[T](
    key: str,
    default: T,
    *,
    refers_to: Referent | None = None,
    valid_values: range | None = None,
    in_state_key: bool = False,
) -> T:
    """Declare a saved field. Set `in_state_key` unless it only counts turns, text or the results of draws."""
    field: Any = Field(default, key, None, refers_to, valid_values, in_state_key, isinstance(default, list | dict))
    return field  # type: ignore[no-any-return]  # `build_state_class` replaces it with a slot


def declare_table(
    key: str,
    indexed_by: Referent,
    *,
    refers_to: Referent | None = None,
    valid_values: range | None = None,
    in_state_key: bool = False,
) -> Any:
    """Declare a list with an entry for each room or item. A save holds the entries that differ from a new game's."""
    return Field([], key, indexed_by, refers_to, valid_values, in_state_key, is_mutable=True)


def declare_attribute(default: object = None, *, is_mutable: bool = False, in_state_key: bool = False) -> Any:
    """Declare a field that has no key: a compiled table, a value that lasts one turn, or part of the save schema."""
    return Field(default, in_state_key=in_state_key, is_mutable=is_mutable)


def validate_value(key: str, value: object, valid_values: Container[Any]) -> None:
    """Raise AdventError unless `value`, which a save holds under `key`, is one of `valid_values`."""
    if value in valid_values:
        return
    if isinstance(valid_values, range) and valid_values:
        raise AdventError(f"invalid save: {key} is {value!r:.40}; expected {valid_values[0]} to {valid_values[-1]}")
    raise AdventError(f"invalid save: {key} is {value!r:.40}, which is not defined for this cave")
