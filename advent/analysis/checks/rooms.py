"""Rooms that are unreachable, or that have no exit or no description."""

from collections.abc import Iterator

from advent.analysis.checks.findings import Finding, make_error, make_warning
from advent.analysis.exits import ExitTable
from advent.analysis.graph import build_move_graph, find_reachable_rooms
from advent.model.cave import Room
from advent.model.travel import NOWHERE, DestinationKind


def check_rooms(table: ExitTable) -> Iterator[Finding]:
    cave, spec, graph = table.cave, table.spec, build_move_graph(table)
    successors = {room: [move.destination for move in graph.get(room, ())] for room in cave.rooms}
    for rule in cave.travel_rules:
        if rule.destination_kind is DestinationKind.ROOM:
            successors[rule.room].append(rule.destination)
    entry_rooms = [*spec.list_entry_rooms(cave), *filter(None, (rule.actions.destination for rule in cave.rules))]
    room_lists = {rule.rooms for rule in cave.rules if rule.actions.destination or rule.actions.ends_game}
    rule_sources = {*(rooms or cave.rooms) for rooms in room_lists}  # a rule leads out of them, or ends the game
    rule_sources.update(source for source, _ in spec.list_transfers(cave))
    reachable_rooms = find_reachable_rooms(entry_rooms, successors)
    undecoded_routines = _list_undecoded_routines(table, reachable_rooms)
    caveat = "" if spec.has_known_program else ", unless by the program's own code"
    for number, room in cave.rooms.items():
        line = _get_description_line(room)
        if room.long is None:
            line = line or next(rule.line for rule in cave.travel_rules if rule.room == number)
            yield make_warning("no-description", line, number, "this room has no long description")
        elif number not in reachable_rooms and undecoded_routines:
            numbers = ", ".join(map(str, undecoded_routines))
            message = f"no decoded exit leads to this room, but an undecoded routine may: {numbers}"
            yield make_warning("unknown-reachability", line, number, message)
        elif number not in reachable_rooms:
            yield make_warning("unreachable-room", line, number, f"no way leads to this room{caveat}")
        elif spec.requires_travel_rules and not successors[number] and not table.exits[number]:
            yield make_error("no-way-out", line, number, "this room has no travel rows, which stops the original")
        elif not room.is_forced and not graph[number] and not spec.derives_travel_rules and number not in rule_sources:
            yield make_warning("no-way-out", line, number, f"no way leads out of this room{caveat}")


def check_forced_loops(table: ExitTable) -> Iterator[Finding]:
    forced_rooms = {number for number, room in table.cave.rooms.items() if room.is_forced and table.exits[number]}
    predecessors: dict[int, list[int]] = {}  # NOWHERE represents every destination that ends the forced moves
    for room in forced_rooms:
        for outcome in (outcome for room_exit in table.exits[room] for outcome in room_exit.outcomes):
            if outcome.destination_kind is not DestinationKind.MESSAGE:
                is_forced = outcome.destination_kind is DestinationKind.ROOM and outcome.destination in forced_rooms
                predecessors.setdefault(outcome.destination if is_forced else NOWHERE, []).append(room)
    for room in forced_rooms - find_reachable_rooms([NOWHERE], predecessors):
        line = _get_description_line(table.cave.rooms[room])
        yield make_error("forced-loop", line, room, "the forced moves from this room never end")


def _list_undecoded_routines(table: ExitTable, rooms: set[int]) -> list[int]:
    """Return the routines that are called from `rooms` and may lead anywhere."""
    if table.spec.has_known_program:
        return []
    rules = (rule for rule in table.cave.travel_rules if rule.destination_kind is DestinationKind.SPECIAL)
    return sorted({rule.destination for rule in rules if rule.room in rooms} - table.spec.routine_descriptions.keys())


def _get_description_line(room: Room) -> int:
    text = room.long or room.short
    return text.line if text else 0
