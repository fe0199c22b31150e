"""Parses ScottKit source into a syntax tree with unresolved names. Line breaks are insignificant."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

import attrs

from advent.editions.adams.dat_format import sanitize_text
from advent.editions.adams.database import DIRECTIONS, EVERY_TURN
from advent.editions.adams.opcodes import CONDITIONS_BY_NAME, OPCODES_BY_NAME, Operation
from advent.errors import AdventError
from advent.model.travel import CARRIED, NOWHERE

SETTINGS = (
    *("ident", "version", "unknown1", "unknown2", "start", "treasury"),
    *("maxload", "wordlen", "lighttime", "lightsource", "treasures", "fallback"),
)
DIRECTIVES = (*SETTINGS, "room", "item", "action", "occur", "verbgroup", "noungroup", "flagname", "builtin")
_DIRECTIONS = [*map(str.lower, DIRECTIONS)]
_BUILTIN_WORDS = ["go", "get", "drop", *_DIRECTIONS]
# ScottKit sources may use these as names.
_EXTENSION_KEYWORDS = {"treasures", "fallback", "flagname", "getword", "builtin"}
KEYWORDS = {*DIRECTIVES, *_DIRECTIONS, "exit", "called", "at", "nowhere", "carried", "when", "and", "comment", ":"}
KEYWORDS -= _EXTENSION_KEYWORDS

# ScottKit reads a line with this prefix as a comment. Here only the prefix is skipped.
PRAGMA = "#advent: "
# In an action's comment, marks a line that only compensates for a limit of ScottKit.
SCOTTKIT_ONLY = "[scottkit only]"
VERBATIM = "\\"  # before a quoted message, disables its escapes

_TOKEN = re.compile(rf'{PRAGMA}|#[^\n]*|\\?"([^"]*)"|\d+%|[\w!-]+|\S')
_BARE_WORD = re.compile(r"[\w!-]+")


class Token(NamedTuple):
    text: str
    line: int
    is_quoted: bool = False
    is_verbatim: bool = False


class Statement(NamedTuple):
    operation: Operation
    arguments: tuple[Token, ...]


@attrs.define
class RoomSource:
    name: Token
    text: str
    exits: dict[int, Token] = attrs.Factory(dict)


@attrs.define
class ItemSource:
    name: Token
    text: Token
    location: Token | int
    called: Token | None = None
    is_exact_word: bool = False


@attrs.define
class ActionSource:
    line: int
    verb: Token | None
    noun: Token | None
    chance: int = EVERY_TURN
    conditions: list[Statement] = attrs.Factory(list)
    results: list[Statement] = attrs.Factory(list)
    comment: str = ""


@attrs.define
class Source:
    path: str
    settings: dict[str, Token] = attrs.Factory(dict)
    flags: list[tuple[Token, Token]] = attrs.Factory(list)
    builtin_words: dict[str, str] = attrs.Factory(dict)
    rooms: list[RoomSource] = attrs.Factory(list)
    items: list[ItemSource] = attrs.Factory(list)
    actions: list[ActionSource] = attrs.Factory(list)
    verb_groups: list[list[Token]] = attrs.Factory(list)
    noun_groups: list[list[Token]] = attrs.Factory(list)

    def make_error(self, line: int, error_message: str) -> AdventError:
        return AdventError.from_location(self.path, line, error_message)


def format_suggestion(word: str, candidates: Iterable[str]) -> str:
    matches = get_close_matches(word[:40], list(candidates), 1)
    return f"; did you mean {matches[0]}?" if matches else ""


def is_bare_word(word: str) -> bool:
    """Whether `word` can be written without quotes."""
    return word.isascii() and _BARE_WORD.fullmatch(word) is not None and word not in KEYWORDS | _EXTENSION_KEYWORDS


class _Parser:
    def __init__(self, text: str, path: str) -> None:
        self.source = Source(path)
        self.end_token = Token("", text.rstrip().count("\n") + 1)
        self._tokens = self._scan_tokens(text)
        self.lookahead = next(self._tokens, self.end_token)

    def _scan_tokens(self, text: str) -> Iterator[Token]:
        line, position = 1, 0
        for token_match in _TOKEN.finditer(text):
            line += text.count("\n", position, token_match.start())
            position = token_match.start()
            if token_match[0] == '"':
                raise self.source.make_error(line, "this quote is never closed; an earlier one may be missing")
            if token_match[1] is not None:
                yield Token(
                    token_match[1].replace("`", '"'), line, is_quoted=True, is_verbatim=token_match[0][0] == VERBATIM
                )
            elif not token_match[0].startswith("#"):
                yield Token(token_match[0], line)

    def read_token(self) -> Token:
        token, self.lookahead = self.lookahead, next(self._tokens, self.end_token)
        return token

    def accept_keyword(self, *keywords: str) -> Token | None:
        return self.read_token() if not self.lookahead.is_quoted and self.lookahead.text in keywords else None

    def make_syntax_error(self, description: str, choices: Iterable[str] = ()) -> AdventError:
        found = "the end of the file" if self.lookahead is self.end_token else repr(self.lookahead.text[:30])
        return self.source.make_error(
            self.lookahead.line,
            f"expected {description}, found {found}{format_suggestion(self.lookahead.text, choices)}",
        )

    def is_at_symbol(self) -> bool:
        return self.lookahead.is_quoted or (
            _BARE_WORD.fullmatch(self.lookahead.text) is not None and self.lookahead.text not in KEYWORDS
        )

    def is_at_list_element(self) -> bool:
        return self.is_at_symbol() and (self.lookahead.is_quoted or self.lookahead.text not in DIRECTIVES)

    def parse_symbol(self, description: str) -> Token:
        if not self.is_at_symbol():
            raise self.make_syntax_error(
                description + " (a keyword needs quotes here)" * (self.lookahead.text in KEYWORDS)
            )
        return self.read_token()

    def parse_statement(self, operations: Mapping[str, Operation], description: str) -> Statement:
        if not (operation := operations.get(self.lookahead.text)):
            raise self.make_syntax_error(description, [*operations, *DIRECTIVES])
        self.read_token()
        return Statement(
            operation, tuple(self.parse_symbol(f"{operation.name}'s {kind}") for kind in operation.operand_kinds)
        )

    def parse_directive(self) -> None:
        source = self.source
        if not (keyword := self.accept_keyword(*DIRECTIVES)):
            raise self.make_syntax_error("room, item, action, occur or a setting", DIRECTIVES)
        match keyword.text:
            case "room":
                source.rooms.append(self.parse_room())
            case "item":
                source.items.append(self.parse_item())
            case "action":
                source.actions.append(self.parse_command(keyword.line))
            case "occur":
                source.actions.append(self.parse_occurrence(keyword.line))
            case "flagname":
                source.flags.append((self.parse_symbol("a name for the flag"), self.parse_symbol("the flag's number")))
            case "builtin":
                if not (word := self.accept_keyword(*_BUILTIN_WORDS)):
                    raise self.make_syntax_error("go, get, drop or a direction", _BUILTIN_WORDS)
                source.builtin_words[word.text] = self.parse_symbol(f"the word that replaces {word.text}").text
            case "verbgroup" | "noungroup":
                words = [self.parse_symbol("a word")]
                while self.is_at_list_element():
                    words.append(self.read_token())
                (source.verb_groups if keyword.text == "verbgroup" else source.noun_groups).append(words)
            case setting:
                source.settings[setting] = self.parse_symbol(f"a value for {setting}")

    def parse_room(self) -> RoomSource:
        room = RoomSource(self.parse_symbol("the room's name"), self.parse_symbol("the room's description").text)
        while self.accept_keyword("exit"):
            if not (direction := self.accept_keyword(*_DIRECTIONS)):
                raise self.make_syntax_error("north, south, east, west, up or down", _DIRECTIONS)
            room.exits[_DIRECTIONS.index(direction.text)] = self.parse_symbol("the room that the exit leads to")
        return room

    def parse_item(self) -> ItemSource:
        location = self.source.rooms[-1].name if self.source.rooms else NOWHERE
        item = ItemSource(self.parse_symbol("the item's name"), self.parse_symbol("the item's description"), location)
        while keyword := self.accept_keyword("called", "getword", "at", "nowhere", "carried"):
            if keyword.text in ("called", "getword"):
                item.called, item.is_exact_word = self.parse_symbol("the item's word"), keyword.text == "getword"
            else:
                item.location = (
                    {"nowhere": NOWHERE, "carried": CARRIED}[keyword.text]
                    if keyword.text != "at"
                    else self.parse_symbol("a room")
                )
        return item

    def parse_command(self, line: int) -> ActionSource:
        verb = self.parse_symbol("a verb")
        noun = (
            None
            if self.lookahead.text in ("when", ":") and not self.lookahead.is_quoted
            else self.parse_symbol("a noun, or : after a lone verb")
        )
        return self.parse_body(ActionSource(line, verb, noun))

    def parse_occurrence(self, line: int) -> ActionSource:
        has_percentage = not self.lookahead.is_quoted and re.fullmatch(r"[0-9]{1,3}%", self.lookahead.text)
        return self.parse_body(
            ActionSource(line, None, None, int(self.read_token().text[:-1]) if has_percentage else EVERY_TURN)
        )

    def parse_body(self, action: ActionSource) -> ActionSource:
        self.accept_keyword(":")
        while self.accept_keyword("when", "and"):
            action.conditions.append(self.parse_statement(CONDITIONS_BY_NAME, "a condition"))
        while self.is_at_list_element():
            action.results.append(self.parse_statement(OPCODES_BY_NAME, "a result"))
        if self.accept_keyword("comment"):
            action.comment = self.parse_symbol("the comment").text
        return action


def parse_source(text: str, path: str) -> Source:
    parser = _Parser(sanitize_text(text, path), path)
    while parser.lookahead is not parser.end_token:
        parser.parse_directive()
    source = parser.source
    source.actions = [action for action in source.actions if action.comment != SCOTTKIT_ONLY]
    return source
