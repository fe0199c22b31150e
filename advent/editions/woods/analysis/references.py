"""What a variant's rules refer to in a cave, derived from the declarations of its rule sets."""

from collections.abc import Iterable, Iterator
from typing import Any

from advent import a5
from advent.editions.common.limits import get_item_table_size
from advent.editions.references import ROOM, Placement, Reference, RuleDescription, StateChange, Target
from advent.editions.woods import constants, endgame, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.analysis import cave_rules
from advent.editions.woods.analysis.layout import Layout
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Role, resolve_roles
from advent.editions.woods.rule_set import DISCOVERY_CAUSE, RoomLocator, RuleSet
from advent.editions.woods.variant import WoodsVariant
from advent.model.cave import Cave
from advent.model.travel import NOWHERE, DestinationKind
from advent.model.vocabulary import WordKind

CORE_MESSAGES: dict[str, tuple[MessageId, ...]] = {
    "parser": (
        *(msg.WELCOME, msg.TYPE_W, msg.DONT_UNDERSTAND, msg.UNKNOWN_WORD, msg.WHAT, msg.ANSWER_THE_QUESTION),
        *(msg.DO_WHAT_WITH, msg.VERB_WHAT, msg.SEE_NO, msg.NO_SUCH_VERB),
    ),
    "movement": (
        *(msg.UNSURE_OF_FACING, msg.IN_FROM_OUT, msg.CANNOT_APPLY, msg.NO_MORE_DETAIL, msg.PITCH_DARK, msg.FELL_IN_PIT),
        *(msg.CAVE_IS_DOWNSTREAM, msg.NEED_DETAIL, msg.CANNOT_FIND, msg.WHICH_WAY, msg.FORGOT_THE_WAY),
        *(msg.NO_WAY_BACK, msg.TWISTED_PATH, msg.NO_WAY, msg.NOTHING_HAPPENS),
    ),
    "endgame": (msg.FINAL_SCORE, msg.NEXT_RANK, msg.TOP_RANK, msg.OFF_THE_SCALE),
}
_CORE_LANDMARKS = ("last_outside", "first_deep")


