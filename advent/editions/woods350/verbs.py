"""The rules of the 350 that Woods later replaced."""

from advent.editions.woods import hooks
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import EXTINGUISH, HOURS, LIGHT, READ, SCORE
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bird, closing, hints, lamp, plover
from advent.editions.woods.puzzles.hints import HintCondition
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.verbs import items, locks, meta

HOURS_HEADING = 6  # in section 12


class Message:
    QUIT_NOW = 143
    MAGAZINE_TEXT = 190
    MESSAGE_TEXT = 191
    SAME_CLUE = 194
    TABLET_TEXT = 196
    OPENING_HOURS = "opening_hours"


def _is_scaring_bird(state: WoodsState) -> bool:
    bird = state.roles.bird
    return state.pending_item == bird and state.is_reachable(bird) and state.is_carrying(state.roles.rod)


class Woods350State(hints.HintState):
    hint_conditions = frozendict(
        {
            4: HintCondition(locks.is_locked_out),
            5: HintCondition(_is_scaring_bird, keeps_count=True),
            6: HintCondition(bird.is_blocked_by_snake),
            7: HintCondition(hints.is_lost_in_maze),
            8: HintCondition(plover.has_missed_dark_room),
            9: HintCondition(lambda state: True),  # Witt's End
        }
    )

    def list_readable_items(self) -> list[int]:
        """Return the items that READ alone can mean, if they are reachable."""
        return [self.roles.magazine, self.roles.tablet, self.roles.message]


rules = RuleSet("verbs of the 350", Woods350State, Message)
rules.require_texts(None, 0, msg.UNKNOWN_WORD)
rules.add_fixed_reply(READ, Roles.magazine, Message.MAGAZINE_TEXT)
rules.add_fixed_reply(READ, Roles.tablet, Message.TABLET_TEXT)
rules.add_fixed_reply(READ, Roles.message, Message.MESSAGE_TEXT)
rules.declare_uses(roles=(Roles.bird, Roles.rod, Roles.lamp))
rules.declare_messages(Roles.oyster, Message.SAME_CLUE)


@rules.register_hook(hooks.ON_NEW_GAME)
def discard_opening_draw(state: WoodsState) -> None:
    state.rng.discard_draw()


@rules.register_unconditional_rule(LIGHT)
def light_any_item(state: lamp.LampState) -> MessageId | None:
    """Whichever item is named, the lamp is meant."""
    return lamp.light_lamp(state, state.roles.lamp) if state.is_reachable(state.roles.lamp) else None


@rules.register_unconditional_rule(EXTINGUISH)
def extinguish_any_item(state: WoodsState) -> MessageId | None:
    return lamp.extinguish_lamp(state, state.roles.lamp) if state.is_reachable(state.roles.lamp) else None


@rules.register_intransitive_rule(READ)
def read_only_text(state: Woods350State) -> MessageId:
    roles = state.roles
    if state.is_closed and state.is_carrying(roles.oyster):
        return items.read_only_item(state, [roles.oyster])
    return items.read_only_item(state, [*filter(state.is_reachable, state.list_readable_items())])


@rules.register_rule(READ, Roles.oyster)
def read_oyster(state: closing.ClosingState, oyster: int) -> MessageId | None:
    if not state.is_carrying(oyster) or not state.is_closed:
        return None
    return Message.SAME_CLUE if state.has_read_clue else closing.offer_clue(state)


@rules.register_intransitive_rule(SCORE)
def report_score_and_offer_to_quit(state: meta.MetaState) -> MessageId:
    meta.report_score(state)
    return state.ask_question(meta.QUIT_QUESTION, Message.QUIT_NOW)


@rules.register_intransitive_rule(HOURS)
def report_hours(state: WoodsState) -> MessageId:
    state.emit_text(state.tables.compile_text(state.tables.cave.wizard_messages.get(HOURS_HEADING)))
    return Message.OPENING_HOURS
