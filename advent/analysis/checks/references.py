"""Items, hints and words that refer to undefined entries, and words that shadow one another."""

from collections.abc import Iterator

from advent.analysis.checks.findings import Finding, make_missing_message_error, make_warning
from advent.analysis.exits import ExitTable
from advent.model.cave import Cave
from advent.model.cave_rules import CommandTrigger
from advent.model.travel import NOWHERE
from advent.model.vocabulary import WordKind

_NUMBER_NAMES = frozendict({4: "four", 5: "five", 6: "six", 7: "seven"})


def check_item_locations(table: ExitTable) -> Iterator[Finding]:
    for number, item in table.cave.items.items():
        for room in item.location, item.second_location:
            if room > NOWHERE and room not in table.cave.rooms:
                message = f"object {number} is put in room {room}, which is not there"
                yield make_warning("missing-room", item.line, room, message)


def check_hint_messages(table: ExitTable) -> Iterator[Finding]:
    for number, hint in table.cave.hints.items():
        for message in {hint.question, hint.answer} - {0} - table.cave.messages.keys():
            yield make_missing_message_error(hint.line, None, f"hint {number} prints", message)


def check_words(table: ExitTable) -> Iterator[Finding]:
    cave, spec = table.cave, table.spec
    if spec.verbs is None:  # an unknown parser may compare more letters, and look words up by kind
        return
    index = cave.vocabulary.build_index(make_key=spec.make_lookup_key)
    reused_lines = set(spec.list_reused_spellings(cave))
    letter_count = _NUMBER_NAMES.get(spec.word_length, spec.word_length)
    cave_verbs = _find_cave_verbs(cave) if spec.supports_cave_rules else set()
    for word in cave.vocabulary:
        first = index[spec.make_lookup_key(word.text)]
        if first.code != word.code and word.line not in reused_lines:
            cause = f"its first {letter_count} letters are those of {first.text} on line {first.line}"
            yield make_warning("word-collision", word.line, None, f"{word.text} is never seen, as {cause}")
        elif word.kind is WordKind.MESSAGE and word.number not in cave.messages and first is word:
            yield make_missing_message_error(word.line, None, f"{word.text} prints", word.number)
        elif word.kind is WordKind.VERB:
            if word.number not in spec.verbs and word.number not in cave_verbs:
                message = f"{word.text} is verb {word.number}, which {cave.edition} lacks"
                yield make_warning("unknown-verb", word.line, None, message)
            elif (reply := cave.verb_defaults.get(word.number)) and reply not in cave.messages:
                yield make_missing_message_error(word.line, None, f"{word.text} falls back on", reply)


def _find_cave_verbs(cave: Cave) -> set[int]:
    """Return the verbs that have a rule in the TOML file or a default reply in section 8."""
    triggers = [rule.trigger for rule in cave.rules if isinstance(rule.trigger, CommandTrigger)]
    rule_verbs = {trigger.number for trigger in triggers if trigger.kind is WordKind.VERB}
    return rule_verbs | {verb for verb, reply in cave.verb_defaults.items() if reply}
