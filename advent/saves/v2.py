"""The schema of version 2. Its names are the keys of the JSON, and never change."""

from typing import Annotated, Any, Final, Literal

import attrs
import msgspec

from advent.engine.rules import MAX_COMMAND_LENGTH

FORMAT: Final = "advent-save"
VERSION: Final = 2

HexadecimalMask = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]+\Z")]
Int64 = Annotated[int, msgspec.Meta(ge=-(1 << 63), le=(1 << 63) - 1)]
Command = Annotated[str, msgspec.Meta(max_length=MAX_COMMAND_LENGTH)]
type Move = tuple[int, Command, int, bool, bool]  # source, command, destination, and whether darkness hid each room


@attrs.frozen(kw_only=True)
class Fingerprint:
    """Enough about the cave to recognize an edited version of it, and its renumbered rooms and items."""

    # In alphabetical order, which is the canonical one.
    configuration: str  # the digest of the TOML file's settings; empty if it has none
    items: str  # for each, its number and three checksums, joined by colons; separated by blanks
    parts: dict[str, int]  # a checksum for each part of the data file
    paths: str = ""  # for each room whose text is not unique, its number and a checksum of a way to it
    rooms: str  # as for items


@attrs.define(kw_only=True)
class Save:
    format: Literal["advent-save"]
    version: Literal[2]
    game: str  # the name of the data file, for display
    edition: str
    digest: str  # of the data file
    fingerprint: Fingerprint | None  # None in a save that was migrated from version 1
    origin: dict[str, str] = attrs.Factory(dict)  # belongs to the front end

    seed: int
    rng: int
    output: str
    request: Literal["", "save", "restore"]
    turns: Int64
    over: bool
    room: int

    visited: list[int]  # besides the destinations of `moves`
    described: HexadecimalMask  # bit n is set if the description of room n has been printed
    moves: list[Move]

    # By the key of a field's declaration. What is absent is as in a new game.
    items: dict[str, dict[int, Any]]
    rooms: dict[str, dict[int, Any]]
    variables: dict[str, Any]

    def list_visited_rooms(self) -> list[int]:
        return sorted({*self.visited, *(destination for _, _, destination, _, _ in self.moves)})
