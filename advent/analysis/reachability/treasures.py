"""The treasures that no game can bring to the room where they score."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto

from advent.analysis.exits import ConditionResult
from advent.analysis.graph import find_reachable_rooms
from advent.analysis.reachability.fixpoint import Passage, Reachability
from advent.analysis.reachability.triggers import iterate_trigger_rooms
from advent.editions.references import Placement
from advent.editions.registry import get_spec
from advent.model.travel import NOWHERE, Carrying, Present


class Obstacle(Enum):
    NO_LOCATION = auto()  # these two can never be found, so the cave cannot close
    UNREACHABLE_ROOM = auto()
    FIXED = auto()
    NO_RETURN_PATH = auto()


def find_unreachable_treasures(reachability: Reachability) -> dict[int, Obstacle]:
    treasures = [number for number, item in reachability.facts.cave.items.items() if item.is_treasure]
    passages = _list_item_passages(reachability) if treasures else []
    return {item: obstacle for item in treasures if (obstacle := _find_obstacle(reachability, item, passages))}


def _find_obstacle(reachability: Reachability, treasure: int, passages: list[Passage]) -> Obstacle | None:
    facts = reachability.facts
    rooms, building = facts.item_rooms[treasure], facts.cave.landmarks.building
    if building in rooms or treasure in facts.roaming_items:
        return None
    if not facts.can_find(treasure):
        return Obstacle.UNREACHABLE_ROOM if rooms else Obstacle.NO_LOCATION
    if not facts.can_carry(treasure):
        return Obstacle.FIXED
    prohibitions = {ConditionResult(Carrying(treasure), False), ConditionResult(Present(treasure), False)}
    successors = defaultdict(list)
    for passage in passages:
        if prohibitions.isdisjoint(passage.conditions):
            successors[passage.source].append(passage.destination)
    is_deliverable = building in find_reachable_rooms([*filter(facts.can_stop_in, rooms)], successors)
    return None if is_deliverable else Obstacle.NO_RETURN_PATH


def _list_item_passages(reachability: Reachability) -> list[Passage]:
    """Return each way in which a carried treasure may change rooms."""
    facts = reachability.facts
    passages = [*reachability.open_passages, *_list_rule_passages(reachability)]
    if get_spec(facts.cave).can_reverse_moves:
        passages += [Passage(end, start) for start, end, _, _ in passages]
    # At death, the inventory may be left in the room before the last.
    lethal_rooms = {passage.source for passage in passages if passage.destination == NOWHERE}
    passages += [Passage(end, start) for start, end, _, _ in passages if end in lethal_rooms]
    chest_room = facts.cave.landmarks.chest
    if any(isinstance(effect, Placement) and effect.room == chest_room for effect in reachability.builtin_effects):
        passages += [Passage(room, chest_room) for room in facts.rooms]  # the pirate steals it
    return passages


def _list_rule_passages(reachability: Reachability) -> Iterator[Passage]:
    for rule in reachability.facts.cave.rules:
        destinations = [*filter(None, [rule.actions.destination]), *[NOWHERE] * rule.actions.kills_player]
        excluded_items = *rule.conditions.not_carrying, *rule.conditions.absent
        conditions = tuple(ConditionResult(Carrying(item), False) for item in excluded_items)
        for destination in destinations:
            # The rule may itself hand over an item that its conditions exclude.
            own_conditions = () if rule.actions.locations else conditions
            rooms = iterate_trigger_rooms(reachability.facts, rule)
            yield from (Passage(room, destination, own_conditions) for room in rooms)
