"""Motion words. Each of them runs the move hooks, even LOOK or one that is refused."""

from collections.abc import Callable

from advent.editions.common.item_state import LOOK_APOLOGY_COUNT
from advent.editions.common.limits import MAX_FORCED_MOVE_COUNT
from advent.editions.woods import constants
from advent.editions.woods import messages as msg
from advent.editions.woods.messages import MessageId
from advent.editions.woods.state import WoodsState
from advent.model.travel import ANY_MOTION, DestinationKind, TravelStep, find_matching_step

_ROOM, _MESSAGE = DestinationKind.ROOM, DestinationKind.MESSAGE
MAGIC_REFUSALS = {
    constants.XYZZY: msg.NOTHING_HAPPENS,
    constants.PLUGH: msg.NOTHING_HAPPENS,
    constants.CRAWL: msg.WHICH_WAY,
}
REFUSALS: dict[int, MessageId] = {
    **dict.fromkeys(constants.DIRECTIONS, msg.NO_WAY),
    **dict.fromkeys(constants.RELATIVE_DIRECTIONS, msg.UNSURE_OF_FACING),
    **dict.fromkeys(constants.IN_AND_OUT, msg.IN_FROM_OUT),
}


def apply_motion(state: WoodsState, motion: int) -> MessageId:
    if motion in state.tables.intercepted_motions:
        return enter_room(state, state.tables.intercepted_motions[motion](state))
    return enter_room(state, leave_room(state, motion))


def enter_room(state: WoodsState, destination: int | None) -> MessageId:
    """Move the player unless a hook blocks it, and continue through any forced rooms. None does nothing."""
    forced_move_count = 0
    while destination is not None:
        for is_blocked in state.hooks.before_move:
            if is_blocked(state, destination):
                break
        else:
            state.room = destination
            state.current_room = state.tables.rooms[destination]
        for handler in state.hooks.after_move:
            if handler(state):
                return msg.SILENCE
        if not state.tables.describe_room(state) or forced_move_count == MAX_FORCED_MOVE_COUNT:
            break
        forced_move_count += 1
        destination = leave_room(state, ANY_MOTION)
    return msg.SILENCE


def pass_turn(state: WoodsState) -> MessageId:
    """Stay in the room, while the move hooks run and it is described again."""
    return enter_room(state, state.room)


def redescribe_room(state: WoodsState) -> MessageId:
    """Describe the room without running the move hooks, unless it is forced."""
    return apply_motion(state, ANY_MOTION) if state.tables.describe_room(state) else msg.SILENCE


def leave_room(state: WoodsState, motion: int) -> int | None:
    """Return the destination of `motion` by the travel table."""
    state.second_previous_room = state.previous_room
    state.previous_room = state.room
    destination = state.current_room.direct_exits.get(motion)
    if destination is not None:
        if state.evaluates_eagerly:
            state.rng.discard_draw()
        return destination
    exits = state.current_room.exits
    if step := exits.get(motion) or exits.get(ANY_MOTION):
        return resolve_destination(state, step)
    if state.pending_verb in (constants.FIND, constants.INVENTORY):
        return refuse_move(state, MAGIC_REFUSALS.get(motion, msg.CANNOT_FIND))
    return refuse_move(state, MAGIC_REFUSALS.get(motion) or REFUSALS.get(motion, msg.CANNOT_APPLY))


def resolve_destination(state: WoodsState, first_step: TravelStep | None) -> int | None:
    """Return the room that `first_step` or one of its fallbacks leads to."""
    step = find_matching_step(first_step, state)
    if step is None:
        return refuse_move(state, msg.NO_WAY)
    rule = step.rule
    if rule.destination_kind is _ROOM:
        return rule.destination
    if rule.destination_kind is _MESSAGE:
        return refuse_move(state, rule.destination)
    handler = state.tables.travel_handlers.get(rule.destination)
    return handler(state, step) if handler else refuse_move(state, msg.NO_WAY)


def resolve_fallback(state: WoodsState, step: TravelStep) -> int | None:
    """Continue with the rule after `step`, for a routine that does. The same routine does not run twice."""
    fallbacks = (other for other in step if other.rule.effect[1:] != step.rule.effect[1:])
    return resolve_destination(state, next(fallbacks, None))


def refuse_move(state: WoodsState, message: MessageId) -> int:
    state.emit_message(message)
    return state.room


def find_opposite_end(room: int, ends: tuple[int, int]) -> int:
    """Return the end of a passage that is not `room`. The original's arithmetic also applies away from both."""
    return sum(ends) - room


def cross_passage(state: WoodsState, ends: tuple[int, int]) -> int:
    destination = find_opposite_end(state.room, ends)
    return destination if destination in state.tables.cave.rooms else state.room


def find_return_room(state: WoodsState) -> int | None:
    """BACK takes an exit that leads to the previous room, or to a forced room that does."""
    rooms, previous_room = state.tables.rooms, state.previous_room
    target = state.second_previous_room if rooms[previous_room].is_forced else previous_room
    if state.current_room.source.forbids_back:
        refusal = msg.TWISTED_PATH
    elif target == state.room:
        refusal = msg.FORGOT_THE_WAY
    else:
        rules = [rule for rule in state.current_room.travel_rules if rule.destination_kind is _ROOM]
        direct = [rule for rule in rules if rule.destination == target]
        indirect = [rule for rule in rules if _is_forced_to(state, rule.destination, target)]
        if direct or indirect:
            return leave_room(state, direct[0].motions[0] if direct else indirect[-1].motions[-1])
        refusal = msg.NO_WAY_BACK
    state.second_previous_room, state.previous_room = previous_room, state.room
    return refuse_move(state, refusal)


def _is_forced_to(state: WoodsState, number: int, target: int) -> bool:
    room = state.tables.rooms[number]
    return room.is_forced and room.travel_rules[0].effect[1:] == (_ROOM, target)


def look_again(state: WoodsState) -> int:
    if state.look_count < LOOK_APOLOGY_COUNT:
        state.emit_message(msg.NO_MORE_DETAIL)
    state.look_count += 1
    state.was_dark = False  # LOOK never risks a fall
    state.visit_counts[state.room] = 0
    return state.room


def locate_cave(state: WoodsState) -> int:
    is_above_ground = state.current_room.is_outside and state.room != state.landmarks.last_outside
    return refuse_move(state, msg.CAVE_IS_DOWNSTREAM if is_above_ground else msg.NEED_DETAIL)


# By lookup key: the motions that the program handles before it consults the travel table.
INTERCEPTED_MOTIONS: dict[str, Callable[[WoodsState], int | None]] = {
    "CAVE": locate_cave,
    "LOOK": look_again,
    "BACK": find_return_room,
    "NULL": lambda state: state.room,
}
