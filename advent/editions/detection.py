"""Finds the edition of a data file, and parses the file with that edition's spec."""

import attrs

from advent.editions.registry import EDITIONS, get_spec_by_key, list_detection_order
from advent.errors import AdventError
from advent.formats.data_file import DataFile
from advent.formats.sectioned.parser import make_collision_error
from advent.model.cave import Cave
from advent.model.travel import DestinationKind


def parse_cave(text: str, path: str = "<text>", edition: str | None = None, has_config: bool = False) -> Cave:
    """`edition` overrides detection. `path` is used in error messages, and its suffix identifies source code."""
    file = DataFile(text, path, has_config)
    cave = _detect_cave(file)
    if not edition or edition == cave.edition:
        return cave
    spec = get_spec_by_key(edition)
    routines = {rule.destination for rule in cave.travel_rules if rule.destination_kind is DestinationKind.SPECIAL}
    if not spec.accepts_structure(file) or not routines.issubset(spec.routine_descriptions):
        raise AdventError.from_location(path, 1, _describe_mismatch(cave, edition))
    requested_cave = spec.parse_cave(file, is_requested=True)
    assert requested_cave is not None
    _validate_destinations(requested_cave)
    return attrs.evolve(requested_cave, spec_key=edition)


def _detect_cave(file: DataFile) -> Cave:
    """Return the cave of the first spec that accepts `file`. Only the first that matches validates its structure."""
    is_validated = False
    for key in list_detection_order():
        spec = get_spec_by_key(key)
        if not spec.matches_structure(file):
            continue
        if not is_validated:
            spec.validate_structure(file)
            is_validated = True
        cave = spec.parse_cave(file, is_requested=False)
        if cave is not None:
            _validate_destinations(cave)
            return attrs.evolve(cave, spec_key=key)
    raise file.format_error


def _validate_destinations(cave: Cave) -> None:
    """Raise AdventError if an edition with a fixed encoding read a described room's number as a routine's."""
    for rule in cave.travel_rules:
        routine = rule.destination if rule.destination_kind is DestinationKind.SPECIAL else rule.routine
        if routine and (room := cave.rooms.get(routine)) and (room.long or room.short):
            raise make_collision_error(cave.path, rule.line, routine, f"routine {routine}")


def _describe_mismatch(cave: Cave, edition: str) -> str:
    if cave.edition in EDITIONS:
        name, remedy = cave.edition, f"leave the edition out, or name {cave.edition}"
    else:
        name = "another game" if cave.spec_key == cave.edition else f"another game, {cave.spec_key}"
        remedy = "leave the edition out to map it"
    return f"this file has the structure of {name}, so {edition} rules cannot play it; {remedy}"
