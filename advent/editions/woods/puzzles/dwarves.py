"""Five dwarves wander the deep cave. One who sees the player follows him, and throws a knife if neither moves."""

from typing import override

from advent.editions.woods import dispatch, endgame, hooks
from advent.editions.woods.constants import MISSING
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import closing
from advent.editions.woods.puzzles.dwarf_moves import MoveTable, build_move_table
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items
from advent.engine.fields import declare_attribute, declare_variable, validate_value
from advent.model.travel import NOWHERE

# The activity level. It rises beyond ENCOUNTERED, and the dwarves' accuracy with it.
INACTIVE, ACTIVE, ENCOUNTERED = 0, 1, 2
KNIVES_EXPLAINED = -1
THREAT, MISS, HIT = range(3)  # what a dwarf in the player's room does

STAY_HIDDEN_PERCENT = 95
STAY_HIDDEN_AGAIN_PERCENT = 85  # a second draw, in a room that forbids BACK
HIT_PER_MILLE_PER_LEVEL = 95
MAX_REMOVED_COUNT = 2  # dwarves, at the first encounter
POINTS_FOR_GOING_DEEP = 25


class Message:
    DWARF_BLOCKS = 2
    FIRST_DWARF = 3
    KNIVES_VANISH = 116
    ONE_DWARF = "one_dwarf"
    DWARVES = "dwarves"
    ONE_KNIFE = "one_knife"
    KNIFE_MISSES = "knife_misses"
    KNIFE_HITS = "knife_hits"
    KNIVES = "knives"
    NO_KNIFE_HITS = "no_knife_hits"
    ONE_KNIFE_HITS = "one_knife_hits"
    KNIVES_HIT = "knives_hit"


class DwarfState(items.CarryingState):
    """The lists have an entry for each dwarf, and a last one for the pirate. The room of the dead is NOWHERE."""

    dwarf_moves: list[MoveTable] = declare_attribute()
    dwarf_free_rooms: frozenset[int] = declare_attribute()  # no dwarf moves while the player is in one
    are_dwarves_disabled: bool = declare_attribute(False)  # by a search
    living_dwarves: tuple[int, ...] = declare_attribute(())  # their indexes, from the first encounter on
    dwarf_rooms: list[int] = declare_variable("dwarves.rooms", [], refers_to="room")
    dwarf_previous_rooms: list[int] = declare_variable("dwarves.previous_rooms", [], refers_to="room")
    dwarves_following: list[bool] = declare_variable("dwarves.following", [])
    dwarf_activity_level: int = declare_variable("dwarves.activity", INACTIVE)
    knife_room: int = declare_variable("dwarves.knife_room", NOWHERE, refers_to="room")

    @property
    def dwarf_count(self) -> int:
        return len(self.dwarf_rooms) - 1

    def list_present_dwarves(self) -> list[int]:
        """Return the indexes of the dwarves in the player's room."""
        if self.dwarf_activity_level < ENCOUNTERED:
            return []
        return [dwarf for dwarf, room in enumerate(self.dwarf_rooms[:-1]) if room == self.room]

    def move_dwarf(self, dwarf: int, room: int) -> None:
        """Put a dwarf in `room`, where he does not follow the player. This may kill him or bring him to life."""
        self.dwarf_rooms[dwarf] = room
        self.dwarves_following[dwarf] = False
        self.update_living_dwarves()

    def update_living_dwarves(self) -> None:
        self.living_dwarves = tuple([dwarf for dwarf, room in enumerate(self.dwarf_rooms) if room != NOWHERE])

    def can_meet_first_dwarf(self) -> bool:
        return True

    def can_be_followed(self) -> bool:
        return self.current_room.is_deep

    def draw_knife_hit(self) -> bool:
        return aim_knife(self) > self.rng.draw_integer(1000)

    def resolve_attack(self, present_count: int, throw_count: int, hit_count: int) -> bool:
        """Report the dwarves in the room and their knives. Return whether the player is killed."""
        self.emit_template(Message.ONE_DWARF if present_count == 1 else Message.DWARVES, present_count)
        if throw_count == 1:
            self.emit_template(Message.ONE_KNIFE, throw_count)
            self.emit_template(Message.KNIFE_HITS if hit_count else Message.KNIFE_MISSES, hit_count)
        elif throw_count:
            self.emit_template(Message.KNIVES, throw_count)
            result = {0: Message.NO_KNIFE_HITS, 1: Message.ONE_KNIFE_HITS}.get(hit_count, Message.KNIVES_HIT)
            self.emit_template(result, hit_count)
        if throw_count and self.dwarf_activity_level == ENCOUNTERED:  # the first knives always miss
            self.dwarf_activity_level += 1
        if hit_count:
            endgame.kill_player(self, self.room)
        return hit_count > 0

    def encounter_pirate(self) -> None:
        """Runs when the pirate's move ends in the player's room."""

    @override
    def has_unlisted_items(self) -> bool:
        return bool(self.list_present_dwarves()) or super().has_unlisted_items()

    @override
    def is_in_sight(self, item: int) -> bool:
        return (item == self.roles.dwarf and bool(self.list_present_dwarves())) or super().is_in_sight(item)