class RuleDescriber:
    def __init__(self, cave: Cave, variant: WoodsVariant) -> None:
        self._cave, self._variant = cave, variant
        item_count = get_item_table_size(cave)
        numbers = resolve_roles(cave, variant.roles_type.list_roles(), item_count)
        self._items = {role: number for role, number in numbers.items() if number < item_count}
        items = {role: cave.items[number] for role, number in self._items.items() if number in cave.items}
        self._layout = Layout(cave.landmarks, items)
        self._words = cave.vocabulary.build_index()
        self._routines = {
            rule.destination for rule in cave.travel_rules if rule.destination_kind is DestinationKind.SPECIAL
        }
        self._withdrawn_messages = {*rules.withdrawn_messages for rules in variant.rule_sets}

    def describe_rules(self) -> RuleDescription:
        rule_sets = [*filter(self._can_apply, self._variant.rule_sets)]
        references = [*self._list_core_references(), *(*self._list_references(rules) for rules in rule_sets)]
        effects = [*self.list_effects(rules) for rules in rule_sets]
        references += cave_rules.list_references(self._cave)
        effects += cave_rules.list_effects(self._cave)
        effects += [*self._list_thefts(rule_sets, effects), *self._list_discoveries(effects)]
        return RuleDescription(tuple(dict.fromkeys(references)), tuple(effects))

    def list_used_landmarks(self) -> set[str]:
        names = set(_CORE_LANDMARKS)
        for rules in filter(self._can_apply, self._variant.rule_sets):
            names.update(rules.landmarks, rules.used_landmarks)
        return names

    def _list_thefts(
        self, rule_sets: Iterable[RuleSet[Any]], effects: Iterable[Placement | StateChange]
    ) -> Iterator[Placement]:
        """An item that no rule places must first be found, for the player to move it."""
        placed_items = {effect.item for effect in effects if isinstance(effect, Placement)}
        for select_items, cause in (*rules.thefts for rules in rule_sets):
            for item in select_items(self._cave):
                yield Placement(item=item, room=None, cause=cause, required_items=(item,) * (item not in placed_items))

    def _list_discoveries(self, effects: Iterable[Placement | StateChange]) -> list[StateChange]:
        """A treasure is found in state 0, unless a rule set declares another."""
        declared_items = {effect.item for effect in effects if effect.cause == DISCOVERY_CAUSE}
        items = (item for item in self._cave.items.values() if item.is_treasure and item.number not in declared_items)
        return [StateChange(item=item.number, state=0, cause=DISCOVERY_CAUSE) for item in items]

    def _has_roles(self, roles: Iterable[Role]) -> bool:
        return all(role in self._items for role in roles)

    def _can_apply(self, rules: RuleSet[Any]) -> bool:
        if rules.travel_handlers and not rules.verb_rules:
            return not self._routines.isdisjoint(rules.travel_handlers)
        has_subject = not rules.subjects or any(role in self._items for role in rules.subjects)
        return has_subject and self._has_roles(rules.required_roles)

    def _list_core_references(self) -> Iterator[Reference]:
        for name, messages in CORE_MESSAGES.items():
            remaining_messages = (message for message in messages if message not in self._withdrawn_messages)
            yield from self._refer_to_messages(name, remaining_messages)
        first_messages = map(endgame.get_death_message, range(1, endgame.count_lives(self._cave) + 1))
        yield from self._refer_to_messages("death", [*(number, number + 1) for number in first_messages])
        yield from self._refer_to_landmarks("movement", _CORE_LANDMARKS)
        for key in movement.INTERCEPTED_MOTIONS:
            if (word := self._words.get(key)) and word.kind is WordKind.MOTION:
                text = f"movement: handles {key} before the travel table"
                yield Reference("rule", text, ((word.kind, word.number),))
        for motion, message in (movement.REFUSALS | movement.MAGIC_REFUSALS).items():
            for number in self._resolve_messages([message]):
                text = f"movement: replies with message {number} where no row has this motion"
                yield Reference("rule", text, ((WordKind.MOTION, motion),))
        if word := self._words.get("WEST"):
            yield Reference("rule", f"parser: counts WEST, to print message {msg.TYPE_W}", (word,))

    def _list_references(self, rules: RuleSet[Any]) -> Iterator[Reference]:
        name = rules.name
        for verb, roles, _, _, reply in rules.verb_rules:
            replies = self._resolve_messages([reply] if reply else [])
            suffix = "".join(f" prints message {number}" for number in replies)
            if not roles and verb != constants.MISSING:
                yield Reference("rule", f"{name}: {self._format_verb(verb)} any object", ((WordKind.VERB, verb),))
            for role in filter(self._items.__contains__, roles):
                targets: list[Target] = [(WordKind.OBJECT, self._items[role])]
                targets += [(WordKind.MESSAGE, number) for number in replies]
                if verb == constants.MISSING:
                    yield Reference("rule", f"{name}: {role.word} is named while it is not listed here", (*targets,))
                else:
                    text = f"{name}: {self._format_verb(verb)} {role.word}{suffix}"
                    yield Reference("rule", text, ((WordKind.VERB, verb), *targets))
        for verb in rules.intransitive_rules:
            yield Reference("rule", f"{name}: {self._format_verb(verb)} alone", ((WordKind.VERB, verb),))
        for verb, _, role, _ in rules.default_items:
            if role in self._items:
                text = f"{name}: {self._format_verb(verb)} alone can mean {role.word}"
                yield Reference("rule", text, ((WordKind.VERB, verb), (WordKind.OBJECT, self._items[role])))
        exact_spellings = {spelling for spelling, is_exact in rules.rewriters if is_exact}
        for spelling in *(spelling for spelling, _ in rules.rewriters), *rules.spellings:
            if word := self._words.get(a5.make_lookup_key(spelling)):
                is_exact = spelling in exact_spellings or word.kind is not WordKind.MOTION
                target: Target = word if is_exact or spelling not in rules.spellings else (word.kind, word.number)
                yield Reference("rule", f"{name}: recognizes {spelling}", (target,))
        for role in *rules.required_roles, *rules.subjects, *rules.item_describers, *rules.used_roles:
            if role in self._items:
                yield Reference("rule", f"{name}: uses the object {role.word}", ((WordKind.OBJECT, self._items[role]),))
        yield from self._refer_to_messages(name, self._list_messages(rules))
        yield from self._refer_to_landmarks(name, (*rules.landmarks, *rules.used_landmarks))
        for purpose, locator in rules.used_rooms:
            for room in self._locate_rooms(locator):
                yield Reference("rule", f"{name}: {purpose}", ((ROOM, room),), room=room)

    def _list_messages(self, rules: RuleSet[Any]) -> Iterator[MessageId]:
        """A message that is tied to a role is printed only in a cave that has the role."""
        tied_messages = {entry.reply for entry in rules.verb_rules}
        required_messages = [(role, messages) for role, (_, messages) in rules.required_texts.items() if role]
        for role, messages in *required_messages, *rules.role_messages:
            tied_messages.update(messages)
            yield from messages if role in self._items else ()
        own_messages = [value for key, value in vars(rules.messages).items() if key.isupper()]
        yield from (message for message in own_messages if message not in tied_messages | self._withdrawn_messages)
        yield from rules.used_messages

    def list_effects(self, rules: RuleSet[Any]) -> Iterator[Placement | StateChange]:
        """Yield the placements and the state changes that `rules` declares for the items of this cave."""
        for role, locator, cause, required_roles, is_closing in rules.placements:
            if self._has_roles((role, *required_roles)):
                fields = self._build_effect_fields(role, cause, required_roles, is_closing)
                rooms = [None] if locator is None else self._locate_rooms(locator)
                yield from (Placement(room=room, **fields) for room in rooms)
        for role, states, cause, required_roles, is_closing in rules.state_changes:
            if self._has_roles((role, *required_roles)):
                fields = self._build_effect_fields(role, cause, required_roles, is_closing)
                values = [states] if isinstance(states, int) else states(self._variant.state_class)
                yield from (StateChange(state=state, **fields) for state in values)

    def _build_effect_fields(self, role: Role, cause: str, roles: Iterable[Role], is_closing: bool) -> dict[str, Any]:
        required_items = tuple(self._items[other] for other in roles)
        return {"item": self._items[role], "cause": cause, "required_items": required_items, "is_closing": is_closing}

    def _locate_rooms(self, locator: RoomLocator) -> list[int]:
        rooms = self._layout.list_rooms(locator) if isinstance(locator, Role) else locator(self._layout)
        return [room for room in rooms if room == NOWHERE or room in self._cave.rooms]

    def _resolve_messages(self, messages: Iterable[MessageId]) -> list[int]:
        """Return the numbers in section 6. A stock reply has none if the program or the TOML file has its text."""
        replies = {**self._variant.replies, **self._cave.replies}
        sources = (replies.get(message) if isinstance(message, str) else message for message in messages)
        return [source for source in sources if isinstance(source, int)]

    def _refer_to_messages(self, name: str, messages: Iterable[MessageId]) -> Iterator[Reference]:
        for number in self._resolve_messages(messages):
            yield Reference("rule", f"{name}: prints message {number}", ((WordKind.MESSAGE, number),))

    def _refer_to_landmarks(self, name: str, landmarks: Iterable[str]) -> Iterator[Reference]:
        for landmark in landmarks:
            for room in self._cave.landmarks.get_rooms(landmark):
                yield Reference("landmark", f"{name}: the landmark {landmark}", ((ROOM, room),), room=room)

    def _format_verb(self, verb: int) -> str:
        return "/".join(self._cave.vocabulary.get_spellings(WordKind.VERB, verb)[:2]) or f"verb {verb}"
