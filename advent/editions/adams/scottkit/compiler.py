"""Compiles ScottKit source to a database, resolving names to numbers."""

import re
from collections.abc import Iterable, Iterator, Mapping

from advent.editions.adams import default_messages
from advent.editions.adams.database import (
    AUTOMATIC,
    DIRECTIONS,
    DROP,
    GET,
    LAMP,
    OPCODES_PER_LINE,
    PAIR_RADIX,
    TREASURE_PREFIX,
    Database,
    Dialect,
    ItemRecord,
    RoomRecord,
    SourceText,
)
from advent.editions.adams.dialect import add_dialect_tag, detect_dialect, find_dialect_tag
from advent.editions.adams.opcodes import (
    CONDITIONS_BY_NAME,
    HIGH_MESSAGE_OFFSET,
    OPCODES_BY_NAME,
    OPERAND_LIMITS,
    PRINT,
    Instruction,
    OperandKind,
)
from advent.editions.adams.scottkit import parser
from advent.editions.adams.scottkit.action_splitter import ActionSplitter, UnsplitAction
from advent.editions.adams.scottkit.parser import ActionSource, ItemSource, RoomSource, Source, Statement, Token
from advent.editions.adams.scottkit.word_table import BUILTIN_NOUNS, BUILTIN_VERBS, PADDING, WordTable
from advent.editions.adams.state import DARK_FLAG, FLAG_COUNT, LAMP_SPENT_FLAG
from advent.model.travel import NOWHERE

MAX_PAIRED_MESSAGE = PAIR_RADIX - 1 - HIGH_MESSAGE_OFFSET  # the highest whose opcode fits the second half of a pair
MAX_ROOM_COUNT = 254  # 255 means carried
MAX_OPERAND_VALUE = 49_999_999  # times 20, it must fit the nine digits that the .dat parser accepts

_NUMBERED_ROOM = re.compile(r"_ROOM([0-9]{1,7})")
_ROOM_ZERO_NAME = "_ROOM0"
_UNNAMED = Token("", 1)  # compared by identity, since "" is a valid name


