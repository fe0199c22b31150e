"""Finds where the source of a rule set sets an item's state or moves an item."""

import ast
import inspect
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tests.editions.rule_sets import VARIANTS

ROLE_NAMES = {role.name for variant in VARIANTS for role in variant.roles_type.list_roles()}
MOVING_METHODS = ("move_item", "move_second_end", "move_both_ends", "destroy_item")
STATE_TABLES = ("item_states", "states")


class ItemWrite(NamedTuple):
    function: str
    line: int
    role: str | None  # None unless the item's variable or attribute is named after one
    kind: str  # "state", "placement", or "handling" if it may only be the player taking or dropping the item
    states: set[int]  # the constants among its possible values


@cache
def list_item_writes(module_name):
    module = import_module(module_name)
    writes = []
    for function in ast.walk(ast.parse(inspect.getsource(module))):
        if not isinstance(function, ast.FunctionDef):
            continue
        for kind, item, state in (*_match_writes(node) for node in ast.walk(function)):
            role = _get_last_name(item) if _get_last_name(item) in ROLE_NAMES else None
            states = _evaluate_constants(state, vars(module))
            writes.append(ItemWrite(function.name, item.lineno, role, kind, states))
    return writes


def _match_writes(node):
    """Yield the kind of each write of `node`, with the expressions of the item and of any new state."""
    match node:
        case ast.Call(ast.Attribute(ast.Name("state" | "self"), "set_item_state"), [item, state]):
            yield "state", item, state
        case ast.Call(ast.Attribute(ast.Name("state" | "self"), "drop_item"), [item]):
            yield "handling", item, None
        case ast.Call(ast.Attribute(ast.Name("state" | "self"), method), [item, *rooms]) if method in MOVING_METHODS:
            is_handling = rooms and ast.unparse(rooms[0]) in ("CARRIED", "state.room")
            yield "handling" if is_handling else "placement", item, None
        case ast.Assign(targets, value):
            for target in targets:
                yield from _match_assignment(target, value)
        case ast.AugAssign(target):
            yield from _match_assignment(target, node)


def _match_assignment(target, value):
    match target, value:
        case ast.Tuple(targets), ast.Tuple(values):
            for pair in zip(targets, values, strict=True):
                yield from _match_assignment(*pair)
        case ast.Tuple(targets), _:
            for element in targets:
                yield from _match_assignment(element, value)
        case ast.Subscript(table, item), _ if _get_last_name(table) in STATE_TABLES:
            yield "state", item, value
        case ast.Subscript(table, item), _ if _get_last_name(table) == "item_locations":
            yield "placement", item, None


def _get_last_name(node):
    return ast.unparse(node).rpartition(".")[2]


def _evaluate_constants(node, namespace):
    """Return the values of the literals and the upper-case names that `node` may evaluate to."""
    match node:
        case ast.IfExp(_, first, second):
            return _evaluate_constants(first, namespace) | _evaluate_constants(second, namespace)
        case ast.Constant(value):
            return {value}
        case ast.Name() | ast.Attribute() if _get_last_name(node).isupper():
            return {eval(ast.unparse(node), namespace)}
    return set()
