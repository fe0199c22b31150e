"""The renumberings that change play, because a program knows some rooms and messages by number."""

from collections.abc import Iterator

from advent.analysis.diff.fields import ComparedCave
from advent.analysis.diff.report import Change, ChangeKind
from advent.model.vocabulary import WordKind

# The landmarks that divide the rooms by number, each with the offset of the first room above the boundary.
_BOUNDARY_OFFSETS = frozendict(last_outside=1, first_deep=0)


def compare_program_messages(old: ComparedCave, new: ComparedCave) -> Iterator[Change]:
    """Yield a change for each message number that the program prints, and whose text has moved to another number."""
    moved_numbers = {number for number, match in old.messages.items() if number != match}
    description = new.indexed.table.spec.describe_rules(new.cave) if moved_numbers else None
    if not description:
        return
    targets = {*reference.targets for reference in description.references if reference.line is None}
    for number in sorted(moved_numbers):
        if (WordKind.MESSAGE, number) in targets:
            before, after = old.describer.describe_message(number), new.describer.describe_message(number)
            after = after if number in new.cave.messages else "nothing"
            yield Change(ChangeKind.CHANGED, f"message {number}", "as the program prints it", before, after)


def compare_landmark_rooms(old: ComparedCave, new: ComparedCave) -> Iterator[Change]:
    """Yield a change for each landmark that has kept its number, and so now means other rooms."""
    if all(room == match for room, match in old.rooms.items()):
        return
    for name in sorted(new.indexed.table.spec.list_used_landmarks(new.cave) or ()):
        rooms = new.cave.landmarks.get_rooms(name)
        if old.cave.landmarks.get_rooms(name) != rooms:
            continue
        if name in _BOUNDARY_OFFSETS:
            yield from _compare_boundary(old, new, name)
        elif any(old.rooms.get(room, room) != room for room in rooms):
            before, after = (", ".join(map(side.describer.describe_room, rooms)) for side in (old, new))
            yield Change(ChangeKind.CHANGED, f"landmark {name}", None, before, after)


def _compare_boundary(old: ComparedCave, new: ComparedCave, name: str) -> Iterator[Change]:
    limit = new.cave.landmarks.get_rooms(name)[0] + _BOUNDARY_OFFSETS[name]
    crossings = sorted((room, match) for room, match in old.rooms.items() if (room < limit) != (match < limit))
    if crossings:
        old_rooms, new_rooms = zip(*crossings, strict=True)
        before, after = (", ".join(map(new.describer.format_room_number, rooms)) for rooms in (old_rooms, new_rooms))
        yield Change(ChangeKind.CHANGED, f"landmark {name}", "rooms that cross it", before, after)
