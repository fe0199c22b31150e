"""The sewer lies beyond a narrow slit. Its tide drowns the player, and its rats bite unless they are fed."""

from typing import override

from advent.editions.lupi440.constants import (
    DRY_SHORE,
    DWARF_HOME,
    FLOODED_SHORE,
    OUTFALL,
    RAT_ROOM,
    SLIT_ENDS,
    SLIT_ROUTINE,
    TIDAL_ROOMS,
    UPPER_ROOMS,
)
from advent.editions.lupi440.state import Lupi440State, Roles440
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import DROP, FEED, READ, RUB
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import items
from advent.engine.fields import declare_variable
from advent.model.travel import TravelStep

# The tide counts descriptions from -TIDE_LIMIT to TIDE_LIMIT, and is highest at 0.
TIDE_LIMIT, TIDE_UNSEEN, TIDE_AT_FIRST_VISIT, SAFE_TIDE = 15, 100, 3, 5
LAST_CROSSING_TIDE = -SAFE_TIDE - len(TIDAL_ROOMS)  # while it rises
DRAINED_ROOMS = frozenset({176, FLOODED_SHORE, DRY_SHORE, *TIDAL_ROOMS, *UPPER_ROOMS})  # items drift to OUTFALL
RATS_CALM, RATS_KILL = 0, 6


class Message:
    DROWNED = 214
    LOWEST_TIDE = 221  # the messages since DROWNED are for successively lower tides
    DROWNED_IN_PIPE = 222
    LOST_IN_SEWAGE = 223
    SPOON_INSCRIBED = 224
    SPOON_TEXT = 225
    WASHED_AWAY = 230
    TUSK_DELIVERED = 238
    RATS_FED = 240
    SLIT_TOO_NARROW = 260


class SewerState(Lupi440State):
    tide: int = declare_variable("sewer.tide", TIDE_UNSEEN)
    has_read_spoon: bool = declare_variable("sewer.read_spoon", False)

    @override
    def drop_item_at_death(self, item: int) -> None:
        if self.room in DRAINED_ROOMS and item != self.roles.lamp:
            self.move_item(item, OUTFALL)
        else:
            super().drop_item_at_death(item)


rules = RuleSet("sewer", SewerState, Message)
rules.declare_uses(
    roles=(
        Roles440.lamp,
        Roles440.food,
        Roles440.vase,
        Roles440.bottle,
        Roles440.cage,
        Roles440.gold,
        Roles440.chest,
        Roles440.chalice,
        Roles440.silver,
        Roles440.trident,
        Roles440.pyramid,
        Roles440.eggs,
        Roles440.crown,
    ),
    landmarks=("building",),
    messages=(msg.OK, *range(Message.DROWNED, Message.LOWEST_TIDE)),
)
rules.declare_room(lambda layout: [OUTFALL], "what is dropped in the sewer drifts here")
rules.declare_room(lambda layout: [DRY_SHORE], f"it replaces room {FLOODED_SHORE} at low tide")
rules.declare_state(Roles440.rats, lambda _: range(RATS_KILL + 1), "stay among the rats")
rules.declare_placement(Roles440.food, lambda layout: [DWARF_HOME], "feed an animal", Roles440.food)


@rules.register_travel_handler(SLIT_ROUTINE)
def cross_slit(state: SewerState, step: TravelStep) -> int:
    roles = state.roles
    bulky_items = (
        *(roles.vase, roles.bottle, roles.cage, roles.tusk, roles.gold, roles.chest),
        *(roles.chalice, roles.silver, roles.trident, roles.pyramid, roles.eggs, roles.crown),
    )
    if any(map(state.is_carrying, bulky_items)):
        return movement.refuse_move(state, Message.SLIT_TOO_NARROW)
    return movement.cross_passage(state, SLIT_ENDS)


def apply_tide(state: SewerState) -> bool:
    """Return whether the player, who is in the sewer, drowns."""
    if state.room == FLOODED_SHORE:
        if state.tide >= TIDE_UNSEEN:
            state.tide = TIDE_AT_FIRST_VISIT
        if abs(state.tide) >= SAFE_TIDE:
            state.move_player(DRY_SHORE)
    if state.room == RAT_ROOM:
        state.item_states[state.roles.rats] = (state.item_states[state.roles.rats] + 1) % (RATS_KILL + 1)
    if state.room in TIDAL_ROOMS:
        margin = max(abs(state.tide) - SAFE_TIDE + 1, 0)
        state.emit_message(min(Message.DROWNED + margin, Message.LOWEST_TIDE))
        return margin == 0
    if state.room in UPPER_ROOMS and state.tide == 0:
        state.emit_message(Message.DROWNED_IN_PIPE)
        return True
    return False


@rules.register_hook(hooks.LIST_SURVIVAL_COMMANDS)
def list_waiting_commands(state: SewerState, spell_command: hooks.SpellCommand) -> tuple[str, ...]:
    if state.room in (FLOODED_SHORE, DRY_SHORE) and LAST_CROSSING_TIDE < state.tide < SAFE_TIDE:
        return ("look",) * (SAFE_TIDE - state.tide)
    return ()


@rules.register_rule(DROP, is_guard=True)
def drop_into_sewage(state: SewerState, item: int) -> MessageId | None:
    roles, room = state.roles, state.room
    if room not in DRAINED_ROOMS or room == OUTFALL or item == roles.vase or not state.is_carrying(item):
        return None
    if item == roles.food and room == RAT_ROOM:
        return feed_rats(state, roles.rats)
    state.move_item(item, DWARF_HOME if item == roles.food else OUTFALL)
    return Message.WASHED_AWAY if room < OUTFALL else Message.LOST_IN_SEWAGE


@rules.register_rule(FEED, Roles440.rats)
def feed_rats(state: SewerState, rats: int) -> MessageId:
    return offer_food(state, Message.RATS_FED)


def offer_food(state: Lupi440State, message: MessageId) -> MessageId:
    """The rats are calmed whichever animal eats."""
    if not state.is_reachable(state.roles.food):
        return state.default_reply
    state.move_item(state.roles.food, DWARF_HOME)
    state.item_states[state.roles.rats] = RATS_CALM
    return message


@rules.register_rule(DROP, Roles440.tusk)
def drop_tusk(state: SewerState, tusk: int) -> MessageId:
    state.emit_message(items.drop_item(state, tusk))
    return Message.TUSK_DELIVERED if state.room == state.landmarks.building else msg.SILENCE


@rules.register_rule(DROP, Roles440.spoon)
def drop_spoon(state: SewerState, spoon: int) -> MessageId:
    state.emit_message(items.drop_item(state, spoon))
    return msg.SILENCE if state.has_read_spoon else Message.SPOON_INSCRIBED


@rules.register_rule(RUB, Roles440.spoon)
def rub_spoon(state: SewerState, spoon: int) -> MessageId | None:
    return Message.SPOON_INSCRIBED if state.is_reachable(spoon) and not state.has_read_spoon else None


@rules.register_rule(READ, Roles440.spoon)
def read_spoon(state: SewerState, spoon: int) -> MessageId:
    state.has_read_spoon = True
    return Message.SPOON_TEXT
