"""Three dwarves walk one route on a schedule. One who meets the player follows him in the deep cave."""

from advent.editions.crowther import messages as msg
from advent.editions.crowther.constants import AXE, HALL_OF_MISTS
from advent.editions.crowther.state import DWARF_COUNT, CrowtherState
from advent.model.travel import NOWHERE

INACTIVE, ACTIVE = 0, 1  # the clock, which runs on from the first encounter
FROZEN = -1  # the clock of a probe
APPEAR_PERCENT = 5
HIT_PERCENT = 10
KILL_PERCENT = 40

ROUTE = dict(enumerate((36, 28, 19, 30, 62, 60, 41, 27, 17, 15, 19, 28, 36, 300, 300), 1))
_LAST_ROUTE_INDEX = max(ROUTE)
_SPACING = 2  # rooms of the route between one dwarf and the next


def check_dwarf_block(state: CrowtherState, destination: int) -> bool:
    for previous_room, is_following in zip(state.dwarf_previous_rooms, state.dwarves_following, strict=True):
        if is_following and previous_room == destination:
            state.emit_message(msg.DWARF_BLOCKS)
            return True
    return False


def update_dwarves(state: CrowtherState) -> None:
    if state.dwarf_clock > ACTIVE:
        state.dwarf_clock += 1
        if _get_route_index(state, 0) <= _LAST_ROUTE_INDEX or True in state.dwarves_following:
            _move_dwarves(state)
    elif state.dwarf_clock == INACTIVE:
        state.dwarf_clock = ACTIVE if state.room == HALL_OF_MISTS else INACTIVE
    elif state.dwarf_clock == ACTIVE and state.rng.draw_percent_chance(APPEAR_PERCENT):
        state.dwarf_clock += 1
        state.emit_message(msg.FIRST_DWARF)
        state.move_item(AXE, state.room)


def _get_route_index(state: CrowtherState, dwarf: int) -> int:
    return state.dwarf_clock + _SPACING * (dwarf - DWARF_COUNT)


def _move_dwarves(state: CrowtherState) -> None:
    present_count = throw_count = hit_count = 0
    for dwarf, is_following in enumerate(state.dwarves_following):
        index = _get_route_index(state, dwarf)
        if index < 0 or (index > _LAST_ROUTE_INDEX and not is_following):
            continue
        source = state.dwarf_previous_rooms[dwarf] = state.dwarf_rooms[dwarf]
        destination = state.room if is_following and state.room >= HALL_OF_MISTS else ROUTE.get(index, NOWHERE)
        meets_player = state.dwarves_following[dwarf] = state.room in (source, destination)
        state.dwarf_rooms[dwarf] = state.room if meets_player else destination
        present_count += meets_player
        if source == state.room:
            throw_count += 1
            hit_count += state.rng.draw_strict_percent_chance(HIT_PERCENT)
    if present_count:
        _report_attack(state, present_count, throw_count, hit_count)


def _report_attack(state: CrowtherState, present_count: int, throw_count: int, hit_count: int) -> None:
    if present_count == 1:
        state.emit_message(msg.ONE_DWARF)
    else:
        state.emit_text(msg.DWARVES.format(present_count))
    if throw_count == 1:
        state.emit_message(msg.ONE_KNIFE)
        state.emit_message(msg.KNIFE_HITS if hit_count else msg.KNIFE_MISSES)
    elif throw_count:
        state.emit_text(msg.KNIVES.format(throw_count))
        if hit_count > 1:
            state.emit_text(msg.KNIVES_HIT.format(hit_count))
        else:
            state.emit_message(msg.ONE_KNIFE_HITS if hit_count else msg.NO_KNIFE_HITS)
    state.is_over = hit_count > 0


def attack_dwarf(state: CrowtherState) -> None:
    """No weapon is needed. A dwarf who is killed can rejoin the route."""
    if state.rng.draw_percent_chance(KILL_PERCENT):
        dwarf = state.dwarves_following.index(True)
        state.dwarves_following[dwarf] = False
        state.dwarf_rooms[dwarf] = state.dwarf_previous_rooms[dwarf] = NOWHERE
        state.emit_message(msg.DWARF_KILLED)
    else:
        state.emit_message(msg.DWARF_DODGES)
