"""Validates the `[[rules]]` tables of a cave's TOML file, and resolves their names."""

import json
from collections.abc import Callable, Collection, Iterator
from typing import Any
lazy from difflib import get_close_matches

import attrs

from advent import a5
from advent.errors import AdventError
from advent.fileio import replace_control_characters
from advent.model.cave import Cave
from advent.model.cave_rules import (
    ANY_OBJECT,
    CURRENT_ROOM,
    NO_OBJECT,
    Actions,
    CaveRule,
    CommandTrigger,
    Conditions,
    EntryTrigger,
    Trigger,
    TurnTrigger,
)
from advent.model.rule_keys import ACTION_KEYS, TEXT_KEYS, TRIGGER_KEYS, RuleKey
from advent.model.travel import CARRIED, NOWHERE
from advent.model.vocabulary import Word, WordKind

MAX_RULE_COUNT = 2000
MAX_NAME_LENGTH = 60
MAX_NUMBER = 1_000_000
MAX_STATE = 9

_RULE_KEYS = (*TRIGGER_KEYS, "object", "when", *TEXT_KEYS, *ACTION_KEYS, "once", "name")
_CONDITION_KEYS = ("room", "carrying", "not_carrying", "present", "absent", "state", "light", "chance")
_NAMED_LOCATIONS = {"here": CURRENT_ROOM, "player": CARRIED}
_VERB_KINDS = (WordKind.VERB, WordKind.MOTION, WordKind.MESSAGE)

type KeyPath = tuple[str, ...]
type Table = dict[str, Any]
type LineFinder = Callable[[int, KeyPath], int]  # takes the index of a rule, and the path of a key in that rule


