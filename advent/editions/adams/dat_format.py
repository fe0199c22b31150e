"""Parses and renders the ScottFree .dat format."""

import re
from collections.abc import Iterator

import attrs

from advent.checksum import remove_checksum
from advent.editions.adams.database import (
    CARRIED_ALIAS,
    CONDITION_RADIX,
    DIRECTIONS,
    OPCODES_PER_LINE,
    PAIR_RADIX,
    SLOTS_PER_LINE,
    Action,
    Database,
    Dialect,
    ItemRecord,
    RoomRecord,
    SourceText,
    align_opcodes,
)
from advent.editions.adams.dialect import find_dialect_tag, has_scottkit_verb_table
from advent.errors import AdventError
from advent.fileio import replace_control_characters, split_lines
from advent.model.travel import CARRIED

_TOKEN = re.compile(r'"([^"]*)"|([^\s"]+|")')
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_SCOTTFREE_ITEM = re.compile(r"([^/]*)/([^/]*)")
_SCOTTKIT_ITEM = re.compile(r"(.*)/([^/]*)/\Z", re.DOTALL)  # the name may contain slashes
_TRAILING_BLANKS = re.compile(r"(?<![ \t])[ \t]+\n")


class _TokenReader:
    def __init__(self, text: str, path: str) -> None:
        self.path, self.line, self._tokens = path, 1, self._scan_tokens(text)

    def _scan_tokens(self, text: str) -> Iterator[re.Match[str]]:
        position = 0
        for token in _TOKEN.finditer(text):
            self.line += text.count("\n", position, token.start())
            position = token.start()
            yield token

    def _read_token(self, description: str) -> re.Match[str]:
        if token := next(self._tokens, None):
            return token
        raise AdventError.from_location(
            self.path, self.line, f"the file ends before {description}; it may be truncated"
        )

    def read_number(self, description: str, minimum: int | None = 0) -> int:
        token = self._read_token(description)[0]
        if not _NUMBER.fullmatch(token) or (minimum is not None and int(token) < minimum):
            raise AdventError.from_location(
                self.path, self.line, f"expected a number for {description}, found {token[:30]!r}"
            )
        return int(token)

    def read_text(self, description: str) -> SourceText:
        token = self._read_token(description)
        if token[1] is None:
            raise AdventError.from_location(
                self.path, self.line, f"expected {description} in quotes, found {token[0][:30]!r}"
            )
        return SourceText(token[1].replace("`", '"'), self.line)

    def read_action(self) -> Action:
        words, line = divmod(self.read_number("an action's words"), PAIR_RADIX), self.line
        slots = [divmod(self.read_number("an action's condition"), CONDITION_RADIX) for _ in range(SLOTS_PER_LINE)]
        opcodes = [
            code
            for _ in range(OPCODES_PER_LINE // 2)
            for code in divmod(self.read_number("an action's results"), PAIR_RADIX)
        ]
        conditions = tuple((code, value) for value, code in slots if code)
        return Action(
            *words, conditions, tuple(value for value, code in slots if not code), tuple(filter(None, opcodes)), line
        )

    def read_room(self) -> RoomRecord:
        exits = tuple(self.read_number("a room's exit") for _ in DIRECTIONS)
        text, line = self.read_text("a room's text")
        return RoomRecord(text, exits, line)

    def read_item(self) -> ItemRecord:
        """The name still includes the word, since interpreters split them differently."""
        text, line = self.read_text("an item's name")
        location = self.read_number("an item's location", CARRIED)
        return ItemRecord(text, None, CARRIED if location == CARRIED_ALIAS else location, line)

    def read_trailer(self) -> tuple[list[str], tuple[int, ...]]:
        """Return the action comments and the three trailing numbers. Both are optional."""
        tokens = list(self._tokens)
        numbers = (int(token[0]) for token in tokens if _NUMBER.fullmatch(token[0]))
        return [token[1].replace("`", '"') for token in tokens if token[1] is not None], (*numbers, 0, 0, 0)[:3]


def sanitize_text(text: str, path: str) -> str:
    split_lines(text, path)
    return _TRAILING_BLANKS.sub("\n", replace_control_characters(text).replace("\N{NO-BREAK SPACE}", " "))


def parse_database(text: str, path: str) -> Database:
    reader = _TokenReader(sanitize_text(text, path), path)
    text_size = reader.read_number("the size", None)
    item_count, action_count, word_count, room_count = (
        reader.read_number("a count in the header", -1) + 1 for _ in range(4)
    )
    max_load, start, treasures = (
        reader.read_number("the load limit", None),
        reader.read_number("the start room"),
        reader.read_number("the treasure count"),
    )
    if start >= room_count:
        raise AdventError.from_location(
            path, reader.line, f"the game starts in room {start}, but the last room is {room_count - 1}"
        )
    word_length, light_time = reader.read_number("the word length", 1), reader.read_number("the light time", None)
    message_count, treasury = reader.read_number("the message count", -1) + 1, reader.read_number("the treasure room")
    actions = [reader.read_action() for _ in range(action_count)]
    vocabulary = [reader.read_text("a word") for _ in range(2 * word_count)]
    rooms = tuple(reader.read_room() for _ in range(room_count))
    messages = tuple(reader.read_text("a message") for _ in range(message_count))
    items = tuple(reader.read_item() for _ in range(item_count))
    comments, trailer = reader.read_trailer()
    comments = [remove_checksum(comment) for comment in comments]
    database = Database(
        max_load=max_load,
        start=start,
        treasures=treasures,
        word_length=word_length,
        light_time=light_time,
        treasury=treasury,
        actions=tuple(
            action._replace(comment=comment)
            for action, comment in zip(actions, comments + [""] * action_count, strict=False)
        ),
        verbs=tuple(vocabulary[::2]),
        nouns=tuple(vocabulary[1::2]),
        rooms=rooms,
        messages=messages,
        items=items,
        trailer=trailer,
    )
    database = attrs.evolve(database, has_exact_size=text_size == database.compute_text_size())
    tag = find_dialect_tag(comments)
    is_scottkit = tag is Dialect.SCOTTKIT if tag else has_scottkit_verb_table(database)
    pattern = _SCOTTKIT_ITEM if is_scottkit else _SCOTTFREE_ITEM
    return attrs.evolve(database, items=tuple(_split_item_word(item, pattern) for item in items))


def _split_item_word(item: ItemRecord, pattern: re.Pattern[str]) -> ItemRecord:
    match = pattern.match(item.name)
    return item._replace(name=match[1], word=match[2]) if match else item


def render_database(database: Database) -> str:
    header = [
        database.compute_text_size(),
        *(len(table) - 1 for table in (database.items, database.actions, database.verbs, database.rooms)),
        *(database.max_load, database.start, database.treasures, database.word_length, database.light_time),
        *(len(database.messages) - 1, database.treasury),
    ]
    lines = [
        *header,
        *(number for action in database.actions for number in _encode_action(action)),
        *(quote_text(word.text) for pair in zip(database.verbs, database.nouns, strict=True) for word in pair),
        *(field for room in database.rooms for field in (*room.exits, quote_text(room.text))),
        *(quote_text(message.text) for message in database.messages),
        *(f"{quote_text(item.stored_text)} {item.location}" for item in database.items),
        *(quote_text(action.comment) for action in database.actions),
        *database.trailer,
    ]
    return "".join(f"{line}\n" for line in lines)


def quote_text(text: str) -> str:
    return '"' + text.replace('"', "`") + '"'


def _encode_action(action: Action) -> list[int]:
    slots = [
        *(value * CONDITION_RADIX + code for code, value in action.conditions),
        *(value * CONDITION_RADIX for value in action.parameters),
    ]
    first, second, third, fourth = (*align_opcodes(action.opcodes), *[0] * OPCODES_PER_LINE)[:OPCODES_PER_LINE]
    return [
        action.verb * PAIR_RADIX + action.noun,
        *(*slots, *[0] * SLOTS_PER_LINE)[:SLOTS_PER_LINE],
        first * PAIR_RADIX + second,
        third * PAIR_RADIX + fourth,
    ]
