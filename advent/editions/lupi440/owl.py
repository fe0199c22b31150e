"""The owl flees from light and answers HOOT. Called in the dark, it eats dwarves, and the spider on the documents."""

from itertools import groupby
from typing import override

from advent.editions.lupi440.checksum import ChecksumState
from advent.editions.lupi440.constants import CELLAR, DUNGEON, HOOT, SEWER_ROOMS, VERBS
from advent.editions.lupi440.state import Roles440
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import ATTACK, DROP, EAT, FEED, READ, SAY, TAKE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bear, bird, closing, death, dragon
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items
from advent.editions.woods350 import verbs
from advent.engine.fields import declare_variable
from advent.model.travel import CARRIED, NOWHERE, DestinationKind
from advent.model.vocabulary import WordKind

FLIGHT_STEP_COUNT = 3
MAX_CHOICE_COUNT = 20
FIRST_FLIGHT_ROOM = 10
SPARE_ROOM = 141  # replaces the cellar as the end of a flight
ROOMS_PER_DISTANCE, HEARING_DISTANCE = 25, 5
SOUNDPROOF_ROOMS = frozenset({DUNGEON, *range(CELLAR, 167), *SEWER_ROOMS})
DOCUMENTS_TAKEN = 1

# The player hoots where the owl might hear.
ON_HOOT = hooks.Hook[[], None]()
# The owl leaves the player's room.
ON_FLIGHT = hooks.Hook[[], None]()


class Message:
    OWL_DAZZLED = 202
    DISTANT_HOOT = 203
    OWL_ARRIVES = 204
    OWL_EATS = 205
    OWL_FLEES = 206
    NEARBY_HOOT = 207
    OWL_NAMED = 208
    OWL_UNTOUCHABLE = 209
    HOOT_ECHOES = 210
    SPIDER_TOO_DANGEROUS = 211
    BIRD_FED_TO_SPIDER = 212
    BIRD_CAUGHT_IN_WEB = 213
    DOCUMENTS_TEXT = 251


class OwlState(ChecksumState):
    # The original tests the room of the last move, not the player's, before the dwarves move after HOOT.
    has_died_beyond_dwarves: bool = declare_variable("owl.died_beyond_dwarves", False)

    @override
    def prompt_for_verb(self, item: int) -> MessageId:
        return Message.OWL_NAMED if item == self.roles.owl else super().prompt_for_verb(item)


rules = RuleSet("owl", OwlState, Message, required_roles=(Roles440.owl,))
rules.add_default_item(ATTACK, Roles440.spider)
rules.add_fixed_reply(ATTACK, Roles440.spider, Message.SPIDER_TOO_DANGEROUS)
rules.add_fixed_reply(EAT, Roles440.spider, msg.LOST_APPETITE)
rules.add_fixed_reply(READ, Roles440.documents, Message.DOCUMENTS_TEXT)
rules.declare_uses(
    roles=(Roles.snake, Roles.bear, Roles.troll, Roles.dragon, Roles.oyster, Roles440.web),
    messages=(msg.NOTHING_HAPPENS, msg.WOULD_EAT_YOU),
    landmarks=("chest",),
)
rules.declare_placement(Roles440.owl, None, "hoot in the dark")
rules.declare_placement(Roles440.documents, Roles440.spider, "hoot in the dark near the spider", Roles440.owl)
rules.declare_removal(Roles440.spider, "hoot in the dark near the spider", Roles440.owl)
rules.declare_removal(Roles.bird, "release the bird near the spider, or feed the spider", Roles440.spider)
rules.declare_state(Roles440.documents, DOCUMENTS_TAKEN, "take the documents")


@rules.register_hook(ON_FLIGHT)
def fly_to_roost(state: OwlState) -> None:
    state.move_item(state.roles.owl, _draw_roost(state))


def hide_owl(state: OwlState) -> None:
    """Replaces `fly_to_roost` in the analyses, which do not track the owl."""
    state.destroy_item(state.roles.owl)


def _draw_roost(state: OwlState) -> int:
    """Return the end of the first flight to reach a room that is unlit, and is not the player's or the spider's."""
    tables, room, attempts = state.tables, state.room, set[tuple[int, int]]()
    avoided = room, tables.get_initial_rooms(state.roles.spider)[0]
    while (attempt := (room, state.rng.state)) not in attempts:  # after a repeat, the original loops for ever
        attempts.add(attempt)
        if (end := _draw_flight(state, room)) and (room := end) not in avoided and not tables.rooms[end].source.is_lit:
            return end
    home = tables.get_initial_rooms(state.roles.owl)[0]
    return SPARE_ROOM if home == state.room else home


def _draw_flight(state: WoodsState, start: int) -> int | None:
    """Return the end of a random walk from `start`, or None if it meets a room with no usable exit."""
    rooms, room = state.tables.rooms, start
    for _ in range(FLIGHT_STEP_COUNT):
        targets = (
            target
            for rule in rooms[room].travel_rules
            if rule.destination_kind is DestinationKind.ROOM and (target := rule.destination) >= FIRST_FLIGHT_ROOM
            if target != start and target not in SEWER_ROOMS and not rooms[target].is_forced
        )
        if not (choices := [target for target, _ in groupby(targets)][:MAX_CHOICE_COUNT]):
            return None
        room = choices[state.rng.draw_integer(len(choices))]
    return SPARE_ROOM if room == CELLAR else room


