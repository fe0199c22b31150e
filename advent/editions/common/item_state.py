"""Where items lie, in the games of Crowther and Woods. A room lists the item that was dropped last first."""

from advent.engine.fields import declare_attribute, declare_table, declare_variable
from advent.engine.state import CaveState
from advent.model.travel import CARRIED, NOWHERE

LOOK_APOLOGY_COUNT = 3  # LOOK apologizes while `look_count` is below this
WEST_COUNT_BEFORE_TIP = 10  # the `west_count` at which the player is told to type W
NO_SUCH_VERB_TEXT = "Sorry, that word does nothing in this edition."


class ItemState(CaveState):
    visit_counts: list[int] = declare_table("visits", "room")

    look_count: int = declare_variable("counts.look", 0)
    west_count: int = declare_variable("counts.west", 0)
    pending_verb: int = declare_variable("parser.verb", 0)
    pending_item: int = declare_variable("parser.item", 0, refers_to="item")
    default_reply: int = declare_variable("parser.default_reply", 0)
    has_partial_command: bool = declare_variable("parser.partial", False)  # the verb and item outlast this line

    output_paragraphs: list[str] = declare_attribute()  # each turn starts a new list

    def allocate_tables(self, item_count: int, room_count: int) -> None:
        self.item_locations, self.second_locations, self.item_states = ([0] * item_count for _ in range(3))
        self.room_items, self.visit_counts = [()] * room_count, [0] * room_count

    def is_in_room(self, item: int) -> bool:
        """Return whether either end of `item` lies in the player's room."""
        return self.item_locations[item] == self.room or self.second_locations[item] == self.room

    def is_present(self, item: int) -> bool:
        """Return whether `item` is carried, or its first end lies in the player's room."""
        location = self.item_locations[item]
        return location == CARRIED or location == self.room

    def update_room_items(self, item: int, source: int, destination: int) -> None:
        """Remove `item` from the list of the room `source`, and put it first in that of `destination`."""
        if source > NOWHERE:
            items = self.room_items[source]
            if item in items:
                index = items.index(item)
                self.room_items[source] = items[:index] + items[index + 1 :]
        if destination > NOWHERE:
            self.room_items[destination] = (item,) + self.room_items[destination]

    def rebuild_room_items(self) -> None:
        """Make each room's list agree with the items' locations. Items that it already lists keep their order."""
        expected: dict[int, list[int]] = {}
        for item, ends in enumerate(zip(self.item_locations, self.second_locations, strict=True)):
            for room in set(ends) - {NOWHERE}:
                expected.setdefault(room, []).append(item)
        for room, listed in enumerate(self.room_items):
            items = expected.get(room, [])
            self.room_items[room] = tuple(dict.fromkeys([*filter(items.__contains__, listed), *items]))
