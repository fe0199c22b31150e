"""A magic word, new in each game, parts the reservoir. Said on its bed, it drowns the player."""

import re
from string import ascii_uppercase
from typing import override

from advent import a5
from advent.editions.woods import hooks, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.messages import MessageId
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.tables import ParsedWord
from advent.editions.woods.verbs import meta
from advent.editions.woods430.constants import PART_WATERS
from advent.editions.woods430.state import Roles430, Woods430State
from advent.engine.fields import declare_variable
from advent.model.travel import NOWHERE
from advent.model.vocabulary import Vocabulary, Word, WordKind

WHOLE, PARTED = 0, 1
WATERS_PART, WATERS_CRASH = 1, 2  # texts

MAGIC_WORD_PATTERN = re.compile(r"(?<![A-Z])[A-Z]'[A-Z]{3}")


class Message:
    NOT_BRIGHT = 241


class ReservoirState(Woods430State, meta.MetaState):
    magic_word: str = declare_variable("reservoir.word", "")

    @override
    def resolve_unknown_word(self, word: ParsedWord) -> ParsedWord:
        if word.key == self.magic_word and (entry := find_placeholder_word(self.tables.cave.vocabulary)):
            return ParsedWord(word.key, word.echo, entry.kind, entry.number)
        return super().resolve_unknown_word(word)

    @override
    def is_magic_word(self, word: ParsedWord) -> bool:
        return (word.kind, word.number) == (WordKind.VERB, PART_WATERS) or super().is_magic_word(word)


rules = RuleSet("reservoir", ReservoirState, Message)
rules.require_texts(Roles430.reservoir, 3, Message.NOT_BRIGHT)
rules.declare_uses(subjects=(Roles430.reservoir,))
rules.declare_room(
    lambda layout: [room - 1 for room in layout.list_rooms(Roles430.reservoir)[1:]],
    "the magic word drowns the player here",
)
rules.declare_state(Roles430.reservoir, PARTED, "say the bird's magic word")
rules.declare_state(Roles430.reservoir, WHOLE, "say the bird's magic word again")


def find_placeholder_word(vocabulary: Vocabulary) -> Word | None:
    """Return the entry that stands for the magic word: the first with an apostrophe after its first letter."""
    return next((word for word in vocabulary if word.text[1:2] == "'"), None)


@rules.register_hook(hooks.ON_NEW_GAME)
def draw_magic_word(state: ReservoirState) -> None:
    first, _, *rest = (ascii_uppercase[state.rng.draw_integer(len(ascii_uppercase))] for _ in range(a5.WORD_LENGTH))
    state.magic_word = f"{first}'{''.join(rest)}"


@rules.register_unconditional_rule(PART_WATERS)
def part_waters(state: Woods430State) -> MessageId | None:
    reservoir = state.roles.reservoir
    is_on_bed = state.room == state.second_locations[reservoir] - 1
    if not state.is_in_room(reservoir) and not is_on_bed:
        return None
    was_whole = state.item_states[reservoir] == WHOLE
    state.item_states[reservoir] = PARTED if was_whole else WHOLE
    state.emit_item_text(reservoir, WATERS_PART if was_whole else WATERS_CRASH)
    if state.is_in_room(reservoir):
        return msg.SILENCE
    state.second_previous_room = state.room
    state.emit_message(Message.NOT_BRIGHT)
    return movement.enter_room(state, NOWHERE)
