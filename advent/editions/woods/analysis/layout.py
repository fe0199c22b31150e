"""Where a cave has the items and landmarks that the declarations of a rule set name."""

import attrs

from advent.editions.woods.roles import Role
from advent.model.cave import Item
from advent.model.landmarks import Landmarks
from advent.model.travel import NOWHERE


@attrs.frozen
class Layout:
    landmarks: Landmarks
    items: dict[Role, Item]  # without the roles that the cave lacks

    def list_rooms(self, role: Role) -> list[int]:
        """Return the rooms in which the item that has `role` starts: none, one or two."""
        item = self.items.get(role)
        return [room for room in (item.location, item.second_location) if room > NOWHERE] if item else []
