"""What a picture shows, independent of any cave: named rooms and labeled edges."""

from enum import StrEnum

import attrs

from advent.analysis.directions import DIRECTIONS


class Light(StrEnum):
    LIT = "lit"
    DARK = "dark"
    UNKNOWN = "light-unknown"


@attrs.frozen
class MapRoom:
    number: int
    name: str
    label: str = ""  # such as B11; references use `name` if it is empty
    light: Light = Light.LIT
    treasures: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    is_start: bool = False
    is_current: bool = False


@attrs.frozen
class MapEdge:
    """The moves from one room to another that are equally certain."""

    source: int
    destination: int
    labels: tuple[str, ...]  # directions, abbreviated as in DIRECTIONS, or other words
    is_conditional: bool = False
    is_random: bool = False
    is_unknown_routine: bool = False  # `destination` is the routine's number
    opening: str = ""  # what opens a conditional edge

    @property
    def has_direction(self) -> bool:
        return self.labels[0] in DIRECTIONS

    @property
    def room_pair(self) -> tuple[int, int]:
        return min(self.source, self.destination), max(self.source, self.destination)

    @property
    def restriction(self) -> tuple[bool, bool]:
        return self.is_conditional, self.is_random

    @property
    def text(self) -> str:
        return "/".join(self.labels)
