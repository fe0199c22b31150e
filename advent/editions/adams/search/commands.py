"""The commands of a database: its exits, the built-in GET and DROP, and those that run its lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs

from advent.editions.adams import turn
from advent.editions.adams.database import ANY_NOUN, DIRECTIONS, DROP, GET, GO, Dialect, RoomRecord
from advent.editions.adams.rules import COMPASS_COMMANDS, select_spellings
from advent.editions.adams.search.lines import Line
from advent.editions.adams.state import AdamsState, AdamsTables, CompiledAction
from advent.engine.lazy_table import LazyTable
from advent.model.travel import CARRIED, NOWHERE


@attrs.frozen(eq=False)
class LineCommand:
    """A line, with the command that runs it unless an earlier line does."""

    command: str
    line: Line
    action: CompiledAction  # the same line, as play tests it


class CommandIndex:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line]) -> None:
        self._tables = tables
        self._verbs = select_spellings(tables.verbs)
        self._nouns = select_spellings(tables.nouns)
        self._lines_by_verb: defaultdict[int, list[Line]] = defaultdict(list)
        for line in lines:
            self._lines_by_verb[line.verb].append(line)

        self.exits = [self._map_exits(room) for room in tables.database.rooms]  # by room
        self.item_nouns = self._map_item_nouns()
        self.get_commands = self._map_item_commands(GET)
        self.drop_commands = self._map_item_commands(DROP)
        self.line_commands = list(self._iterate_line_commands(lines))
        self._line_commands_by_room = LazyTable(self._list_room_line_commands)
        self.idle_command = self._find_idle_command()

    @property
    def room_count(self) -> int:
        return len(self.exits)

    def spell_command(self, verb: int, noun: int) -> str | None:
        """Return a command that runs the lines for `verb` and `noun`, or None if there is none."""
        if verb == GO and noun == ANY_NOUN:
            return self._spell_wildcard_go()
        if verb == GO and noun <= len(DIRECTIONS):  # the other dialects take the exit, and try no line
            return COMPASS_COMMANDS[noun - 1] if self._tables.dialect is Dialect.SCOTTKIT else None
        if verb not in self._verbs:
            return None
        if noun == ANY_NOUN:
            return self._verbs[verb]
        return f"{self._verbs[verb]} {self._nouns[noun]}" if noun in self._nouns else None

    def list_tried_lines(self, verb: int, noun: int) -> list[Line]:
        """Return the lines that the command for `verb` and `noun` tries, in order."""
        return [line for line in self._lines_by_verb[verb] if line.noun in (noun, ANY_NOUN)]

    def list_earlier_lines(self, line: Line) -> list[Line]:
        """Return the lines that the command for `line` tries before it."""
        lines = self.list_tried_lines(line.verb, line.noun)
        return lines[: lines.index(line)]

    def list_satisfied_lines(self, state: AdamsState) -> list[LineCommand]:
        """Return the `line_commands` whose conditions hold in `state`."""
        return [entry for entry in self._line_commands_by_room[state.room] if entry.action.is_satisfied(state)]

    def map_transfers(self, state: AdamsState) -> dict[int, str]:
        """Map each item that GET or DROP could move in `state` to that command."""
        transfers = {}
        for item in self.item_nouns:
            location = state.item_locations[item]
            if location == state.room and item in self.get_commands:
                transfers[item] = self.get_commands[item]
            elif location == CARRIED and item in self.drop_commands:
                transfers[item] = self.drop_commands[item]
        return transfers

    def iterate_effective_commands(self, state: AdamsState) -> Iterator[str]:
        """Yield the commands that change the key of `state` before the automatic pass, which is most of a turn."""
        item_count = len(state.item_locations)
        key = state.get_key(item_count)
        trial_state = state.copy()
        for command in dict.fromkeys(self._list_applicable_commands(state)):
            verb, _, noun = command.partition(" ")
            turn.execute_command(trial_state, verb, noun)
            if trial_state.get_key(item_count) != key:
                yield command
                trial_state = state.copy()

    def _list_applicable_commands(self, state: AdamsState) -> list[str]:
        """Return every command that may change `state`, the most natural wording first."""
        # In the dark, a direction with no exit is fatal.
        commands = list(COMPASS_COMMANDS if state.is_dark() else self.exits[state.room])
        transfers = self.map_transfers(state)
        commands += [transfers[item] for item in sorted(transfers, key=state.is_carrying)]
        commands += [entry.command for entry in sorted(self.list_satisfied_lines(state), key=_rank_wording)]
        return commands

    def _spell_wildcard_go(self) -> str | None:
        """Return GO with a noun that has no line of its own, because GO alone asks for a direction."""
        for noun in self._nouns:
            if noun > len(DIRECTIONS) and (GO, noun) not in self._tables.commands:
                return self.spell_command(GO, noun)
        return None

    def _map_exits(self, room: RoomRecord) -> dict[str, int]:
        room_count = len(self._tables.database.rooms)
        exits = zip(COMPASS_COMMANDS, room.exits, strict=True)
        return {command: destination for command, destination in exits if NOWHERE < destination < room_count}

    def _map_item_nouns(self) -> dict[int, int]:
        """Map each item that GET and DROP can name to its noun."""
        database = self._tables.database
        item_nouns = {}
        for item, record in enumerate(database.items):
            word = database.truncate_word(record.word or "")
            if word and word in self._tables.nouns:
                item_nouns[item] = self._tables.nouns[word]
        return item_nouns

    def _map_item_commands(self, verb: int) -> dict[int, str]:
        commands = {item: self.spell_command(verb, noun) for item, noun in self.item_nouns.items()}
        return {item: command for item, command in commands.items() if command}

    def _iterate_line_commands(self, lines: Sequence[Line]) -> Iterator[LineCommand]:
        for line in lines:
            command = self.spell_command(line.verb, line.noun)
            if command:
                index = len(self.list_earlier_lines(line))
                yield LineCommand(command, line, self._tables.commands[line.verb, line.noun][index])

    def _list_room_line_commands(self, room: int) -> list[LineCommand]:
        """Return the `line_commands` that require no other room than `room`."""
        return [entry for entry in self.line_commands if set(entry.line.list_tested_operands("at")) <= {room}]

    def _find_idle_command(self) -> str | None:
        """Return the command for the inventory, or else GO alone. Either takes a turn and changes nothing."""
        for entry in self.line_commands:
            if entry.line.has_result("inventory") and not entry.line.list_effects():
                return entry.command
        return self._verbs.get(GO)


def _rank_wording(entry: LineCommand) -> tuple[bool, int, int]:
    """Return a sort key that follows the vocabulary, with GO and an arbitrary noun last."""
    line = entry.line
    has_arbitrary_noun = line.verb == GO and line.noun == ANY_NOUN
    return has_arbitrary_noun, line.verb, line.noun
