"""Commands about the game itself, SAY and ENTER."""

from advent.editions.common.item_state import LOOK_APOLOGY_COUNT
from advent.editions.woods import dispatch, endgame, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.constants import BRIEF, CHANT, NOTHING, PLOVER, PLUGH, QUIT, SAY, SCORE, SUSPEND, WALK, XYZZY
from advent.editions.woods.hooks import Hook
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import ParsedWord
from advent.engine.fields import declare_variable
from advent.model.vocabulary import WordKind

INSTRUCTIONS_QUESTION, QUIT_QUESTION, SUSPEND_QUESTION = "instructions", "quit", "suspend"
BRIEF_INTERVAL = 10_000
POINTS_FOR_PLAYING = 2

# The opening question has been answered.
ON_START = Hook[[], None]()

_MAGIC_WORDS = {(WordKind.MOTION, XYZZY), (WordKind.MOTION, PLUGH), (WordKind.MOTION, PLOVER), (WordKind.VERB, CHANT)}


class Message:
    INSTRUCTIONS = 1
    REALLY_QUIT = 22
    WHERE = 43
    FEET_WET = 70
    BRIEF_NOW = 156
    ACCEPTABLE = 200
    OKAY_SAID = "okay_said"
    SUSPEND_TERMS = "suspend_terms"
    SCORE_SO_FAR = "score_so_far"


class MetaState(WoodsState):
    has_read_instructions: bool = declare_variable("player.read_instructions", False)

    def is_magic_word(self, word: ParsedWord) -> bool:
        """Return whether SAY passes `word` on as a command."""
        return (word.kind, word.number) in _MAGIC_WORDS


rules = RuleSet("meta", MetaState, Message, landmarks=("start", "building"))
rules.require_texts(
    None, 0, Message.INSTRUCTIONS, msg.WELCOME, msg.OK, msg.NO_WAY, msg.CANNOT_APPLY, Message.REALLY_QUIT
)
rules.add_score_term("playing", lambda state: POINTS_FOR_PLAYING, lambda state: POINTS_FOR_PLAYING)
rules.declare_uses(roles=(Roles.water,), messages=(msg.OK,), spellings=("STREAM", "WATER", "XYZZY", "PLUGH", "PLOVER"))


@rules.register_answer_handler(INSTRUCTIONS_QUESTION)
def start_play(state: MetaState, is_yes: bool) -> None:
    if is_yes:
        state.emit_message(Message.INSTRUCTIONS)
    state.has_read_instructions = is_yes
    state.run_hook(ON_START)
    movement.pass_turn(state)


@rules.register_rule(SAY)
def say_word(state: MetaState, _: int) -> MessageId:
    word = state.resolve_unknown_word(state.next_word or state.word)
    if state.is_magic_word(word):
        return dispatch.dispatch_word(state, word)
    return state.emit_template(Message.OKAY_SAID, word.echo)


@rules.register_rewriter("ENTER")
def rewrite_enter(state: WoodsState) -> MessageId | None:
    """ENTER STREAM wets the feet. Before any other word, ENTER is dropped."""
    if not (target := state.next_word):
        return None
    if state.matches_word(target, "STREAM") or state.matches_word(target, "WATER"):
        return Message.FEET_WET if state.current_room.liquid == state.roles.water else Message.WHERE
    state.word, state.next_word = target, None
    return None


@rules.register_unconditional_rule(NOTHING)
def do_nothing(state: WoodsState) -> MessageId:
    return msg.OK


@rules.register_intransitive_rule(WALK)
def walk_nowhere(state: WoodsState) -> MessageId:
    return state.default_reply


@rules.register_intransitive_rule(BRIEF)
def shorten_descriptions(state: WoodsState) -> MessageId:
    state.long_description_interval, state.look_count = BRIEF_INTERVAL, LOOK_APOLOGY_COUNT
    return Message.BRIEF_NOW


@rules.register_intransitive_rule(QUIT)
def offer_to_quit(state: WoodsState) -> MessageId:
    return state.ask_question(QUIT_QUESTION, Message.REALLY_QUIT)


@rules.register_answer_handler(QUIT_QUESTION)
def confirm_quit(state: WoodsState, is_yes: bool) -> None:
    state.emit_message(msg.OK)
    if is_yes:
        endgame.quit_game(state)


@rules.register_intransitive_rule(SCORE)
def report_score(state: WoodsState) -> MessageId:
    score, max_score = endgame.compute_score(state), state.max_score
    return state.emit_template(Message.SCORE_SO_FAR, score, max_score, state.turn_count, state.turn_count)


@rules.register_intransitive_rule(SUSPEND)
def offer_to_suspend(state: WoodsState) -> MessageId:
    state.emit_message(Message.SUSPEND_TERMS)
    return state.ask_question(SUSPEND_QUESTION, Message.ACCEPTABLE)


@rules.register_answer_handler(SUSPEND_QUESTION)
def confirm_suspend(state: WoodsState, is_yes: bool) -> None:
    state.emit_message(msg.OK)
    if is_yes:
        state.request = "save"
