"""Compiles a cave and a variant, once, into the state that every new game copies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

from advent.editions.common.limits import get_item_table_size, validate_limits
from advent.editions.woods import endgame, hooks, movement, rooms, texts
from advent.editions.woods.constants import MISSING
from advent.editions.woods.messages import SILENCE
from advent.editions.woods.roles import Role, resolve_roles
from advent.editions.woods.rule_set import RuleSet, VerbRuleEntry
from advent.editions.woods.state import UNSEEN, WoodsState
from advent.editions.woods.tables import ANY_ITEM, Predicate, VerbRule, WoodsTables
from advent.editions.woods.variant import WoodsVariant
from advent.engine.instrumentation import Instrumentation
from advent.engine.lazy_table import LazyTable
from advent.errors import AdventError
from advent.model.cave import Cave, Text
from advent.model.travel import NOWHERE
from advent.model.vocabulary import WordKind
lazy from advent.editions.woods.cave_rule_compiler import extend_variant


def select_rule_sets(variant: WoodsVariant, items: Mapping[Role, int], item_count: int) -> list[RuleSet[Any]]:
    """Return the rule sets whose required roles the cave has."""
    return [rules for rules in variant.rule_sets if all(items[role] < item_count for role in rules.required_roles)]


def create_initial_state(cave: Cave, variant: WoodsVariant, instrumentation: Instrumentation) -> WoodsState:
    validate_limits(cave)
    if cave.rules:
        variant = extend_variant(variant, cave, instrumentation)
    item_count = get_item_table_size(cave)
    items = resolve_roles(cave, variant.roles_type.list_roles(), item_count)
    state: WoodsState = variant.state_class()
    state.tables = _build_tables(cave, variant, items, item_count, instrumentation, state.evaluates_eagerly)
    state.roles, state.landmarks = variant.roles_type.bind_items(items), cave.landmarks
    state.rng = variant.rng_type.from_seed(1)
    state.allocate_tables(max(item_count - 1, *items.values()) + 1, rooms.get_room_table_size(cave))
    state.move_player(cave.landmarks.start)
    # A room lists lower-numbered items first, and two-ended items last.
    for item in sorted(cave.items.values(), key=lambda item: (item.second_location <= NOWHERE, -item.number)):
        state.move_both_ends(item.number, item.location, item.second_location)
    for treasure in state.tables.treasures:
        state.item_states[treasure] = UNSEEN
    state.unseen_treasure_count = len(state.tables.treasures)
    state.refresh_hooks()
    state.run_hook(hooks.ON_SETUP)
    state.max_score = endgame.compute_max_score(state)
    return state


def _build_tables(
    cave: Cave,
    variant: WoodsVariant,
    items: Mapping[Role, int],
    item_count: int,
    instrumentation: Instrumentation,
    evaluates_eagerly: bool,
) -> WoodsTables[WoodsState]:
    rule_sets = select_rule_sets(variant, items, item_count)
    _validate_landmarks(cave, rule_sets)
    hook_predicates = list(dict.fromkeys(entry[2] for rules in rule_sets for entry in rules.hook_handlers if entry[2]))
    replies = texts.resolve_replies(cave, variant.replies)
    motions = {key: word.number for key, word in cave.vocabulary.build_index(WordKind.MOTION).items()}
    verbs = {word.number for word in cave.vocabulary if word.kind is WordKind.VERB}
    new_verbs = {verb for verb in verbs.difference(variant.verbs, [MISSING]) if cave.verb_defaults.get(verb)}
    verb_entries: dict[int, list[VerbRuleEntry[WoodsState]]] = {}
    for rules in rule_sets:
        for entry in rules.verb_rules:
            verb_entries.setdefault(entry.verb, []).append(entry)

    def compile_template(text: Text | None) -> str:
        return instrumentation.wrap_text(text.text, text) if text else ""

    def compile_text(text: Text | None) -> str:
        return instrumentation.wrap_text(variant.expand_codes(text.text), text) if text else ""

    def merge_handlers[K, F: Callable[..., Any]](tables: Iterable[dict[K, F]]) -> dict[K, F]:
        return {key: instrumentation.wrap_rule(handler) for key, handler in _merge_tables(tables).items()}

    return WoodsTables(
        cave=cave,
        item_count=item_count,
        treasures=tuple(item.number for item in cave.items.values() if item.is_treasure),
        rooms=rooms.build_room_table(cave, variant, items, compile_text, instrumentation, evaluates_eagerly),
        messages=texts.build_message_table(cave, replies, compile_text, texts.fill_template),
        templates=texts.build_message_table(cave, replies, compile_template, str),
        item_names=LazyTable(lambda item: compile_text(cave.items[item].name) if item in cave.items else ""),
        item_texts=texts.build_item_text_table(cave, compile_text),
        item_templates=texts.build_item_text_table(cave, compile_template),
        compile_text=compile_text,
        tokenize_line=variant.tokenize_line,
        words=variant.index_words(cave.vocabulary),
        motions=motions,
        hook_predicates=hook_predicates,
        hook_tables=LazyTable(lambda values: _collect_hooks(rule_sets, {*compress(hook_predicates, values)})),
        rewriters=[(*trigger, rewriter) for rules in rule_sets for trigger, rewriter in rules.rewriters.items()],
        intercepted_motions={motions[key]: f for key, f in movement.INTERCEPTED_MOTIONS.items() if key in motions},
        travel_handlers=merge_handlers(rules.travel_handlers for rules in rule_sets),
        verbs={verb: cave.verb_defaults.get(verb, SILENCE) for verb in (*variant.verbs, *new_verbs)},
        verb_rules=LazyTable(lambda verb: _compile_verb_rules(verb_entries.get(verb, []), items, instrumentation)),
        intransitive_rules=dict.fromkeys(new_verbs, _give_default_reply)
        | merge_handlers(rules.intransitive_rules for rules in rule_sets),
        default_items=_collect_default_items(rule_sets, items),
        answer_handlers=merge_handlers(rules.answer_handlers for rules in rule_sets),
        rhetorical_questions=frozenset(question for rules in rule_sets for question in rules.rhetorical_questions),
        item_describers={items[role]: f for rules in rule_sets[::-1] for role, f in rules.item_describers.items()},
        score_terms=[term for rules in rule_sets for term in rules.score_terms],
        describe_room=variant.describe_room,
    )


def _give_default_reply(state: WoodsState) -> int:
    return state.default_reply


def _validate_landmarks(cave: Cave, rule_sets: Iterable[RuleSet[Any]]) -> None:
    for name in (name for rules in rule_sets for name in rules.landmarks):
        for room in cave.landmarks.get_rooms(name):
            if room not in cave.rooms:
                raise AdventError(
                    f"{cave.path}: the landmark {name} is room {room}, which this cave lacks; "
                    f"set {name} under [landmarks] in a .toml file of the same name"
                )


def _collect_hooks(rule_sets: Sequence[RuleSet[Any]], true_predicates: set[Predicate[Any]]) -> hooks.HookTable:
    """Return the handlers that have no predicate or one of `true_predicates`, with their replacements applied."""
    replacements = _merge_tables(rules.replacements for rules in rule_sets)
    handlers: dict[hooks.Hook[..., Any], list[Callable[..., Any]]] = {}
    for rules in rule_sets:
        for hook, handler, is_active in rules.hook_handlers:
            if is_active is None or is_active in true_predicates:
                handlers.setdefault(hook, []).append(replacements.get(handler, handler))
    return hooks.HookTable(handlers)


def _merge_tables[K, V](tables: Iterable[dict[K, V]]) -> dict[K, V]:
    """Return the entries of all `tables`. Where several have a key, the earliest wins."""
    merged: dict[K, V] = {}
    for table in reversed([*tables]):
        merged |= table
    return merged


def _compile_verb_rules(
    entries: list[VerbRuleEntry[WoodsState]], items: Mapping[Role, int], instrumentation: Instrumentation
) -> dict[int, list[VerbRule[WoodsState]]]:
    """Return one verb's rules by item, in order of precedence. Those of ANY_ITEM apply to every other item."""
    rules_by_item: dict[int, list[VerbRule[WoodsState]]] = {ANY_ITEM: []}
    for entry in sorted(entries, key=_get_precedence):
        rule = instrumentation.wrap_rule(entry.rule)
        for item in {items[role] for role in entry.roles} or rules_by_item:
            if item not in rules_by_item:
                rules_by_item[item] = rules_by_item[ANY_ITEM].copy()
            rules_by_item[item].append(rule)
    return rules_by_item


def _get_precedence(entry: VerbRuleEntry[WoodsState]) -> int:
    """Return the position of the group of `entry`; `rule_set.py` lists the groups."""
    if entry.is_guard:
        return 1 if entry.roles else 0
    return 2 if entry.roles else 3


def _collect_default_items(
    rule_sets: Iterable[RuleSet[Any]], items: Mapping[Role, int]
) -> dict[int, list[list[tuple[int, Predicate[WoodsState] | None]]]]:
    candidates: dict[int, dict[int, list[tuple[int, Predicate[WoodsState] | None]]]] = {}
    for verb, priority, role, predicate in (entry for rules in rule_sets for entry in rules.default_items):
        candidates.setdefault(verb, {}).setdefault(priority, []).append((items[role], predicate))
    return {verb: [groups[priority] for priority in sorted(groups)] for verb, groups in candidates.items()}
