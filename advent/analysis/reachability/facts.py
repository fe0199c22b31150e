"""What may become true at some point of some game. Facts are only ever added, and their order in time is ignored."""

from collections import defaultdict
from collections.abc import Iterable

from advent.analysis.exits import ConditionResult, ExitTable, PresentInRoom
from advent.editions.references import Placement, StateChange
from advent.model.cave import MOVABLE
from advent.model.travel import CARRIED, NOWHERE, Carrying, NotInState, Present

UNSEEN = -1  # stands for every negative state: that of a treasure before it is found, or of an item in the repository


class Facts:
    def __init__(self, table: ExitTable) -> None:
        self.cave = cave = table.cave
        self.rooms: set[int] = set()  # that the player may enter, forced rooms included
        self.item_rooms: defaultdict[int, set[int]] = defaultdict(set)  # other than by being dropped
        self.item_states: defaultdict[int, set[int]] = defaultdict(lambda: {0})
        self.movable_items = {number for number, item in cave.items.items() if item.second_location == MOVABLE}
        self.displaced_items: set[int] = set()  # a rule may move or remove them
        self.roaming_items: set[int] = set()  # a rule may put them in whichever room the player is in
        self._implicit_items = frozenset(table.spec.list_implicit_items(cave))
        self._transfer_rooms = {*rooms for rooms in table.spec.list_transfers(cave)}  # a transfer may move any item
        for number, item in cave.items.items():
            self.item_rooms[number] = {room for room in (item.location, item.second_location) if room > NOWHERE}
            if item.location == CARRIED:
                self.apply_effect(Placement(item=number, room=CARRIED, cause="start the game"))
            if item.is_treasure:
                self.item_states[number].add(UNSEEN)

    def apply_effect(self, effect: Placement | StateChange) -> None:
        if effect.is_closing:
            self.item_states[effect.item] |= {UNSEEN, 0}
        match effect:
            case StateChange(item=item, state=state):
                self.item_states[item].add(state)
            case Placement(item=item, room=room):
                self.displaced_items.add(item)
                if room is None or room == CARRIED:
                    self.roaming_items.add(item)
                elif room != NOWHERE:
                    self.item_rooms[item].add(room)
                if room == CARRIED:
                    self.movable_items.add(item)

    def can_stop_in(self, room: int) -> bool:
        """Return whether the player may be prompted in `room`."""
        return room in self.rooms and not self.cave.rooms[room].is_forced

    def can_find(self, item: int) -> bool:
        """Return whether `item` may be present at a prompt."""
        is_anywhere = item in self.roaming_items or item in self._implicit_items
        return is_anywhere or any(map(self.can_stop_in, self.item_rooms[item]))

    def can_carry(self, item: int) -> bool:
        return item in self._implicit_items or (item in self.movable_items and self.can_find(item))

    def can_be_present(self, item: int, room: int) -> bool:
        if room in self._transfer_rooms and self.can_find(item):
            return True
        return room in self.item_rooms[item] or item in self.roaming_items or self.can_carry(item)

    def can_be_absent(self, item: int, room: int) -> bool:
        entry = self.cave.items.get(item)
        if not entry or room not in (entry.location, entry.second_location) or room in self._transfer_rooms:
            return True
        return item in self.displaced_items or self.can_carry(item)

    def find_contradiction(self, room: int, conditions: Iterable[ConditionResult]) -> ConditionResult | None:
        """Return the first of `conditions` that cannot hold in `room` together with those before it."""
        remaining_states: dict[int, set[int]] = {}
        for result in conditions:
            match result:
                case NotInState(item, state), is_satisfied:
                    states = remaining_states.get(item, self.item_states[item])
                    remaining_states[item] = states - {state} if is_satisfied else states & {state}
                    is_possible = bool(remaining_states[item])
                case Carrying(item), True:
                    is_possible = self.can_carry(item)
                case Present(item) as condition, is_satisfied:
                    tested_room = condition.room if isinstance(condition, PresentInRoom) else room
                    is_possible = (self.can_be_present if is_satisfied else self.can_be_absent)(item, tested_room)
                case _:
                    is_possible = True
            if not is_possible:
                return result
        return None