# Reaching the deep cave scores, with or without dwarves.
depth_rules = RuleSet("dwarves", DwarfState)
depth_rules.add_score_term(
    "reaching the deep cave",
    lambda state: POINTS_FOR_GOING_DEEP * (state.dwarf_activity_level != INACTIVE),
    lambda state: POINTS_FOR_GOING_DEEP * _has_deep_room(state),
)

rules = RuleSet(
    "dwarves", DwarfState, Message, required_roles=(Roles.dwarf, Roles.axe), landmarks=("dwarves", "spare_dwarf")
)
rules.require_texts(
    Roles.axe,
    1,
    *(Message.FIRST_DWARF, Message.DWARF_BLOCKS, Message.ONE_DWARF),
    *(Message.ONE_KNIFE, Message.KNIFE_HITS, Message.KNIFE_MISSES),
)
rules.declare_placement(Roles.axe, None, "meet the first dwarf")


def _has_deep_room(state: WoodsState) -> bool:
    rooms = (state.tables.rooms[number] for number in reversed([*state.tables.cave.rooms]))
    return any(room.is_deep and room.long_description for room in rooms)


@depth_rules.register_hook(hooks.ON_SETUP)
def create_dwarves(state: DwarfState) -> None:
    start_rooms = state.landmarks.dwarves if all(map(state.has_item, (state.roles.dwarf, state.roles.axe))) else ()
    state.dwarf_rooms = [*start_rooms, NOWHERE]
    state.dwarf_previous_rooms = [NOWHERE] * len(state.dwarf_rooms)
    state.dwarves_following = [False] * len(state.dwarf_rooms)
    barred_rooms = (room.number for room in state.tables.cave.rooms.values() if room.is_forced or room.bars_pirate)
    state.dwarf_free_rooms = frozenset({NOWHERE, *barred_rooms})
    state.dwarf_moves = [build_move_table(state.tables.rooms)] * len(state.dwarf_rooms)


@depth_rules.register_hook(hooks.ON_REPAIR)
def repair_dwarves(state: DwarfState, initial_state: DwarfState) -> None:
    """A living dwarf who has not moved starts where the landmarks put him. So do all, if their number has changed."""
    start_rooms = [NOWHERE] * len(initial_state.dwarf_rooms) if state.is_closing else initial_state.dwarf_rooms
    if state.dwarf_count != initial_state.dwarf_count:
        state.dwarf_rooms = start_rooms.copy()
        state.dwarf_previous_rooms = initial_state.dwarf_previous_rooms.copy()
        state.dwarves_following = initial_state.dwarves_following.copy()
    elif state.dwarf_activity_level < ENCOUNTERED:
        for dwarf, previous_room in enumerate(state.dwarf_previous_rooms):
            if previous_room == NOWHERE and state.dwarf_rooms[dwarf] and initial_state.dwarf_rooms[dwarf]:
                state.dwarf_rooms[dwarf] = start_rooms[dwarf]
    # Without the pirate, whose room may have been removed, the chest would never appear.
    state.dwarf_rooms[-1] = initial_state.dwarf_rooms[-1] and (state.dwarf_rooms[-1] or start_rooms[-1])


