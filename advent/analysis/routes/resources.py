"""What a move needs the player to have kept, and what its conditions or its rules remove.

A route is inconsistent if a step needs what it or an earlier step has lost, as a light after the tight passage.
"""

from enum import StrEnum, auto

import attrs

from advent.analysis.descriptions import is_known_dark
from advent.analysis.exits import ExitTable
from advent.analysis.graph import Move
from advent.analysis.items import list_effects
from advent.analysis.names import allows_state
from advent.analysis.openings import INITIAL_STATE
from advent.editions.references import StateChange
from advent.model.cave_rules import CURRENT_ROOM, CaveRule, EntryTrigger
from advent.model.travel import CARRIED, Carrying, CarryingOnly, NotInState, Present, Wearing


class ResourceKind(StrEnum):
    POSSESSION = auto()  # the player can have the item with him
    INITIAL_STATE = auto()  # the item is in its initial state, to which it cannot return


@attrs.frozen
class Resource:
    kind: ResourceKind
    item: int


class ResourceAnalyzer:
    def __init__(self, table: ExitTable) -> None:
        self._cave = table.cave
        self._light_source = table.spec.find_light_source(table.cave)
        self._removed_items_by_room: dict[int, set[int]] = {}  # by a rule that may run on arrival
        for rule in table.cave.rules:
            if isinstance(rule.trigger, EntryTrigger):
                self._removed_items_by_room.setdefault(rule.trigger.room, set()).update(_list_removed_items(rule))
        self._resettable_items = {
            effect.item
            for effect in list_effects(table.cave)
            if isinstance(effect, StateChange) and effect.state == INITIAL_STATE
        }

    def get_needed_resources(self, move: Move) -> frozenset[Resource]:
        resources = set()
        if self._light_source is not None and is_known_dark(self._cave, move.destination):
            resources.add(Resource(ResourceKind.POSSESSION, self._light_source))
        for result in move.conditions:
            match result:
                case Carrying(item) | Wearing(item), True:
                    resources.add(Resource(ResourceKind.POSSESSION, item))
                case Present(item), True if not self._starts_in_room(item, move.source):
                    resources.add(Resource(ResourceKind.POSSESSION, item))
                case NotInState(item, state), False if state == INITIAL_STATE:
                    resources.add(Resource(ResourceKind.INITIAL_STATE, item))
        return frozenset(resources)

    def get_lost_resources(self, move: Move) -> frozenset[Resource]:
        removed_items = {*_list_removed_items(rule) for rule in move.cave_rules}
        removed_items |= self._removed_items_by_room.get(move.destination, set())
        resources = {Resource(ResourceKind.POSSESSION, item) for item in removed_items}
        for result in move.conditions:
            match result:
                case Carrying(item) | Present(item), False:
                    resources.add(Resource(ResourceKind.POSSESSION, item))
                case CarryingOnly(item=item), True:
                    resources.update(
                        Resource(ResourceKind.POSSESSION, other) for other in self._cave.items.keys() - {item}
                    )
                case NotInState(item), _ if item not in self._resettable_items:
                    if not allows_state(move.conditions, item, INITIAL_STATE):
                        resources.add(Resource(ResourceKind.INITIAL_STATE, item))
        return frozenset(resources)

    def _starts_in_room(self, number: int, room: int) -> bool:
        item = self._cave.items.get(number)
        return item is not None and room in (item.location, item.second_location)


def _list_removed_items(rule: CaveRule) -> list[int]:
    """Return the items that `rule` destroys, or puts where the player cannot take them back at once."""
    keeps_player = rule.actions.destination is None
    reachable_locations = (CARRIED, CURRENT_ROOM) if keeps_player else (CARRIED, rule.actions.destination)
    return [item for item, location in rule.actions.locations.items() if location not in reachable_locations]
