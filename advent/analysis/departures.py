"""Where advent departs from an original program in a room as a whole, rather than in one travel rule."""

from advent.analysis.checks.rooms import check_forced_loops
from advent.analysis.exits import ExitTable


def describe_room_departures(table: ExitTable) -> dict[int | None, str]:
    """Return a note for each room that has a departure."""
    spec, notes = table.spec, dict[int | None, str]()
    if spec.no_rules_departure:
        rooms = table.cave.rooms.keys() - {rule.room for rule in table.cave.travel_rules}
        notes.update(dict.fromkeys(rooms, spec.no_rules_departure))
    if spec.forced_loop_departure:
        notes.update((finding.room, spec.forced_loop_departure) for finding in check_forced_loops(table))
    return notes
