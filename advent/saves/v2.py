"""The schema of version 2. Its names are the keys of the JSON, and never change.

The fields of each class are in alphabetical order, which is the order of the canonical encoding.
"""

from typing import Annotated, Any, Final, Literal

import msgspec

from advent.engine.rules import MAX_COMMAND_LENGTH

FORMAT: Final = "advent-save"
VERSION: Final = 2

HexadecimalMask = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]+\Z")]
Int64 = Annotated[int, msgspec.Meta(ge=-(1 << 63), le=(1 << 63) - 1)]
Command = Annotated[str, msgspec.Meta(max_length=MAX_COMMAND_LENGTH)]
type Move = tuple[int, Command, int, bool, bool]  # source, command, destination, and whether darkness hid each room


class Fingerprint(msgspec.Struct, frozen=True, kw_only=True):
    """Enough about the cave to recognize an edited version of it, and its renumbered rooms and items."""

    configuration: str  # the digest of the TOML file's settings; empty if it has none
    items: str  # for each, its number and three checksums, joined by colons; separated by blanks
    parts: dict[str, int]  # a checksum for each part of the data file
    paths: str = ""  # for each room whose text is not unique, its number and a checksum of a way to it
    rooms: str  # as for items


class Save(msgspec.Struct, kw_only=True, omit_defaults=True):
    """`items`, `rooms` and `variables` are by the key of a field's declaration. What is absent is as in a new game."""

    described: HexadecimalMask  # bit n is set if the description of room n has been printed
    digest: str  # of the data file
    edition: str
    fingerprint: Fingerprint | None  # None in a save that was migrated from version 1
    format: Literal["advent-save"]
    game: str  # the name of the data file, for display
    items: dict[str, dict[int, Any]]
    moves: list[Move]
    origin: dict[str, str] = {}  # belongs to the front end
    output: str
    over: bool
    request: Literal["", "save", "restore"]
    rng: int
    room: int
    rooms: dict[str, dict[int, Any]]
    seed: int
    turns: Int64
    variables: dict[str, Any]
    version: Literal[2]
    visited: list[int]  # besides the destinations of `moves`

    def list_visited_rooms(self) -> list[int]:
        return sorted({*self.visited, *(destination for _, _, destination, _, _ in self.moves)})
