"""Tracks the rooms to which an item can be carried, if some passage refuses it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import product

from advent.editions.adams.search.facts import ANY_ROOM, LUCK_COST, Fact, Kind
from advent.editions.adams.search.lines import Line
from advent.editions.adams.search.locations import LocationAnalysis
from advent.engine.planning_graph import Operator
from advent.model.travel import CARRIED, NOWHERE


def add_transport_facts(analysis: LocationAnalysis, operators: Sequence[Operator]) -> Iterator[Operator]:
    """Yield `operators`, and track the rooms to which each item that some walk refuses can be carried."""
    heads: dict[Hashable, tuple[Hashable, ...]] = {
        line: op.preconditions for op in operators for line in op.effects if isinstance(line, Line)
    }
    restricted_items = [
        item
        for item in analysis.commands.get_commands
        if any(Fact(Kind.OUT, item, CARRIED) in heads.get(line, ()) for line in analysis.lines if line.is_walk)
    ]

    def list_transport_facts(facts: Sequence[Hashable], room: int) -> list[Fact]:
        return [Fact(Kind.CARRIED_TO, item, room) for item in restricted_items if Fact(Kind.IN, item, CARRIED) in facts]

    for operator in operators:
        transport_facts = [
            fact
            for room in _list_rooms(operator.preconditions)
            for fact in list_transport_facts(operator.preconditions, room)
        ]
        yield operator._replace(preconditions=(*operator.preconditions, *transport_facts))
        for destination in _list_rooms(operator.effects):
            facts = heads.get(operator.preconditions[0], operator.preconditions)
            for item, source in product(restricted_items, _list_rooms(facts) or _list_possible_rooms(analysis, facts)):
                if Fact(Kind.OUT, item, CARRIED) not in facts:
                    needs = Fact(Kind.CARRIED_TO, item, source), *list_transport_facts(facts, source)
                    others = (fact for fact in operator.preconditions if fact != Fact(Kind.AT, source))
                    yield Operator((*others, *needs), (Fact(Kind.CARRIED_TO, item, destination),))
    for line in analysis.lines:
        for part, room, results in analysis.iterate_parts(line):
            for item, location in (operands for name, operands in results if name == "put"):
                if item in restricted_items and analysis.initial_locations[item] == NOWHERE:
                    source = room if location == CARRIED else location
                    yield Operator((part, Fact(Kind.AT, source)), (Fact(Kind.CARRIED_TO, item, source),))
    for item, room in product(restricted_items, range(len(analysis.commands.exits))):
        yield Operator((Fact(Kind.IN, item, CARRIED),), (Fact(Kind.CARRIED_TO, item, room),), LUCK_COST)


def _list_possible_rooms(analysis: LocationAnalysis, facts: Sequence[Hashable]) -> list[int]:
    """Return the rooms that can hold every item that `facts` need in the player's room."""
    items = [fact.subject for fact in facts if isinstance(fact, Fact) and fact[::2] == (Kind.IN, ANY_ROOM)]
    rooms = range(len(analysis.commands.exits))
    return [room for room in rooms if all(analysis.item_locations[item] & {room, ANY_ROOM} for item in items)]


def _list_rooms(facts: Iterable[Hashable]) -> list[int]:
    return [fact.subject for fact in dict.fromkeys(facts) if isinstance(fact, Fact) and fact.kind is Kind.AT]