@depth_rules.register_hook(hooks.ON_RESTORE)
def restore_dwarves(state: DwarfState) -> None:
    for entries in state.dwarf_rooms, state.dwarf_previous_rooms, state.dwarves_following:
        validate_value("the number of dwarves", len(entries) - 1, (len(state.dwarf_moves) - 1,))
    state.update_living_dwarves()


def get_dwarf_key(state: DwarfState) -> tuple[bool, bool]:
    """Return whether the player has reached the deep cave, and whether a dwarf is in the room."""
    is_dwarf_present = state.room in state.dwarf_rooms and bool(state.list_present_dwarves())
    return state.dwarf_activity_level != INACTIVE, is_dwarf_present


depth_rules.register_hook(hooks.ON_STATE_KEY)(get_dwarf_key)


def disable_dwarves(state: DwarfState) -> None:
    """Take the dwarves and the pirate out of a state that a search plays, for good."""
    remove_dwarves(state)
    state.are_dwarves_disabled = True
    state.dwarf_activity_level = min(state.dwarf_activity_level, ACTIVE)


def place_disabled_dwarf(state: DwarfState) -> None:
    """Put a dwarf who neither moves nor attacks in the player's room, after `disable_dwarves`."""
    state.dwarf_rooms[0] = state.room
    state.dwarf_activity_level = ENCOUNTERED


@depth_rules.register_hook(hooks.ON_PROBE)
def copy_dwarf_key(probe: DwarfState, state: DwarfState) -> None:
    has_reached_deep_cave, is_dwarf_present = get_dwarf_key(state)
    probe.dwarf_activity_level = ACTIVE if has_reached_deep_cave else INACTIVE
    disable_dwarves(probe)
    if is_dwarf_present:
        place_disabled_dwarf(probe)


def _are_encountered(state: DwarfState) -> bool:
    return state.dwarf_activity_level >= ENCOUNTERED and not state.are_dwarves_disabled


@rules.register_hook(hooks.BEFORE_MOVE, is_active=_are_encountered)
def check_dwarf_block(state: DwarfState, destination: int) -> bool:
    """A dwarf who has followed the player from `destination` blocks the way there."""
    if destination not in state.dwarf_previous_rooms or destination == state.room:
        return False
    if state.room in state.dwarf_free_rooms:
        return False
    for dwarf in range(state.dwarf_count):
        if state.dwarves_following[dwarf] and state.dwarf_previous_rooms[dwarf] == destination:
            state.emit_message(Message.DWARF_BLOCKS)
            return True
    return False


def _position_dwarves(state: DwarfState) -> None:
    """Remove some dwarves from the game, and any other from the player's room."""
    for _ in range(MAX_REMOVED_COUNT):
        dwarf = state.rng.draw_integer(len(state.landmarks.dwarves))
        if state.rng.draw_percent_chance(50):
            state.move_dwarf(dwarf, NOWHERE)
    for dwarf in range(state.dwarf_count):
        if state.dwarf_rooms[dwarf] == state.room:
            state.move_dwarf(dwarf, state.landmarks.spare_dwarf)
        state.dwarf_previous_rooms[dwarf] = state.dwarf_rooms[dwarf]


@depth_rules.register_hook(hooks.AFTER_MOVE, is_active=lambda state: not _are_encountered(state))
def activate_dwarves(state: DwarfState) -> bool:
    if update_activity(state):
        _position_dwarves(state)
        start_encounter(state)
    return False


def update_activity(state: DwarfState) -> bool:
    """Return whether the first encounter is due."""
    if state.room in state.dwarf_free_rooms:
        return False
    if state.dwarf_activity_level == INACTIVE:
        state.dwarf_activity_level = ACTIVE if state.current_room.is_deep else INACTIVE
        return False
    if state.are_dwarves_disabled:
        return False
    return state.dwarf_count > 0 and _draw_first_encounter(state) and state.can_meet_first_dwarf()


