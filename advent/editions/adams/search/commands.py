"""The commands that can change the world in a state, read from the action table."""

from collections.abc import Iterator, Sequence

from advent.editions.adams.database import ANY_NOUN, DIRECTIONS, DROP, GET, GO, Dialect
from advent.editions.adams.search.lines import Line
from advent.editions.adams.state import AdamsState, AdamsTables, CompiledAction
from advent.model.travel import CARRIED, NOWHERE

COMPASS_COMMANDS = tuple(map(str.lower, DIRECTIONS))


class CommandTable:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line]) -> None:
        self._tables, database = tables, tables.database
        self._verbs, self._nouns = (
            {number: word.lower() for word, number in reversed([*words.items()]) if len(word.split()) == 1}
            for words in (tables.verbs, tables.nouns)
        )
        self._lines = [line for line in lines if not line.is_automatic]
        self.item_nouns = {
            item: noun
            for item, record in enumerate(database.items)
            if record.word and (noun := tables.nouns.get(database.truncate_word(record.word)))
        }
        self.get_commands, self.drop_commands = (
            {item: command for item, noun in self.item_nouns.items() if (command := self.spell_command(verb, noun))}
            for verb in (GET, DROP)
        )
        self.exits = [
            {
                command: destination
                for command, destination in zip(COMPASS_COMMANDS, room.exits, strict=True)
                if NOWHERE < destination < len(database.rooms)
            }
            for room in database.rooms
        ]
        idle_commands = (
            self.spell_command(line.verb, line.noun)
            for line in self._lines
            if line.has_result("inventory") and not line.list_effects()
        )
        self.idle_command = next(filter(None, idle_commands), self._verbs.get(GO))

    def spell_command(self, verb: int, noun: int) -> str | None:
        """Return a command that runs the lines for `verb` and `noun`, or None if there is none."""
        if verb == GO and noun == ANY_NOUN:  # GO alone asks for a direction
            unused_nouns = (noun for noun in self._nouns if (GO, noun) not in self._tables.commands)
            noun = next((noun for noun in unused_nouns if noun > len(DIRECTIONS)), ANY_NOUN)
        if verb == GO and noun <= len(DIRECTIONS):
            return COMPASS_COMMANDS[noun - 1] if noun and self._tables.dialect is Dialect.SCOTTKIT else None
        if verb not in self._verbs or (noun != ANY_NOUN and noun not in self._nouns):
            return None
        return self._verbs[verb] if noun == ANY_NOUN else f"{self._verbs[verb]} {self._nouns[noun]}"

    def list_rival_lines(self, verb: int, noun: int) -> list[Line]:
        """Return the lines that a command tries, in order."""
        return [line for line in self._lines if line.verb == verb and line.noun in (noun, ANY_NOUN)]

    def index_actions(self, useful_lines: Sequence[Line]) -> list[list[tuple[str, CompiledAction]]]:
        """Return, by room, the command and the compiled form of each of `useful_lines` that could run there."""
        actions: list[list[tuple[str, CompiledAction]]] = [[] for _ in self.exits]
        for line in useful_lines:
            if not line.is_automatic and (command := self.spell_command(line.verb, line.noun)):
                index = self.list_rival_lines(line.verb, line.noun).index(line)
                for room, room_actions in enumerate(actions):
                    if all(operand == room for name, operand in line.conditions if name == "at"):
                        room_actions.append((command, self._tables.commands[line.verb, line.noun][index]))
        return actions

    def iterate_transfers(self, state: AdamsState) -> Iterator[tuple[int, str]]:
        """Yield each item that GET or DROP could move, with that command."""
        locations, room = state.item_locations, state.room
        for item, command in self.get_commands.items():
            if locations[item] == room:
                yield item, command
            elif locations[item] == CARRIED and item in self.drop_commands:
                yield item, self.drop_commands[item]