class RuleParser:
    def __init__(self, cave: Cave, path: str, find_line: LineFinder) -> None:
        self._cave, self._path, self._find_line = cave, path, find_line
        self._words = cave.vocabulary.build_index()
        self._nouns = cave.vocabulary.build_index(WordKind.OBJECT)
        self._index = 0

    def parse_rules(self, tables: list[Table]) -> tuple[CaveRule, ...]:
        if len(tables) > MAX_RULE_COUNT:
            self._index = MAX_RULE_COUNT
            raise self._make_error((), f"a cave can have at most {MAX_RULE_COUNT} rules")
        rules: list[CaveRule] = []
        first_rules: dict[str, CaveRule] = {}  # by name, or else by table, since identical rules are one rule
        used_keys: set[str] = set()
        for index, table in enumerate(tables):
            self._index = index
            rule = self._parse_rule(table)
            identity = rule.name or json.dumps(table, sort_keys=True)
            if identity not in first_rules:
                if rule.key in used_keys:
                    rule = attrs.evolve(rule, key=_make_key_unique(rule.key, index))
                first_rules[identity] = rule
                used_keys.add(rule.key)
            first = first_rules[identity]
            if first.actions.points != rule.actions.points:
                message = f"the rule at line {first.line} has the same name, so points should be {first.actions.points}"
                raise self._make_error(("name",), message)
            rules.append(attrs.evolve(rule, key=first.key))
        return tuple(rules)

    def _make_error(self, path: KeyPath, message: str) -> AdventError:
        return AdventError.from_location(
            self._path, self._find_line(self._index, path), replace_control_characters(message)
        )

    def _parse_rule(self, table: Table) -> CaveRule:
        self._validate_keys((), table, _RULE_KEYS)
        trigger, label = self._parse_trigger(table)
        conditions = self._parse_conditions(table.get("when", {}))
        if isinstance(trigger, EntryTrigger) and conditions.rooms and trigger.room not in conditions.rooms:
            raise self._make_error(("when", "room"), f"when.room excludes room {trigger.room}, which enter names")
        if (actions := self._parse_actions(table)) == Actions():
            raise self._make_error((), f"this rule has no action; add one of {', '.join(TEXT_KEYS + ACTION_KEYS)}")
        name = self._parse_text(("name",), table["name"]) if "name" in table else ""
        if len(name) > MAX_NAME_LENGTH:
            raise self._make_error(("name",), f"name should be at most {MAX_NAME_LENGTH} characters")
        definition = dict(table)
        if actions.message:  # its number may change
            definition["message"] = self._cave.messages[actions.message].text
        return CaveRule(
            key=str(RuleKey.from_table(definition)),
            definition=json.dumps(definition),
            name=name,
            path=self._path,
            line=self._find_line(self._index, ()),
            label=label,
            trigger=trigger,
            conditions=conditions,
            actions=actions,
            runs_once=self._parse_flag(("once",), table.get("once", isinstance(trigger, TurnTrigger))),
        )

    def _parse_trigger(self, table: Table) -> tuple[Trigger, str]:
        if len(keys := [key for key in table if key in TRIGGER_KEYS]) != 1:
            actual = " and ".join(keys) or "none"
            raise self._make_error((*keys[1:2],), f"a rule needs one of verb, enter and turns; this has {actual}")
        if "verb" in table:
            trigger = self._parse_command(table)
            return trigger, trigger.command + " any object" * (trigger.item == ANY_OBJECT)
        if "object" in table:
            raise self._make_error(("object",), "object needs a verb; to test for an object, use when.present")
        if "turns" in table:
            turn_count = self._parse_integer(("turns",), table["turns"], 1, MAX_NUMBER)
            return TurnTrigger(turn_count), f"turn {turn_count}"
        room = self._parse_room(("enter",), table["enter"])
        self._reject_forced_room(("enter",), room)
        return EntryTrigger(room), f"enter room {room}"

    def _parse_command(self, table: Table) -> CommandTrigger:
        verb = self._find_word(("verb",), table["verb"], self._words, _VERB_KINDS, "verb")
        command, noun = table["verb"].strip().lower(), table.get("object")
        if noun is None or noun == "*":
            return CommandTrigger(verb.kind, verb.number, NO_OBJECT if noun is None else ANY_OBJECT, command)
        item = self._find_word(("object",), noun, self._words, (WordKind.OBJECT,), "object").number
        return CommandTrigger(verb.kind, verb.number, item, f"{command} {noun.strip().lower()}")

    def _parse_conditions(self, when: Any) -> Conditions:
        self._validate_keys(("when",), when, _CONDITION_KEYS)
        rooms = tuple(self._parse_room(("when", "room"), room) for room in _to_list(when.get("room", [])))
        for room in rooms:
            self._reject_forced_room(("when", "room"), room)
        return Conditions(
            rooms=rooms,
            carrying=self._parse_items(("when", "carrying"), when),
            not_carrying=self._parse_items(("when", "not_carrying"), when),
            present=self._parse_items(("when", "present"), when),
            absent=self._parse_items(("when", "absent"), when),
            states=self._parse_states(("when", "state"), when),
            has_light=self._parse_flag(("when", "light"), when["light"]) if "light" in when else None,
            percent=self._parse_integer(("when", "chance"), when.get("chance", 100), 1, 100),
        )

    def _parse_actions(self, table: Table) -> Actions:
        locations = {item: self._parse_location(*entry) for item, *entry in self._list_entries(("move",), table)}
        for item in self._parse_items(("destroy",), table):
            if locations.setdefault(item, NOWHERE) != NOWHERE:
                raise self._make_error(("destroy",), f"object {item} is in both move and destroy; remove one")
        actions = Actions(
            text=self._parse_text(("say",), table["say"]) if "say" in table else "",
            message=self._parse_number(("message",), table["message"], "message", self._cave.messages)
            if "message" in table
            else 0,
            states=self._parse_states(("set_state",), table),
            locations=frozendict(locations),
            points=self._parse_integer(("points",), table.get("points", 0), -MAX_NUMBER, MAX_NUMBER),
            destination=self._parse_room(("go_to",), table["go_to"]) if "go_to" in table else None,
            kills_player=self._parse_flag(("kill",), table.get("kill", False)),
            ends_game=self._parse_flag(("end_game",), table.get("end_game", False)),
        )
        if actions.kills_player and actions.ends_game:
            raise self._make_error(("end_game",), "kill offers reincarnation and end_game does not; remove one")
        return actions

    def _validate_keys(self, path: KeyPath, table: Any, valid_keys: tuple[str, ...]) -> None:
        if not isinstance(table, dict):
            raise self._make_error(path, "when should be a table, such as { room = 5 }")
        for key in table:
            if key not in valid_keys:
                if not path and key in _CONDITION_KEYS:
                    remedy = f"it belongs in when = {{ {key} = ... }}"
                elif path and key in _RULE_KEYS:
                    remedy = "it belongs outside when, and above any [rules.when] heading"
                else:
                    remedy = f"the nearest is {_find_nearest(key, valid_keys)}; choose from {', '.join(valid_keys)}"
                owner = "when" if path else "a rule"
                raise self._make_error((*path, key), f"{owner} has no key {key[:MAX_NAME_LENGTH]}; {remedy}")

    def _find_word(
        self, path: KeyPath, name: Any, index: dict[str, Word], kinds: tuple[WordKind, ...], noun: str
    ) -> Word:
        if not isinstance(name, str) or len(name.split()) != 1:
            raise self._make_error(path, f"{'.'.join(path)} should be one word of the vocabulary, in quotes")
        word = index.get(a5.make_lookup_key(name.strip().upper()))
        if word and word.kind in kinds:
            return word
        cause = f"{self._cave.path} has no {noun} {name[:MAX_NAME_LENGTH]}"
        if word:
            cause += f" (line {word.line} defines it as {word.kind.name.lower()} {word.number})"
        spellings = [other.text.lower() for other in index.values() if other.kind in kinds]
        remedy = f"the nearest is {_find_nearest(name, spellings)}; or " if spellings else ""
        raise self._make_error(path, f"{cause}; {remedy}add the {noun} to section 4")

    def _parse_item(self, path: KeyPath, name: Any) -> int:
        item = self._find_word(path, name, self._nouns, (WordKind.OBJECT,), "object").number
        if item not in self._cave.items:
            raise self._make_error(path, f"{name} is only a word in {self._cave.path}; add object {item} to section 5")
        return item

    def _parse_items(self, path: KeyPath, table: Table) -> tuple[int, ...]:
        return tuple(self._parse_item(path, name) for name in _to_list(table.get(path[-1], [])))

    def _list_entries(self, path: KeyPath, table: Table) -> Iterator[tuple[int, KeyPath, Any]]:
        """Yield the item, the path and the value of each entry in the table at `path`."""
        if not isinstance(entries := table.get(path[-1], {}), dict):
            raise self._make_error(path, f"{'.'.join(path)} should be a table by object, such as {{ lever = 1 }}")
        names: dict[int, str] = {}
        for name, value in entries.items():
            item = self._parse_item((*path, name), name)
            if names.setdefault(item, name) != name:
                raise self._make_error((*path, name), f"{name} and {names[item]} are the same object; remove one")
            yield item, (*path, name), value

    def _parse_states(self, path: KeyPath, table: Table) -> frozendict[int, int]:
        return frozendict((item, self._parse_state(item, *entry)) for item, *entry in self._list_entries(path, table))

    def _parse_state(self, item: int, path: KeyPath, value: Any) -> int:
        state = self._parse_integer(path, value, 0, MAX_STATE)
        valid_states = sorted({0, *(index for index, text in enumerate(self._cave.items[item].states) if text)})
        if state not in valid_states:
            cause = f"{path[-1]} has no message for state {state} in {self._cave.path}"
            remedy = f"choose from {', '.join(map(str, valid_states))}, or add a line numbered {state}00 to section 5"
            raise self._make_error(path, f"{cause}; {remedy}")
        return state

    def _parse_location(self, path: KeyPath, value: Any) -> int:
        if not isinstance(value, str):
            return self._parse_room(path, value)
        if value not in _NAMED_LOCATIONS:
            raise self._make_error(path, f'{".".join(path)} should be a room number, "here" or "player"')
        return _NAMED_LOCATIONS[value]

    def _parse_room(self, path: KeyPath, value: Any) -> int:
        return self._parse_number(path, value, "room", [n for n, room in self._cave.rooms.items() if room.long])

    def _reject_forced_room(self, path: KeyPath, room: int) -> None:
        if self._cave.rooms[room].is_forced:
            raise self._make_error(path, f"room {room} is forced, so no rule runs in it; use the room that it leads to")

    def _parse_number(self, path: KeyPath, value: Any, noun: str, valid_numbers: Collection[int]) -> int:
        if type(value) is not int:
            raise self._make_error(path, f"{'.'.join(path)} should be a {noun} number, without quotes")
        if value not in valid_numbers:
            nearest = min(valid_numbers, key=lambda number: abs(number - value), default=None)
            remedy = f"add the {noun}" if nearest is None else f"the nearest is {nearest}"
            raise self._make_error(path, f"{self._cave.path} has no {noun} {value}; {remedy}")
        return value

    def _parse_integer(self, path: KeyPath, value: Any, minimum: int, maximum: int) -> int:
        if type(value) is not int or not minimum <= value <= maximum:
            raise self._make_error(path, f"{'.'.join(path)} should be an integer from {minimum} to {maximum}")
        return value

    def _parse_flag(self, path: KeyPath, value: Any) -> bool:
        if not isinstance(value, bool):
            raise self._make_error(path, f"{'.'.join(path)} should be true or false, without quotes")
        return value

    def _parse_text(self, path: KeyPath, value: Any) -> str:
        if not isinstance(value, str) or not value.strip():
            raise self._make_error(path, f"{path[-1]} should be text in quotes")
        return replace_control_characters(value.strip("\n"))


def _make_key_unique(key_text: str, index: int) -> str:
    """Return a key for rule `index`, whose table differs from an earlier one's only in what keys leave out.

    The text part changes, so a saved record is still matched by the other three and by its order.
    """
    key = RuleKey.from_text(key_text)
    return str(attrs.evolve(key, text=f"{key.text}-{index}"))


def _to_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _find_nearest(name: str, candidates: Collection[str]) -> str:
    return get_close_matches(name[:MAX_NAME_LENGTH].lower(), candidates, 1, 0)[0]
