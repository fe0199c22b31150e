"""The rules of a cave's TOML file, as the reports see them."""

from collections.abc import Iterable, Iterator
from typing import Any

from advent.editions.references import END_OF_TURN_EVENT, ROOM, Placement, Reference, RuleSummary, StateChange, Target
from advent.model.cave import Cave
from advent.model.cave_rules import (
    ANY_OBJECT,
    CURRENT_ROOM,
    NO_OBJECT,
    CaveRule,
    CommandTrigger,
    EntryTrigger,
    TurnTrigger,
)
from advent.model.travel import CARRIED, NOWHERE
from advent.model.vocabulary import WordKind

_LOCATION_PHRASES = {CURRENT_ROOM: "the player's room", CARRIED: "the inventory"}


def list_references(cave: Cave) -> Iterator[Reference]:
    for rule in cave.rules:
        text = f"{rule.label}: {describe_body(cave, rule)}"
        room = rule.rooms[0] if len(rule.rooms) == 1 else None
        yield Reference("rule", text, (*_list_targets(rule),), rule.line, room, rule.required_items, rule.path)


def list_effects(cave: Cave) -> Iterator[Placement | StateChange]:
    for rule in cave.rules:
        for item, state in rule.actions.states.items():
            yield StateChange(state=state, **_build_effect_fields(rule, item))
        for item, location in rule.actions.locations.items():
            for room in rule.rooms or [None] if location == CURRENT_ROOM else [location]:
                yield Placement(room=room, **_build_effect_fields(rule, item))


def describe_moves(cave: Cave) -> list[str]:
    """Describe each rule that moves the player, and that no room limits."""
    return [
        f"{rule.label}{_describe_conditions(cave, rule, ', if ')} -> room {rule.actions.destination}"
        for rule in cave.rules
        if rule.actions.destination is not None and not cave.list_rule_rooms(rule)
    ]


def summarize_rules(cave: Cave) -> list[RuleSummary]:
    """Return a summary of each rule. It uses the vocabulary's first spellings, so that a synonym is no change."""
    summaries, used_keys = [], set()
    for rule in cave.rules:
        trigger_text, event, item = _describe_trigger(cave, rule)
        body = describe_body(cave, rule)
        if rule.name:
            body = f'named "{rule.name}", {body}'
        elif rule.key in used_keys:
            body = f"sharing the record of an identical rule, {body}"
        used_keys.add(rule.key)
        summaries.append(RuleSummary(f"rule for {trigger_text}", body, event, item))
    return summaries


def _describe_trigger(cave: Cave, rule: CaveRule) -> tuple[str, str, str | None]:
    """Return the trigger as a phrase, and the `event` and `item` of its RuleSummary."""
    match rule.trigger:
        case EntryTrigger(room):
            return f"enter room {room}", f"enter room {room}", None
        case TurnTrigger():
            return rule.label, END_OF_TURN_EVENT, None
        case CommandTrigger(kind, number, item):
            verb = _get_spelling(cave, kind, number)
            if item == ANY_OBJECT:
                return f"{verb} any object", verb, None
            if item == NO_OBJECT:  # a motion ignores an object, but a verb alone is another command
                return (verb, verb, None) if kind is WordKind.MOTION else (verb, f"{verb} alone", None)
            noun = _format_items(cave, [item])
            return f"{verb} {noun}", verb, noun


def describe_body(cave: Cave, rule: CaveRule) -> str:
    actions = rule.actions
    phrases = [f'say "{" ".join(actions.text.split())}"'] * bool(actions.text)
    phrases += [f"print message {actions.message}"] * bool(actions.message)
    phrases += [f"set {_format_items(cave, [item])} to state {state}" for item, state in sorted(actions.states.items())]
    for item, location in sorted(actions.locations.items()):
        name, destination = _format_items(cave, [item]), _LOCATION_PHRASES.get(location, f"room {location}")
        phrases.append(f"destroy {name}" if location == NOWHERE else f"move {name} to {destination}")
    phrases += [f"score {actions.points}"] * bool(actions.points)
    phrases += [f"go to room {actions.destination}"] * (actions.destination is not None)
    phrases += ["kill the player"] * actions.kills_player + ["end the game"] * actions.ends_game
    conditions = _describe_conditions(cave, rule, "if ")
    return "once, " * rule.runs_once + (conditions and f"{conditions}, then ") + "; ".join(phrases)


def _describe_conditions(cave: Cave, rule: CaveRule, prefix: str) -> str:
    when = rule.conditions
    phrases = [f"in room {' or '.join(map(str, sorted(when.rooms)))}"] * bool(when.rooms)
    for template, items in (
        ("carrying {}", when.carrying),
        ("not carrying {}", when.not_carrying),
        ("{} present", when.present),
        ("{} absent", when.absent),
    ):
        phrases += [template.format(_format_items(cave, items))] * bool(items)
    phrases += [f"{_format_items(cave, [item])} in state {state}" for item, state in sorted(when.states.items())]
    phrases += ["lit" if when.has_light else "dark"] * (when.has_light is not None)
    phrases += [f"{when.percent}% chance"] * (when.percent < 100)
    return prefix + " and ".join(phrases) if phrases else ""


def _list_targets(rule: CaveRule) -> Iterator[Target]:
    trigger, when, actions = rule.trigger, rule.conditions, rule.actions
    if isinstance(trigger, CommandTrigger):
        yield trigger.kind, trigger.number
        if rule.is_password:
            yield WordKind.OBJECT, trigger.item
    items = *rule.required_items, *when.not_carrying, *when.absent, *when.states, *actions.states, *actions.locations
    yield from ((WordKind.OBJECT, item) for item in items)
    rooms = *rule.rooms, *actions.locations.values(), actions.destination or NOWHERE
    yield from ((ROOM, room) for room in rooms if room > NOWHERE)
    if actions.message:
        yield WordKind.MESSAGE, actions.message


def _build_effect_fields(rule: CaveRule, item: int) -> dict[str, Any]:
    required_items = tuple(other for other in rule.required_items if other != item)
    return {"item": item, "cause": rule.label, "required_items": required_items, "line": rule.line, "path": rule.path}


def _format_items(cave: Cave, items: Iterable[int]) -> str:
    return ", ".join(_get_spelling(cave, WordKind.OBJECT, item) for item in sorted(items))


def _get_spelling(cave: Cave, kind: WordKind, number: int) -> str:
    spellings = cave.vocabulary.get_spellings(kind, number)
    return spellings[0].lower() if spellings else f"{kind.name.lower()} {number}"
