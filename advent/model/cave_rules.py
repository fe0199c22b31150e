"""The rules of a cave's TOML file, with every name resolved to a number. docs/rules.md defines their meaning."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from advent.model.vocabulary import WordKind

NO_OBJECT = 0  # the verb is typed alone
ANY_OBJECT = -1
CURRENT_ROOM = -2  # a destination of an item, besides a room number, CARRIED and NOWHERE


class CommandTrigger(NamedTuple):
    kind: WordKind  # VERB, MOTION or MESSAGE
    number: int
    item: int  # or NO_OBJECT or ANY_OBJECT; `CaveRule.accepts_absent_item` says whether it must be present
    command: str  # a line of input that matches, such as "pull lever"; only the verb for ANY_OBJECT


class EntryTrigger(NamedTuple):
    room: int


class TurnTrigger(NamedTuple):
    turn_count: int


type Trigger = CommandTrigger | EntryTrigger | TurnTrigger


@attrs.frozen(kw_only=True)
class Conditions:
    """All must hold. The defaults always do."""

    rooms: tuple[int, ...] = ()  # the player is in one of them
    carrying: tuple[int, ...] = ()
    not_carrying: tuple[int, ...] = ()
    present: tuple[int, ...] = ()  # carried, or in the player's room
    absent: tuple[int, ...] = ()
    states: frozendict[int, int] = frozendict()  # by item
    has_light: bool | None = None
    percent: int = 100


@attrs.frozen(kw_only=True)
class Actions:
    """In the order in which they run."""

    text: str = ""
    message: int = 0
    states: frozendict[int, int] = frozendict()  # by item
    locations: frozendict[int, int] = frozendict()  # by item: a room, CURRENT_ROOM, CARRIED, or NOWHERE to destroy it
    points: int = 0  # awarded the first time only
    destination: int | None = None  # of the player
    kills_player: bool = False
    ends_game: bool = False


@attrs.frozen(kw_only=True)
class CaveRule:
    key: str  # identifies the rule in saves; rules that have the same `name` share it
    definition: str  # what `key` is computed from: the rule's table as JSON, with its message's text for the number
    name: str = ""
    path: str  # of the TOML file
    line: int  # of its [[rules]] heading
    label: str  # the trigger as a short phrase: "pull lever", "enter room 5" or "turn 20"
    trigger: Trigger
    conditions: Conditions
    actions: Actions
    runs_once: bool = False
    is_password: bool = False  # the trigger is SAY with an object word that names no item

    @property
    def rooms(self) -> tuple[int, ...]:
        """The rooms to which the trigger or `when.room` limits the rule; empty if neither does."""
        return (self.trigger.room,) if isinstance(self.trigger, EntryTrigger) else self.conditions.rooms

    @property
    def required_items(self) -> tuple[int, ...]:
        """The items that must be carried or present, including the command's object."""
        item = self.trigger.item if isinstance(self.trigger, CommandTrigger) else NO_OBJECT
        named_items = [item] if item > NO_OBJECT and not self.accepts_absent_item(item) else []
        return tuple(dict.fromkeys((*named_items, *self.conditions.carrying, *self.conditions.present)))

    def accepts_absent_item(self, item: int) -> bool:
        """Return whether `item`, the command's object, matches the trigger even if it is not present."""
        return self.is_password or item in self.conditions.absent


def select_recorded_rules(rules: Iterable[CaveRule]) -> list[CaveRule]:
    """Return the rules for which a game records whether they have run: one for each `key`."""
    rules_by_key: dict[str, CaveRule] = {}
    for rule in rules:
        if rule.runs_once or rule.actions.points:
            rules_by_key.setdefault(rule.key, rule)
    return list(rules_by_key.values())


def collect_points(rules: tuple[CaveRule, ...]) -> dict[str, int]:
    """Return the points of each scoring rule by `key`, so that alternatives count once."""
    return {rule.key: rule.actions.points for rule in rules if rule.actions.points}
