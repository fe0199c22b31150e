"""Decompiles a database to source that compiles to the same game.

ScottKit compiles it too: additions to its language are written as pragmas wherever the game does not depend on them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import starmap

from advent.editions.adams import default_messages, opcodes
from advent.editions.adams.dat_format import quote_text
from advent.editions.adams.database import (
    ANY_NOUN,
    AUTOMATIC,
    DIRECTIONS,
    DROP,
    EVERY_TURN,
    GET,
    LAMP,
    PAIR_RADIX,
    TREASURE_PREFIX,
    Action,
    Database,
    ItemRecord,
    SourceText,
)
from advent.editions.adams.dialect import add_dialect_tag, detect_dialect
from advent.editions.adams.opcodes import Instruction, OperandKind
from advent.editions.adams.scottkit.parser import PRAGMA, SCOTTKIT_ONLY, VERBATIM, is_bare_word
from advent.editions.adams.scottkit.word_table import BUILTIN_NOUNS, BUILTIN_VERBS, HIDDEN_PREFIX, PADDING
from advent.editions.adams.state import DARK_FLAG, LAMP_SPENT_FLAG
from advent.model.travel import CARRIED, NOWHERE

_STOP_WORD = re.compile("i|i?m|am?|an|and|are|at|by|in|is|of|on|re|s|the|to|with|you")
_MAX_NAME_WORDS = 2


def _format_word(word: str) -> str:
    return word if is_bare_word(word) else quote_text(word)


def _format_pragma(text: str) -> str:
    """A string that spans lines cannot be a comment in ScottKit, so it is written as plain source."""
    return text if "\n" in text else PRAGMA + text


def _format_scottkit_action(heading: str, *results: str) -> str:
    return "\n\t".join([f"action {heading}", *results, f"comment {quote_text(SCOTTKIT_ONLY)}"])


def _generate_names(texts: Iterable[str], default_name: str) -> list[str]:
    names: dict[str, None] = {}
    use_counts: dict[str, int] = {}
    for text in texts:
        words = [word for word in re.findall("[a-z]+", text.lower()) if not _STOP_WORD.fullmatch(word)]
        name = "_".join(words[:_MAX_NAME_WORDS]) or default_name
        use_counts[name] = use_counts.get(name, 0 if is_bare_word(name) else 1) + 1
        names[name + (str(use_counts[name]) if use_counts[name] > 1 else "")] = None
    return list(names)


class _WordGroups:
    """The spellings of each word number. A number with no spelling is written as a blank."""

    def __init__(self, database: Database, entries: tuple[SourceText, ...]) -> None:
        self.groups: dict[int, list[str]] = {}
        for spelling, number in database.index_words(entries).items():
            self.groups.setdefault(number, []).append(spelling)
        item_words = {database.truncate_word(item.word) for item in database.items if item.word}
        self.hidden_words = {
            number: word
            for number, group in self.groups.items()
            if (word := database.truncate_word(entries[number].text)) not in group and word in item_words
        }

    def get_main_word(self, number: int) -> str:
        return self.groups.get(number, [PADDING.text])[0]

    def format_groups(self, keyword: str, used_numbers: set[int]) -> Iterator[str]:
        for number, group in self.groups.items():
            if number in self.hidden_words:
                yield _format_pragma(
                    f"{keyword} {quote_text(HIDDEN_PREFIX + self.hidden_words[number])} {_format_word(group[0])}"
                )
            if len(group) > 1 or number not in used_numbers:
                yield f"{keyword} {' '.join(map(_format_word, group))}"

    def format_builtins(self, database: Database, builtin_words: Mapping[int, str]) -> Iterator[str]:
        """Yield a directive for each fixed number that lacks its English word."""
        for number, word in builtin_words.items():
            if database.truncate_word(word) not in self.groups.get(number, ()):
                yield f"builtin {word} {_format_word(self.groups.get(number, [''])[0])}"

    def list_unused(self, used_numbers: Iterable[int]) -> list[str]:
        return [
            _format_word(self.get_main_word(number))
            for number in sorted(self.groups.keys() - used_numbers)
            if self.get_main_word(number).strip()
        ]


class _Decompiler:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.rooms = ["_ROOM0", *_generate_names((room.text for room in database.rooms[1:]), "place")]
        self.items = _generate_names((item.name for item in database.items), "unused")
        self.verbs, self.nouns = _WordGroups(database, database.verbs), _WordGroups(database, database.nouns)
        self.noun_numbers = database.index_words(database.nouns)
        self.flags = self.generate_flag_names()
        self.results = [result for action in database.actions for result in opcodes.decode_results(action)]
        self.conditions = [condition for action in database.actions for condition in opcodes.decode_conditions(action)]

    def generate_flag_names(self) -> dict[int, str]:
        """Each flag is named for the first action that sets it: by its comment, message or command."""
        name_texts: dict[int, str] = {}
        for action in reversed(self.database.actions):
            results = [
                result
                for result in opcodes.decode_results(action)
                if not opcodes.find_invalid_operands(result, self.database)
            ]
            printed_texts = [
                self.database.messages[operands[0]].text
                for operation, operands in results
                if operation is opcodes.PRINT
            ]
            command = f"{self.verbs.get_main_word(action.verb)} {self.nouns.get_main_word(action.noun)}" * (
                action.verb != AUTOMATIC
            )
            name_text = action.comment or "".join(printed_texts[:1]) or command
            name_texts |= {operands[0]: name_text for operation, operands in results if operation.name == "set_flag"}
        name_texts |= {DARK_FLAG: "darkness", LAMP_SPENT_FLAG: "lamp spent"}
        return dict(sorted(zip(name_texts, _generate_names(name_texts.values(), "mark"), strict=True)))

    def get_room_name(self, number: int) -> str:
        return self.rooms[number] if number < len(self.rooms) else f"_ROOM{number}"

    def format_operand(self, kind: OperandKind, number: int) -> str:
        match kind:
            case OperandKind.MESSAGE:
                text = quote_text(self.database.messages[number].text)
                return VERBATIM + text if "\\n" in text or "\\t" in text else text.replace("\n", "\\n")
            case OperandKind.ITEM:
                return self.items[number]
            case OperandKind.ROOM:
                return self.get_room_name(number)
        return str(number)

    def format_instruction(self, instruction: Instruction) -> str:
        return " ".join(
            [
                instruction.operation.name,
                *map(self.format_operand, instruction.operation.operand_kinds, instruction.operands, strict=False),
            ]
        )

    def format_settings(self) -> Iterator[str]:
        database = self.database
        version, ident, checksum = database.trailer
        yield f"ident {ident}\nversion {version}\nunknown2 {checksum}"
        yield f"start {self.get_room_name(database.start)}\ntreasury {self.get_room_name(database.treasury)}"
        yield f"maxload {database.max_load}\nwordlen {database.word_length}\nlighttime {database.light_time}"
        yield from self.verbs.format_builtins(database, BUILTIN_VERBS)
        yield from self.nouns.format_builtins(database, BUILTIN_NOUNS)
        if len(self.items) > LAMP:
            yield f"lightsource {self.items[LAMP]}"
        if database.treasures != sum(item.name.startswith(TREASURE_PREFIX) for item in database.items):
            line = f"treasures {database.treasures}"
            yield line if any(result.operation.name == "score" for result in self.results) else _format_pragma(line)

    def format_room(self, number: int) -> Iterator[str]:
        room = self.database.rooms[number]
        yield f"room {self.rooms[number]} {quote_text(room.text)}"
        yield from (
            f"\texit {direction.lower()} {self.get_room_name(destination)}"
            for direction, destination in zip(DIRECTIONS, room.exits, strict=True)
            if destination
        )

    def is_existence_tested(self, item: int) -> bool:
        """Whether play can distinguish a location of `item` outside the room table from NOWHERE."""
        return any(
            operation.name in ("exists", "!exists") and operands == (item,) for operation, operands in self.conditions
        )

    def format_item(self, number: int, item: ItemRecord) -> Iterator[str]:
        yield f"item {self.items[number]} {quote_text(item.name)}"
        if item.word is not None:
            noun = self.noun_numbers.get(self.database.truncate_word(item.word))
            if (
                noun
                and self.nouns.get_main_word(noun) == self.database.truncate_word(item.word)
                and noun not in self.nouns.hidden_words
            ):
                yield f"\tcalled {_format_word(item.word)}"
            else:
                yield "\t" + _format_pragma(f"getword {_format_word(item.word)}")
        if item.location >= len(self.rooms) and not self.is_existence_tested(number):
            yield f"\tnowhere\n\t{PRAGMA}at {self.get_room_name(item.location)}"
            return
        yield {NOWHERE: "\tnowhere", CARRIED: "\tcarried"}.get(
            item.location
        ) or f"\tat {self.get_room_name(item.location)}"

    def format_action(self, action: Action) -> Iterator[str]:
        """As in play, a condition with an out-of-range operand is false, and such a result is omitted."""
        if action.verb == AUTOMATIC:
            heading = "occur" if action.noun == EVERY_TURN else f"occur {action.noun}%"
        else:
            noun = "" if action.noun == ANY_NOUN else f" {_format_word(self.nouns.get_main_word(action.noun))}"
            heading = f"action {_format_word(self.verbs.get_main_word(action.verb))}{noun}"
        conditions = opcodes.decode_conditions(action)
        formatted_conditions = [
            "at _ROOM999"
            if opcodes.find_invalid_operands(condition, self.database)
            else self.format_instruction(condition)
            for condition in conditions
        ]
        yield heading + (
            f" when {' and '.join(formatted_conditions)}" if formatted_conditions else "" if heading == "occur" else ":"
        )
        yield from (
            f"\t{self.format_instruction(result)}"
            for result in opcodes.decode_results(action)
            if not opcodes.find_invalid_operands(result, self.database)
        )
        if action.comment:
            yield f"\tcomment {quote_text(action.comment)}"

    def is_room_zero_used(self) -> bool:
        """Whether the player can enter room 0, which normally only holds the items that are out of play."""
        is_entered = any(
            operation.name.startswith("swap_") or (operation.name, operands) == ("goto", (NOWHERE,))
            for operation, operands in self.results
        )
        room_zero = self.database.rooms[NOWHERE]
        return (is_entered or self.database.start == NOWHERE) and (bool(room_zero.text) or any(room_zero.exits))

    def format_scottkit_actions(self, used_verbs: set[int], used_nouns: set[int]) -> Iterator[str]:
        """ScottKit omits the words that no action uses, and cannot hide a word. These actions compensate."""
        database, blank = self.database, quote_text(PADDING.text)
        for noun, word in self.nouns.hidden_words.items():
            for name, item in zip(self.items, database.items, strict=True):
                for verb, condition, result in (GET, "here", "get"), (DROP, "carried", "drop"):
                    if item.word and database.truncate_word(item.word) == word:
                        words = self.verbs.get_main_word(verb), self.nouns.get_main_word(noun)
                        command = " ".join(map(_format_word, words))
                        reply = f"print {quote_text(default_messages.OK.strip())}"
                        yield _format_scottkit_action(f"{command} when {condition} {name}", f"{result} {name}", reply)
        if sum(map(len, self.nouns.groups.values())) >= PAIR_RADIX - 1:  # ScottKit would overflow a noun into the verb
            return
        item_nouns = {
            self.noun_numbers.get(database.truncate_word(item.word), 0) for item in database.items if item.word
        }
        for verb_word in self.verbs.list_unused({*used_verbs, *BUILTIN_VERBS}):
            yield _format_scottkit_action(f"{verb_word} {blank}")
        for noun_word in self.nouns.list_unused({*used_nouns, *item_nouns, *BUILTIN_NOUNS}):
            yield _format_scottkit_action(f"{blank} {noun_word}")

    def format_blocks(self) -> Iterator[Iterable[str]]:
        database = self.database
        commands = [action for action in database.actions if action.verb != AUTOMATIC]
        yield self.format_settings()
        yield (f"# flag {number}: {name.replace('_', ' ')}" for number, name in self.flags.items())
        if self.is_room_zero_used():
            yield map(_format_pragma, self.format_room(NOWHERE))
        yield from map(self.format_room, range(1, len(self.rooms)))
        yield from starmap(self.format_item, enumerate(database.items))
        yield from map(self.format_action, database.actions)
        used_verbs, used_nouns = {action.verb for action in commands}, {action.noun for action in commands}
        yield self.verbs.format_groups("verbgroup", used_verbs)
        yield self.nouns.format_groups("noungroup", used_nouns)
        yield self.format_scottkit_actions(used_verbs, used_nouns)


def decompile(database: Database) -> str:
    blocks = _Decompiler(add_dialect_tag(database, detect_dialect(database))).format_blocks()
    return "\n\n".join(filter(None, map("\n".join, blocks))) + "\n"
