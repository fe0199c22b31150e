"""Completes the truncated words of a vocabulary, so that a hint says "take pillow" and not "take pillo"."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable

from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.hints.verification import RouteTurn

_EXTRA_LETTER = "q"  # no word is likely to be another with this added

# A game's texts seldom contain its verbs.
_COMMON_VERBS = """
    take drop open close climb light unlight unlock examine read drink fill pour throw wave push pull move jump swim
    chop scream wake make build look enter leave kill attack feed give wear remove press turn break search wait
    nothing inventory score extinguish release empty insert listen shoot sleep blast
    rub say use eat dig cut get put tie hit
"""


class Speller:
    def __init__(self, rules: Rules[GameState]) -> None:
        self._rules = rules
        cave = rules.cave
        names = _list_words(item.name.text for item in cave.items.values() if item.name)
        self._nouns = [*names, *_list_words(text.text for text in cave.list_texts())]
        self._verbs = sorted(_COMMON_VERBS.split(), key=len)

    def spell_command(self, turn: RouteTurn) -> str:
        """Return the command of `turn` in whole words, unless the parser would read those differently."""
        verb, *nouns = turn.command.split()
        visible_words = _list_words([*self._rules.list_inventory(turn.before), self._rules.describe_room(turn.before)])
        noun_words = [*visible_words, *self._nouns]
        verb = self._complete_word(verb, self._verbs if nouns else [*self._verbs, *noun_words])
        command = " ".join([verb, *(self._complete_word(noun, noun_words) for noun in nouns)])
        state = turn.before.copy()
        self._rules.process_command(state, command)
        return command if self._summarize_state(state) == self._summarize_state(turn.after) else turn.command

    def _summarize_state(self, state: GameState) -> Hashable:
        return self._rules.get_state_key(state), state.rng.state, state.turn_count

    def _complete_word(self, word: str, candidates: list[str]) -> str:
        is_truncated = self._rules.has_word(word + _EXTRA_LETTER)  # the parser ignores what follows
        if not is_truncated:
            return word
        return next((candidate for candidate in candidates if candidate.startswith(word)), word)


def _list_words(texts: Iterable[str]) -> list[str]:
    """Return the words of `texts`, the most frequent first."""
    return [word for word, _ in Counter(re.findall(r"[a-z]+", " ".join(texts).lower())).most_common()]
