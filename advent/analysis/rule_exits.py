"""Each room's exits as the player meets them: the travel table's, preceded by the rules of the TOML file."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache

import attrs

from advent.analysis.exits import ConditionResult, Exit, ExitTable, Outcome, are_consistent
from advent.analysis.rule_edges import ENTRY_LABEL, list_conditions, negate_conditions
from advent.model.cave_rules import NO_OBJECT, CaveRule, CommandTrigger, EntryTrigger
from advent.model.travel import ANY_MOTION, NOWHERE, DestinationKind
from advent.model.vocabulary import WordKind


@lru_cache(maxsize=16)
def list_effective_exits(table: ExitTable) -> Mapping[int, tuple[Exit, ...]]:
    """By room. An exit whose trigger is not a motion has no `motions`, and its one word is the whole command."""
    if not table.cave.rules:
        return table.exits
    rules_by_room: dict[int, list[CaveRule]] = {room: [] for room in table.cave.rooms}
    for rule in table.cave.rules:
        for room in rule.rooms or [number for number, room in table.cave.rooms.items() if not room.is_forced]:
            rules_by_room[room].append(rule)
    return {room: tuple(_list_room_exits(table, room, rules)) for room, rules in rules_by_room.items()}


def _list_room_exits(table: ExitTable, room: int, rules: list[CaveRule]) -> Iterator[Exit]:
    motion_rules: dict[int, list[CaveRule]] = {}
    other_rules: dict[Hashable, list[CaveRule]] = {}
    for rule in rules:
        match rule.trigger:
            case CommandTrigger(WordKind.MOTION, motion, item) if item == NO_OBJECT:
                motion_rules.setdefault(motion, []).append(rule)
            case CommandTrigger(kind, number, item):
                other_rules.setdefault((kind, number, item), []).append(rule)
            case trigger:  # every timed rule that is due runs, but only the first entry rule
                other_rules.setdefault(room if isinstance(trigger, EntryTrigger) else rule.key, []).append(rule)

    def is_local_move(rule: CaveRule | None) -> bool:
        return rule is not None and rule.actions.destination is not None and room in table.cave.list_rule_rooms(rule)

    exits_by_motion = {motion: room_exit for room_exit in table.exits[room] for motion in room_exit.motions}
    for motion, group in motion_rules.items():  # first, because an exit with no words matches any motion
        fallback = exits_by_motion.get(motion) or exits_by_motion.get(ANY_MOTION)
        if fallback or any(map(is_local_move, group)):
            outcomes = tuple(_list_outcomes(group, fallback.outcomes if fallback else ()))
            yield Exit((motion,), table.spellings[motion], outcomes, not fallback or fallback.is_exhaustive)
    for room_exit in table.exits[room]:
        if motions := tuple(motion for motion in room_exit.motions if motion not in motion_rules):
            words = room_exit.words and tuple(word for motion in motions for word in table.spellings[motion])
            yield attrs.evolve(room_exit, motions=motions, words=words)
    for group in other_rules.values():
        if moves := tuple(outcome for outcome in _list_outcomes(group, ()) if is_local_move(outcome.cave_rule)):
            label = ENTRY_LABEL if isinstance(group[0].trigger, EntryTrigger) else group[0].label.upper()
            yield Exit((), (label,), moves, True)


def _list_outcomes(rules: list[CaveRule], fallbacks: Iterable[Outcome]) -> Iterator[Outcome]:
    """The first of `rules` that matches runs. If none does, `fallbacks` apply."""
    failures: tuple[ConditionResult, ...] = ()
    remaining_probability = Fraction(1)

    def restrict_outcome(outcome: Outcome) -> Iterator[Outcome]:
        conditions = tuple(dict.fromkeys((*failures, *outcome.conditions)))
        if are_consistent(conditions) and (probability := remaining_probability * outcome.probability):
            yield attrs.evolve(outcome, probability=probability, conditions=conditions)

    for rule in rules:
        yield from restrict_outcome(outcome := _build_outcome(rule))
        if outcome.conditions:
            failures += (negate_conditions(rule),)
        else:
            remaining_probability *= 1 - outcome.probability
    for outcome in fallbacks:
        yield from restrict_outcome(outcome)


def _build_outcome(rule: CaveRule) -> Outcome:
    destination = NOWHERE if rule.actions.kills_player else rule.actions.destination
    return Outcome(
        DestinationKind.MESSAGE if destination is None else DestinationKind.ROOM,
        rule.actions.message if destination is None else destination,
        Fraction(rule.conditions.percent, 100),
        list_conditions(rule),
        rules=(),
        cave_rule=rule,
    )
