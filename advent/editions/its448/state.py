"""The roles that the 448 adds, and the operations that its puzzles share."""

from collections.abc import Callable, Iterable
from typing import override

from advent.editions.woods.roles import Role, Roles
from advent.editions.woods.state import WoodsState
from advent.model.travel import CARRIED, NOWHERE, WORN


class Roles448(Roles):
    book = Role("BOOK")
    broom = Role("BROOM")
    crown = Role("CROWN")
    dagger = Role("DAGGER")
    elven_door = Role("ELVEN")
    magician = Role("MAGICIAN")
    mail = Role("MITHRIL")
    map = Role("MAP")
    plaque = Role("PLAQUE")
    ring = Role("RING")
    scholarship = Role("SCHOLARSHIP")
    sign = Role("SIGN")
    staff = Role("STAFF")
    stone = Role("STONE")
    sword = Role("SWORD")
    throne_passage = Role("TPASS")
    trap_door = Role("TRAP")


class Its448State(WoodsState):
    min_item_location = WORN

    roles: Roles448

    @override
    def is_reachable(self, item: int) -> bool:
        location = self.item_locations[item]
        return location == CARRIED or location in (self.room, WORN)

    def is_wearing(self, item: int) -> bool:
        return self.item_locations[item] == WORN

    def list_worn_items(self) -> list[int]:
        return sorted(filter(self.is_wearing, (self.roles.crown, self.roles.ring)))

    def list_belongings(self) -> list[int]:
        """Return the items that are carried or worn."""
        return sorted(self.list_carried_items() + self.list_worn_items())

    def get_initial_room(self, item: int) -> int:
        return self.tables.get_initial_rooms(item)[0]

    def release_items(self, items: Iterable[int], get_destination: Callable[[int], int]) -> None:
        """Move `items` without the rules of DROP.

        So the bottle's liquid moves as an item: it lowers `carried_count`, and its room lists it from then on.
        """
        for item in sorted(items, reverse=True):
            self.move_item(item, room := get_destination(item))
            if room > NOWHERE:  # the original hangs if a room lists the liquid twice
                self.room_items[room] = tuple(dict.fromkeys(self.room_items[room]))
