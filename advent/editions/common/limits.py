"""The limits on which the programs of Crowther and Woods agree, and the sizes of cave that they can play."""

from advent.errors import AdventError
from advent.model.cave import FIXED, Cave
from advent.model.travel import ItemCondition
from advent.model.vocabulary import WordKind

MAX_ROOM_COUNT = 300
MAX_ITEM_COUNT = 999
MAX_FORCED_MOVE_COUNT = 300  # in a row; a cycle of forced rooms would never end


def validate_limits(cave: Cave) -> None:
    for room in cave.rooms.values():
        if room.number > MAX_ROOM_COUNT and (text := room.long or room.short):
            message = f"room {room.number} exceeds the limit of {MAX_ROOM_COUNT} rooms"
            reason = "higher destinations encode routines and messages"
            raise AdventError.from_location(cave.path, text.line, f"{message}; {reason}")
    for item in cave.items.values():
        line = item.line or (item.name.line if item.name else 1)
        if not 0 < item.number <= MAX_ITEM_COUNT:
            message = f"object {item.number} is outside the range 1 to {MAX_ITEM_COUNT}"
            raise AdventError.from_location(cave.path, line, message)
        if not (0 <= item.location <= MAX_ROOM_COUNT and FIXED <= item.second_location <= MAX_ROOM_COUNT):
            message = f"object {item.number} is placed outside rooms 1 to {MAX_ROOM_COUNT}"
            raise AdventError.from_location(cave.path, line, message)


def get_item_table_size(cave: Cave, last_known_item: int = 0) -> int:
    """Return the length of a table that holds every item that the cave or the rules name."""
    named = (word.number for word in cave.vocabulary if word.kind is WordKind.OBJECT)
    tested = (rule.condition.item for rule in cave.travel_rules if isinstance(rule.condition, ItemCondition))
    return max([last_known_item, *cave.items, *named, *tested]) + 1