@rules.register_hook(hooks.AFTER_MOVE)
def startle_owl(state: OwlState) -> bool:
    location = state.item_locations[state.roles.owl]
    if (location == state.room or location == CARRIED) and not state.is_dark():
        state.emit_message(_send_owl_away(state, Message.OWL_FLEES))
    return False


def _send_owl_away(state: OwlState, message: int) -> int:
    state.run_hook(ON_FLIGHT)
    return message


def refuse_named_owl(state: OwlState, item: int) -> MessageId | None:
    """A verb that comes after the noun, or finds the owl by default, escapes this rule."""
    return Message.OWL_UNTOUCHABLE if item == state.roles.owl and state.word.kind is WordKind.OBJECT else None


for verb in VERBS:
    if verb != SAY:
        rules.register_rule(verb, is_guard=True)(refuse_named_owl)


@rules.register_intransitive_rule(HOOT)
def call_owl(state: OwlState) -> MessageId:
    if state.is_closed:
        return closing.wake_dwarves(state, Message.HOOT_ECHOES)
    if state.room in SOUNDPROOF_ROOMS:
        return msg.NOTHING_HAPPENS
    state.run_hook(ON_HOOT)
    return movement.redescribe_room(state) if state.has_died_beyond_dwarves else movement.pass_turn(state)


@rules.register_hook(ON_HOOT)
def answer_hoot(state: OwlState) -> None:
    distance = abs(state.room - state.item_locations[state.roles.owl]) // ROOMS_PER_DISTANCE
    is_heard = distance <= state.rng.draw_integer(HEARING_DISTANCE)
    state.emit_message(react_to_hoot(state) if is_heard else Message.DISTANT_HOOT)


def react_to_hoot(state: OwlState) -> int:
    roles = state.roles
    if state.current_room.source.is_lit:
        return Message.DISTANT_HOOT
    if not state.is_dark():
        return _send_owl_away(state, Message.OWL_DAZZLED)
    if state.is_reachable(roles.spider):
        state.destroy_item(roles.spider)
        state.drop_item(roles.documents)
        state.drop_item(roles.owl)
        state.move_to_list_front(roles.web)
        message = Message.OWL_EATS
    elif _is_dangerous_to_owl(state):
        return _send_owl_away(state, Message.DISTANT_HOOT)
    else:
        message = Message.NEARBY_HOOT if state.is_reachable(roles.owl) else Message.OWL_ARRIVES
        state.drop_item(roles.owl)
    for dwarf in range(state.dwarf_count):
        if state.dwarf_rooms[dwarf] == state.room:
            state.dwarf_rooms[dwarf] = state.dwarf_previous_rooms[dwarf] = NOWHERE
            state.update_checksum()
            message = Message.OWL_EATS
    return message


def _is_dangerous_to_owl(state: WoodsState) -> bool:
    roles = state.roles
    has_beast = state.is_reachable(roles.snake) or state.is_reachable(roles.bear) or state.is_in_room(roles.troll)
    return has_beast or dragon.is_dragon_threatening(state) or state.room == state.landmarks.chest


@rules.register_hook(death.BEFORE_REINCARNATION)
def record_death_room(state: OwlState) -> None:
    """The last move of a player who fell with the bridge was towards its far side."""
    item, far_side = state.roles.bear, state.second_previous_room
    has_fallen = state.item_states[item] == bear.DEAD and state.item_locations[item] == far_side
    state.has_died_beyond_dwarves = state.tables.rooms[far_side if has_fallen else state.room].source.bars_pirate
    state.refresh_hooks()


@rules.register_hook(hooks.BEFORE_MOVE, is_active=lambda state: state.has_died_beyond_dwarves)
def clear_death_room(state: OwlState, destination: int) -> bool:
    state.has_died_beyond_dwarves = False
    state.refresh_hooks()
    return False


@rules.register_rule(DROP, Roles.bird)
def release_bird_at_web(state: OwlState, item: int) -> MessageId | None:
    return bird.kill_bird(state, Message.BIRD_CAUGHT_IN_WEB) if state.is_in_room(state.roles.spider) else None


@rules.register_rule(FEED, Roles440.spider)
def feed_spider(state: OwlState, spider: int) -> MessageId:
    has_bird = state.is_reachable(state.roles.bird)
    return bird.kill_bird(state, Message.BIRD_FED_TO_SPIDER) if has_bird else msg.WOULD_EAT_YOU


@rules.register_rule(TAKE, Roles440.documents)
def take_documents(state: WoodsState, documents: int) -> MessageId:
    reply = items.take_item(state, documents)
    if state.is_carrying(documents):
        state.item_states[documents] = DOCUMENTS_TAKEN
    return reply


@rules.register_intransitive_rule(READ)
def read_documents_first(state: OwlState) -> MessageId | None:
    roles = state.roles
    if state.is_reachable(roles.documents) and not (state.is_closed and state.is_carrying(roles.oyster)):
        return items.read_only_item(state, [roles.documents])
    return verbs.read_only_text(state)