def _draw_first_encounter(state: WoodsState) -> bool:
    room, rng = state.current_room, state.rng
    if not room.is_deep and not state.evaluates_eagerly:
        return False
    stays_hidden = rng.draw_percent_chance(STAY_HIDDEN_PERCENT) and (
        not room.source.forbids_back or rng.draw_percent_chance(STAY_HIDDEN_AGAIN_PERCENT)
    )
    return room.is_deep and not stays_hidden


def start_encounter(state: DwarfState) -> None:
    state.dwarf_activity_level = ENCOUNTERED
    state.update_living_dwarves()
    state.refresh_hooks()
    state.emit_message(Message.FIRST_DWARF)
    state.drop_item(state.roles.axe)


def move_dwarves(state: DwarfState) -> bool:
    """Move the living dwarves and the pirate. Return whether the player is killed."""
    room = state.room
    if room in state.dwarf_free_rooms:
        return False
    rooms = state.dwarf_rooms
    previous_rooms = state.dwarf_previous_rooms
    attacks: list[int] = []
    for dwarf in state.living_dwarves:
        source = rooms[dwarf]
        if not source:  # his room had no exit, and he had no previous room to return to
            continue
        choices = state.dwarf_moves[dwarf][source][previous_rooms[dwarf]]
        destination = choices[state.rng.draw_integer(len(choices))]
        rooms[dwarf] = destination
        previous_rooms[dwarf] = source
        if state.dwarves_following[dwarf] or destination == room or source == room:
            follow_player(state, dwarf, source, attacks)
    return resolve_attacks(state, attacks) if attacks else False


def follow_player(state: DwarfState, dwarf: int, source: int, attacks: list[int]) -> None:
    """Bring a dwarf who has just left `source` to the player, if he can follow. Append what he does to `attacks`."""
    rooms, room = state.dwarf_rooms, state.room
    state.dwarves_following[dwarf] = source == room or rooms[dwarf] == room or state.can_be_followed()
    if not state.dwarves_following[dwarf]:
        return
    rooms[dwarf] = room
    if dwarf == len(rooms) - 1:
        state.encounter_pirate()
    elif source == room:
        attacks.append(HIT if state.draw_knife_hit() else MISS)
    else:
        attacks.append(THREAT)


def resolve_attacks(state: DwarfState, attacks: list[int]) -> bool:
    """Return whether the player is killed."""
    return state.resolve_attack(len(attacks), len(attacks) - attacks.count(THREAT), attacks.count(HIT))


depth_rules.register_hook(hooks.AFTER_MOVE, is_active=_are_encountered)(move_dwarves)


def aim_knife(state: DwarfState) -> int:
    """Record that a knife is thrown in this room, and return its chance of hitting, per mille."""
    if state.knife_room != KNIVES_EXPLAINED and state.knife_room != state.room:
        state.knife_room = state.room
        state.refresh_hooks()
    return HIT_PER_MILLE_PER_LEVEL * (state.dwarf_activity_level - ENCOUNTERED)


@rules.register_hook(hooks.BEFORE_PROMPT, is_active=lambda state: state.knife_room > NOWHERE)
def clear_knife_room(state: DwarfState) -> None:
    if state.knife_room != state.room:
        state.knife_room = NOWHERE
        state.refresh_hooks()


@rules.register_rule(MISSING, Roles.dwarf)
def resolve_dwarf(state: DwarfState, dwarf: int) -> MessageId | None:
    return dispatch.resolve_item(state, dwarf) if state.list_present_dwarves() else None


@rules.register_rule(MISSING, Roles.knife)
def explain_knives(state: DwarfState, knife: int) -> MessageId | None:
    if state.knife_room != state.room:
        return None
    state.knife_room = KNIVES_EXPLAINED
    state.refresh_hooks()
    return Message.KNIVES_VANISH


@rules.register_hook(closing.ON_CLOSING)
def remove_dwarves(state: DwarfState) -> None:
    for dwarf in range(len(state.dwarf_rooms)):
        state.move_dwarf(dwarf, NOWHERE)