class _Compiler:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.room_zero = next(
            (room for room in source.rooms if room.name.text == _ROOM_ZERO_NAME),
            RoomSource(Token(_ROOM_ZERO_NAME, 1), ""),
        )
        self.rooms = [self.room_zero, *(room for room in source.rooms if room is not self.room_zero)]
        if not 1 < len(self.rooms) <= MAX_ROOM_COUNT + 1:
            raise source.make_error(self.rooms[-1].name.line, f"a game needs from 1 to {MAX_ROOM_COUNT} rooms")
        self.room_numbers = self.index_names("room", (room.name for room in self.rooms))
        self.items = self.position_lamp(source.items)
        self.item_numbers = self.index_names("item", (item.name for item in self.items))
        self.messages = [SourceText("", 1)]
        self.message_numbers: dict[str, int] = {}
        self.reserve_low_messages()

        self.flags = {name.text: self.parse_number(number, FLAG_COUNT - 1) for name, number in source.flags}
        statements = [statement for action in source.actions for statement in action.conditions + action.results]
        flags = [arguments[0] for operation, arguments in statements if operation.operand_kinds == (OperandKind.FLAG,)]
        used_flags = {
            0,
            DARK_FLAG,
            LAMP_SPENT_FLAG,
            *self.flags.values(),
            *(self.parse_number(flag, FLAG_COUNT - 1) for flag in flags if flag.text.isdecimal()),
        }
        self.spare_flags = sorted(set(range(FLAG_COUNT)) - used_flags)

        self.word_length = self.get_setting("wordlen", 3, minimum=1)
        verbs, nouns = (
            {number: source.builtin_words.get(word, word) for number, word in words.items()}
            for words in (BUILTIN_VERBS, BUILTIN_NOUNS)
        )
        self.verbs = WordTable(source, self.word_length, "AUT", source.verb_groups, verbs)
        self.nouns = WordTable(source, self.word_length, "ANY", source.noun_groups, nouns)

    def index_names(self, kind: str, names: Iterable[Token]) -> dict[str, int]:
        numbers: dict[str, int] = {}
        for number, name in enumerate(names):
            if name is not _UNNAMED and numbers.setdefault(name.text, number) != number:
                raise self.source.make_error(name.line, f"there is already a {kind} called {name.text}")
        return numbers

    def resolve_name(self, kind: str, numbers: Mapping[str, int], name: Token) -> int:
        if name.text not in numbers:
            raise self.source.make_error(
                name.line, f"there is no {kind} called {name.text}{parser.format_suggestion(name.text, numbers)}"
            )
        return numbers[name.text]

    def resolve_room(self, name: Token) -> int:
        number_match = name.text not in self.room_numbers and _NUMBERED_ROOM.fullmatch(name.text)
        return int(number_match[1]) if number_match else self.resolve_name("room", self.room_numbers, name)

    def parse_number(self, token: Token, maximum: int, minimum: int = 0) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", token.text) or not minimum <= int(token.text) <= maximum:
            raise self.source.make_error(
                token.line, f"expected a number from {minimum} to {maximum}, found {token.text[:30]!r}"
            )
        return int(token.text)

    def get_setting(self, name: str, default: int, minimum: int = -1) -> int:
        token = self.source.settings.get(name)
        return self.parse_number(token, 999_999_999, minimum) if token else default

    def position_lamp(self, items: list[ItemSource]) -> list[ItemSource]:
        """ItemRecord 9 is the light: the lightsource if there is one, otherwise the tenth item."""
        blank = ItemSource(_UNNAMED, _UNNAMED, NOWHERE)
        items = [*items, *[blank] * (LAMP + 1 - len(items))]
        if not (light_name := self.source.settings.get("lightsource")):
            return items
        index = self.resolve_name("item", self.index_names("item", (item.name for item in items)), light_name)
        items[index], items[LAMP] = items[LAMP], items[index]
        return items

    def allocate_flag(self, line: int) -> int:
        if not self.spare_flags:
            raise self.source.make_error(line, f"this action needs another flag, and all {FLAG_COUNT} are in use")
        return self.spare_flags.pop()

    def reserve_low_messages(self) -> None:
        """Above MAX_PAIRED_MESSAGE messages, number first those whose lines have no spare opcode for alignment."""
        actions = self.source.actions
        texts = {
            arguments[0].text for action in actions for operation, arguments in action.results if operation is PRINT
        }
        if len(texts) <= MAX_PAIRED_MESSAGE:
            return
        for result_count in OPCODES_PER_LINE, OPCODES_PER_LINE - 1:
            for action in actions:
                for operation, arguments in action.results[1::2] if len(action.results) == result_count else ():
                    if operation is PRINT:
                        self.intern_message(arguments[0])

    def intern_message(self, token: Token) -> int:
        text = token.text if token.is_verbatim else token.text.replace("\\n", "\n").replace("\\t", "\t")
        if text not in self.message_numbers:
            self.message_numbers[text] = len(self.messages)
            self.messages.append(SourceText(text, token.line))
        return self.message_numbers[text]

    def resolve_flag(self, token: Token) -> int:
        if token.text.isdecimal():
            return self.parse_number(token, FLAG_COUNT - 1)
        return self.resolve_name("flag", self.flags, token)

    def resolve_operand(self, kind: OperandKind, token: Token) -> int:
        match kind:
            case OperandKind.ITEM:
                return self.resolve_name("item", self.item_numbers, token)
            case OperandKind.ROOM:
                return self.resolve_room(token)
            case OperandKind.MESSAGE:
                return self.intern_message(token)
            case OperandKind.FLAG:
                return self.resolve_flag(token)
        return self.parse_number(token, OPERAND_LIMITS.get(kind, MAX_OPERAND_VALUE + 1) - 1)

    def compile_statements(self, statements: list[Statement]) -> list[Instruction]:
        return [
            Instruction(operation, tuple(map(self.resolve_operand, operation.operand_kinds, arguments, strict=False)))
            for operation, arguments in statements
        ]

    def compile_action(self, action: ActionSource) -> UnsplitAction:
        verb = self.verbs.assign_number(action.verb) if action.verb else AUTOMATIC
        noun = self.nouns.assign_number(action.noun) if action.noun else 0 if action.verb else action.chance
        if noun >= PAIR_RADIX:
            error_message = (
                f"actions can use only the first {PAIR_RADIX - 1} nouns, synonyms included"
                if verb
                else "a chance is at most 100%"
            )
            raise self.source.make_error(action.line, error_message)
        return UnsplitAction(
            verb,
            noun,
            self.compile_statements(action.conditions),
            self.compile_statements(action.results),
            action.line,
            action.comment,
        )

    def build_fallback_actions(self, unsplit_actions: list[UnsplitAction]) -> Iterator[UnsplitAction]:
        """Yield a plain GET or DROP line for each item that has its own, so that those do not act as guards."""
        commands = {(unsplit_action.verb, unsplit_action.noun) for unsplit_action in unsplit_actions}
        for number, item in enumerate(self.items):
            for verb, condition_name, result_name in (GET, "here", "get"), (DROP, "carried", "drop"):
                if (
                    item.called
                    and not item.is_exact_word
                    and (verb, noun := self.nouns.assign_number(item.called)) in commands
                ):
                    confirmation = Instruction(
                        PRINT, (self.intern_message(Token(default_messages.OK.strip(), item.name.line)),)
                    )
                    results = [Instruction(OPCODES_BY_NAME[result_name], (number,)), confirmation]
                    yield UnsplitAction(
                        verb,
                        noun,
                        [Instruction(CONDITIONS_BY_NAME[condition_name], (number,))],
                        results,
                        item.name.line,
                    )

    def compile_item(self, item: ItemSource, dialect: Dialect) -> ItemRecord:
        if "/" in item.text.text and dialect is not Dialect.SCOTTKIT:
            raise self.source.make_error(item.text.line, f"the {dialect} dialect cuts an item's description at a slash")
        word = item.called and (item.called.text if item.is_exact_word else self.nouns.get_main_word(item.called))
        return ItemRecord(
            item.text.text,
            word,
            self.resolve_room(item.location) if isinstance(item.location, Token) else item.location,
            item.name.line,
        )

    def compile_room(self, room: RoomSource) -> RoomRecord:
        exits = tuple(
            self.resolve_room(room.exits[direction]) if direction in room.exits else NOWHERE
            for direction in range(len(DIRECTIONS))
        )
        return RoomRecord(room.text, exits, room.name.line)

    def build_database(self) -> Database:
        settings = self.source.settings
        unsplit_actions = [*map(self.compile_action, self.source.actions)] or [UnsplitAction(AUTOMATIC, 0, [], [], 1)]
        declared_dialect = find_dialect_tag(action.comment for action in self.source.actions)
        dialect = declared_dialect or self.infer_dialect(unsplit_actions)
        items = tuple(self.compile_item(item, dialect) for item in self.items)
        if dialect is Dialect.ADAMS and self.get_setting("fallback", 0 if declared_dialect else 1):
            unsplit_actions += list(self.build_fallback_actions(unsplit_actions))
        verbs, nouns = self.verbs.build_entries(), self.nouns.build_entries()
        start = self.resolve_name("room", self.room_numbers, settings["start"]) if "start" in settings else 1
        treasury = self.resolve_room(settings["treasury"]) if "treasury" in settings else 1
        database = Database(
            max_load=self.get_setting("maxload", -1),
            start=start,
            treasures=self.get_setting(
                "treasures", sum(item.name.startswith(TREASURE_PREFIX) for item in items), minimum=0
            ),
            word_length=self.word_length,
            light_time=self.get_setting("lighttime", -1),
            treasury=treasury,
            actions=tuple(
                ActionSplitter(self.allocate_flag).build_table(unsplit_actions, keep_order=dialect is Dialect.SCOTTKIT)
            ),
            verbs=(*verbs, *[PADDING] * (len(nouns) - len(verbs))),
            nouns=(*nouns, *[PADDING] * (len(verbs) - len(nouns))),
            rooms=tuple(map(self.compile_room, self.rooms)),
            messages=tuple(self.messages),
            items=items,
            trailer=tuple(self.get_setting(name, 0, -999_999_999) for name in ("version", "ident", "unknown2")),
        )
        return database if detect_dialect(database) is dialect else add_dialect_tag(database, dialect)

    def infer_dialect(self, unsplit_actions: list[UnsplitAction]) -> Dialect:
        """A source that depends on a rule that only ScottKit has was tested there."""
        has_implicit_light = "lightsource" not in self.source.settings and len(self.source.items) > LAMP
        depends_on_scottkit = (
            (has_implicit_light and self.get_setting("lighttime", -1) >= 0)
            or any(unsplit_action.encode_line().is_compass_move for unsplit_action in unsplit_actions)
            or any("/" in item.text.text for item in self.items)
        )
        return Dialect.SCOTTKIT if depends_on_scottkit and self.get_setting("fallback", 1) else Dialect.ADAMS


def compile_source(text: str, path: str) -> Database:
    return _Compiler(parser.parse_source(text, path)).build_database()
