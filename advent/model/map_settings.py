"""The `[map]` table of a cave's TOML file. It affects reports and pictures, never play."""

import attrs


@attrs.frozen(repr=False)
class MapSettings:
    title: str = ""
    names: frozendict[int, str] = frozendict()  # by room
    regions: frozendict[str, tuple[int, ...]] = frozendict()  # rooms by title; no room is in two regions
    positions: frozendict[int, tuple[int, int]] = frozendict()  # by room: column (eastward) and row (southward)
