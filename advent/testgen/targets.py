"""What a suite should cover, and what no game can."""

from advent.analysis.exits import build_exit_table
from advent.analysis.reachability.fixpoint import analyze_reachability
from advent.model.cave import Cave
from advent.replay.coverage import list_targets

type Target = tuple[str, int]  # a kind, and a room number or line number, as in `replay.coverage`


def list_search_targets(cave: Cave) -> set[Target]:
    """Return the targets that replay counts and the rooms' long descriptions, without the unreachable ones.

    Replay counts a room that is entered in the dark, but only its description tests the room's text.
    """
    targets: set[Target] = set()
    for category_targets in list_targets(cave).values():
        targets.update(category_targets)
    targets -= prove_unreachable(cave)
    for room in cave.rooms.values():
        if room.long and room.long.text and ("room", room.number) in targets:
            targets.add(("text", room.long.line))
    return targets


def prove_unreachable(cave: Cave) -> set[Target]:
    """Return the rooms that reachability analysis excludes, their travel rows, and the rules that never run."""
    reachability = analyze_reachability(build_exit_table(cave))
    if reachability is None:
        return set()
    rooms = cave.rooms.keys() - reachability.facts.rooms
    return {
        *(("room", room) for room in rooms),
        *(("row", row.line) for row in cave.travel_rules if row.room in rooms),
        *(("rule", rule.line) for rule in reachability.blocked_rules),
    }
