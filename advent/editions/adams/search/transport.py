"""Tracks the rooms to which a restricted item can be carried. An item is restricted if some passage refuses it.

Without this, a relaxed plan would carry the item and walk through that passage, since both facts stay true.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

import attrs

from advent.editions.adams.search.facts import FALLBACK_COST, ItemAt, ItemCarriedTo, ItemNotAt, LineRun, PlayerAt
from advent.editions.adams.search.lines import Result
from advent.editions.adams.search.locations import ANY_ROOM, LocationAnalysis
from advent.editions.adams.search.planning_graph import RelaxedFact, RelaxedOperator
from advent.model.travel import CARRIED, NOWHERE


class TransportTracker:
    def __init__(self, analysis: LocationAnalysis, operators: Sequence[RelaxedOperator]) -> None:
        self._analysis = analysis
        self._operators = operators
        self._rooms = range(analysis.commands.room_count)
        self._line_preconditions: dict[RelaxedFact, Sequence[RelaxedFact]] = {}  # by `LineRun`
        for operator in operators:
            for effect in operator.effects:
                if isinstance(effect, LineRun):
                    self._line_preconditions[effect] = operator.preconditions

        walks = [LineRun(line) for line in analysis.lines if line.is_walk]
        walk_preconditions = {*self._line_preconditions.get(walk, ()) for walk in walks}
        self._restricted_items = [
            item for item in analysis.commands.get_commands if ItemNotAt(item, CARRIED) in walk_preconditions
        ]

    def build_operators(self) -> Iterator[RelaxedOperator]:
        """Yield the given operators with `ItemCarriedTo` among their preconditions, and those that achieve it."""
        for operator in self._operators:
            preconditions = list(operator.preconditions)
            for room in _list_player_rooms(operator.preconditions):
                preconditions += self._list_transport_facts(operator.preconditions, room)
            yield attrs.evolve(operator, preconditions=preconditions)
            for destination in _list_player_rooms(operator.effects):
                yield from self._carry_items(operator, destination)
        yield from self._create_items()
        for item, room in product(self._restricted_items, self._rooms):
            yield RelaxedOperator([ItemAt(item, CARRIED)], [ItemCarriedTo(item, room)], FALLBACK_COST)

    def _list_transport_facts(self, facts: Sequence[RelaxedFact], room: int) -> list[RelaxedFact]:
        """Return that each restricted item which is carried in `facts` has been carried to `room`."""
        return [ItemCarriedTo(item, room) for item in self._restricted_items if ItemAt(item, CARRIED) in facts]

    def _carry_items(self, move: RelaxedOperator, destination: int) -> Iterator[RelaxedOperator]:
        """Yield copies of `move` that carry to `destination` each restricted item that it does not refuse."""
        # A `goto` depends on its line, whose own operator has the conditions.
        requirements = self._line_preconditions.get(move.preconditions[0], move.preconditions)
        sources = _list_player_rooms(requirements) or self._list_possible_rooms(requirements)
        for item, source in product(self._restricted_items, sources):
            if ItemNotAt(item, CARRIED) in requirements:
                continue
            preconditions = [fact for fact in move.preconditions if fact != PlayerAt(source)]
            preconditions.append(ItemCarriedTo(item, source))
            preconditions += self._list_transport_facts(requirements, source)
            yield RelaxedOperator(preconditions, [ItemCarriedTo(item, destination)])

    def _create_items(self) -> Iterator[RelaxedOperator]:
        """Yield an operator for each room in which a line brings a restricted item into play."""
        created_items = [item for item in self._restricted_items if self._analysis.initial_locations[item] == NOWHERE]
        for part in self._analysis.locate_all_parts():
            for result in part.results:
                match result:
                    case Result("put", (item, location)) if item in created_items:
                        room = part.room if location == CARRIED else location
                        yield RelaxedOperator([LineRun(part.line), PlayerAt(room)], [ItemCarriedTo(item, room)])

    def _list_possible_rooms(self, facts: Sequence[RelaxedFact]) -> list[int]:
        """Return the rooms that can hold every item that `facts` need in the player's room."""
        rooms = list(self._rooms)
        for fact in facts:
            if isinstance(fact, ItemAt) and fact.location == ANY_ROOM:
                rooms = [room for room in rooms if self._analysis.can_be_in_room(fact.item, room)]
        return rooms


def _list_player_rooms(facts: Iterable[RelaxedFact]) -> list[int]:
    """Return the distinct rooms of the `PlayerAt` among `facts`."""
    return list(dict.fromkeys(fact.room for fact in facts if isinstance(fact, PlayerAt)))
