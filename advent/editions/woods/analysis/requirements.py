"""What a variant's rules need from a cave: the messages and item states that they will print."""

from collections.abc import Iterator

from advent.editions.woods import builder
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles.hints import HintState
from advent.editions.woods.roles import resolve_roles
from advent.editions.woods.rules import WoodsRules
from advent.editions.woods.variant import WoodsVariant
from advent.engine.instrumentation import NO_INSTRUMENTATION
from advent.errors import AdventError
from advent.model.cave import Cave, Diagnostic
from advent.model.travel import NOWHERE


def find_defects(cave: Cave, variant: WoodsVariant) -> Iterator[Diagnostic]:
    for number, item in cave.items.items():
        if item.location > NOWHERE and not item.states:
            text = f"object {number} is placed but has no text for state 0"
            yield "error", "missing-state", item.line, item.location, text
    try:
        rules = WoodsRules(variant, cave, NO_INSTRUMENTATION)
    except AdventError as error:
        yield "error", "cannot-play", 1, None, str(error).partition(": ")[2]
        return
    yield from _find_missing_texts(rules)
    yield from _find_unknown_hints(rules)


def _find_missing_texts(rules: WoodsRules) -> Iterator[Diagnostic]:
    cave, variant = rules.cave, rules.variant
    items = resolve_roles(cave, variant.roles_type.list_roles(), rules.item_count)

    def find_missing_messages(messages: tuple[MessageId, ...], line: int, subject: str) -> Iterator[Diagnostic]:
        for message in messages:
            number = variant.replies.get(message) if isinstance(message, str) else message
            if isinstance(number, int) and number not in cave.messages and message not in cave.replies:
                text = f"the rules for {subject} print message {number}, which is not there"
                yield "error", "missing-message", line, None, text

    for rule_set in builder.select_rule_sets(variant, items, rules.item_count):
        for role, (state_count, messages) in rule_set.required_texts.items():
            if role is None:
                first_line = min((text.line for text in cave.messages.values()), default=1)
                yield from find_missing_messages(messages, first_line, "every cave")
            elif item := cave.items.get(items[role]):
                line = item.name.line if item.name else item.line
                yield from find_missing_messages(messages, line, f"the {role.name}")
                if len(item.states) < state_count:
                    text = f"the {role.name} needs {state_count} state texts, and has {len(item.states)}"
                    yield "error", "missing-state", line, None, text


def _find_unknown_hints(rules: WoodsRules) -> Iterator[Diagnostic]:
    state, cave = rules.initial_state, rules.cave
    known_hints = cave.hints.keys() & state.hint_conditions.keys() if isinstance(state, HintState) else set()
    for room in cave.rooms.values():
        for hint in room.hints:
            if hint not in known_hints and room.long:
                yield "warning", "unknown-hint", room.long.line, room.number, f"hint {hint} has no entry or no rule"
