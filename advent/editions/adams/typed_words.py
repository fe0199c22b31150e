"""What the words that a player types refer to in a database, for the reports and the player's map."""

from functools import lru_cache

from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.database import DIRECTIONS, GO
from advent.editions.adams.references import describe_rules
from advent.editions.references import ROOM, Reference, Target
from advent.model.cave import Cave
from advent.model.vocabulary import Word, WordKind

_COMMAND_WORD_KINDS = WordKind.VERB, WordKind.OTHER  # of an action's verb and noun


def match_words(cave: Cave, text: str) -> list[Word]:
    """Return the entries that `text` matches. A motion is a whole command, so it must match in full."""
    lengths = [len(word.text) for word in cave.vocabulary if word.kind is not WordKind.MOTION]
    prefix = text[: max(lengths, default=0)]
    return [
        word
        for word in cave.vocabulary
        if word.text == text or (word.kind is not WordKind.MOTION and word.text == prefix)
    ]


def is_global_move(cave: Cave, analysis: DatabaseAnalysis, words: list[str], destination: int) -> bool:
    """Return whether `words` name an action that leads to `destination` but is no travel rule, such as SAY YOHO."""
    if destination == max(cave.rooms):  # the last room is where the dead go
        return False
    typed_targets = {
        (entry.kind, entry.number)
        for word, kind in zip(words, _COMMAND_WORD_KINDS, strict=False)
        for entry in cave.vocabulary
        if entry.kind is kind and word.startswith(entry.text.upper())
    }
    if (WordKind.VERB, GO) in typed_targets:  # automatic actions may complete the move; the first nouns are directions
        return any(kind is WordKind.OTHER and number > len(DIRECTIONS) for kind, number in typed_targets)
    return any(
        (ROOM, destination) in reference.targets and reference.room != destination and targets <= typed_targets
        for reference, targets in _list_command_actions(analysis)
    )


@lru_cache(maxsize=16)
def _list_command_actions(analysis: DatabaseAnalysis) -> list[tuple[Reference, set[Target]]]:
    """Return each action that a command triggers, with its verb and its noun if it has one."""
    actions = []
    for reference in describe_rules(analysis).references:
        command_words = set(filter(_is_command_word, reference.targets))
        if command_words:
            actions.append((reference, command_words))
    return actions


def _is_command_word(target: Target) -> bool:
    return isinstance(target, tuple) and target[0] in _COMMAND_WORD_KINDS
