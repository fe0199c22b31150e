"""The commands that could change the world, with the most natural wording of an effect first."""

from collections.abc import Iterable, Iterator, Mapping

from advent import a5
from advent.editions.common.commands import list_motion_commands, map_canonical_words
from advent.editions.woods import constants, dispatch
from advent.editions.woods.roles import Roles, resolve_roles
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import ANY_ITEM, WoodsTables
from advent.engine.lazy_table import LazyTable
from advent.model.cave_rules import ANY_OBJECT, CommandTrigger
from advent.model.vocabulary import WordKind

# These end the session or read the clock, so no search types them.
SESSION_VERBS = frozenset({constants.QUIT, constants.SUSPEND, constants.RESUME})
# These change nothing in the world, or nothing that another verb does not.
PASSIVE_VERBS = frozenset(
    {
        constants.BRIEF,
        constants.FIND,
        constants.INVENTORY,
        constants.NOTHING,
        constants.SAY,
        constants.SCORE,
        constants.WALK,
    }
)
_GENERIC_VERBS = constants.TAKE, constants.DROP, constants.THROW  # the others affect only items that have a rule
_TRANSITIVE_SPELLINGS = {constants.LIGHT: "LIGHT", constants.EXTINGUISH: "EXTIN"}  # ON and OFF read badly with a noun


class CommandIndex:
    def __init__(
        self, tables: WoodsTables[WoodsState], roles_type: type[Roles], excluded_verbs: Iterable[int] = ()
    ) -> None:
        """No command that it lists has one of SESSION_VERBS or `excluded_verbs`."""
        self._tables = tables
        spellings = map_canonical_words(tables.words.values())
        self.motions = spellings[WordKind.MOTION]
        self.nouns = spellings[WordKind.OBJECT]
        self._add_successor_nouns(roles_type)
        self._verbs = spellings[WordKind.VERB]
        self._transitive_verbs = self._verbs | dict(self._list_transitive_spellings())
        self.moves = LazyTable(self._list_moves)  # by room

        session_verbs = SESSION_VERBS.union(excluded_verbs)
        self.safe_verbs = {verb: word for verb, word in self._verbs.items() if verb not in session_verbs}
        active_verbs = [verb for verb in self.safe_verbs if verb not in PASSIVE_VERBS and verb != constants.CHANT]
        # THROW is last, because it passes most items on to another verb.
        self._item_verbs = sorted(active_verbs, key=lambda verb: verb == constants.THROW)
        self.intransitive_commands = [self._verbs[verb] for verb in active_verbs if verb in tables.intransitive_rules]
        self._lamp_commands = [self._verbs[verb] for verb in active_verbs if verb in _TRANSITIVE_SPELLINGS]
        self._default_item_commands = [self._verbs[verb] for verb in active_verbs if verb in tables.default_items]
        self._chant_words = [
            word.text.lower()
            for word in tables.words.values()
            if word.kind is WordKind.VERB and word.number == constants.CHANT
        ]

    def spell_command(self, verb: int, item: int | None = None) -> str:
        """Return the command for `verb` alone, or with `item`. A word that the vocabulary lacks is left out."""
        if item is None:
            return self._verbs.get(verb, "")
        return f"{self._transitive_verbs.get(verb, '')} {self.nouns.get(item, '')}"

    def list_commands(self, state: WoodsState) -> Iterator[str]:
        """Yield at least one command for each possible change to the world."""
        items_by_noun = self._resolve_nouns(state)
        yield "look"  # in a room that was dark, it finds the treasures
        yield from self.moves[state.room]
        yield from self.list_rule_commands(state.room, items_by_noun)
        yield from self._lamp_commands
        yield from self.list_item_commands(items_by_noun)
        yield from self.intransitive_commands
        yield from self._default_item_commands
        yield from self._chant_words

    def list_rule_commands(self, room: int, nouns: Iterable[str]) -> Iterator[str]:
        """Yield the commands of the cave's own rules for `room`. A rule for any object gets each of `nouns`."""
        for rule in self._tables.cave.rules:
            trigger = rule.trigger
            if not isinstance(trigger, CommandTrigger) or (rule.rooms and room not in rule.rooms):
                continue
            if trigger.item == ANY_OBJECT:
                verb = trigger.command.split()[0]
                absent_nouns = [self.nouns[item] for item in rule.conditions.absent if item in self.nouns]
                yield from (f"{verb} {noun}" for noun in (*nouns, *absent_nouns))
            else:
                yield trigger.command

    def list_item_commands(self, items_by_noun: Mapping[str, int]) -> list[str]:
        """Return each verb with each noun whose item it can affect."""
        commands = []
        for verb in self._item_verbs:
            word = self._transitive_verbs[verb]
            targets = items_by_noun.values() if verb in _GENERIC_VERBS else self._tables.verb_rules[verb]
            commands += [f"{word} {noun}" for noun, item in items_by_noun.items() if item in targets]
        return commands

    def _add_successor_nouns(self, roles_type: type[Roles]) -> None:
        """Name each item that has no word of its own, such as the second rod, by the word that its role shares."""
        roles = [role for role in roles_type.list_roles() if role.is_successor]
        for item in resolve_roles(self._tables.cave, roles, self._tables.item_count).values():
            if item < self._tables.item_count and item - 1 in self.nouns:
                self.nouns.setdefault(item, self.nouns[item - 1])

    def _list_transitive_spellings(self) -> Iterator[tuple[int, str]]:
        for word in self._tables.words.values():
            if word.kind is WordKind.VERB and a5.make_lookup_key(word.text) == _TRANSITIVE_SPELLINGS.get(word.number):
                yield word.number, word.text.lower()

    def _list_moves(self, room: int) -> list[str]:
        return list_motion_commands(self.motions, self._tables.rooms[room].exits, self._tables.intercepted_motions)

    def _resolve_nouns(self, state: WoodsState) -> dict[str, int]:
        """Return the item that each noun names here. Some name an item that has no location, such as a dwarf."""
        items_by_noun = {
            noun: item
            for item, noun in self.nouns.items()
            if state.is_reachable(item) or state.second_locations[item] == state.room
        }
        # Away from the grate, its name is a motion.
        resolvable_items = state.tables.verb_rules[constants.MISSING].keys() - {ANY_ITEM, state.roles.grate}
        for item in sorted(resolvable_items & self.nouns.keys()):
            if self.nouns[item] not in items_by_noun:
                trial = state.copy()
                trial.output_paragraphs = []
                dispatch.apply_verb(trial, constants.MISSING, item)
                if trial.has_partial_command:
                    items_by_noun[self.nouns[item]] = trial.pending_item
        return items_by_noun
