"""The rooms that a program knows by number. A landmark that it lacks is NOWHERE, or empty."""

import attrs

from advent.model.travel import NOWHERE


@attrs.frozen(repr=False)
class Landmarks:
    start: int = 1
    building: int = NOWHERE  # treasures score here, and the player is reincarnated here
    last_outside: int = NOWHERE  # rooms up to this one are out of doors
    first_deep: int = NOWHERE  # dwarves roam from this room on
    above_grate: tuple[int, ...] = ()  # where GRATE means DEPRESSION
    below_grate: tuple[int, ...] = ()  # where GRATE means ENTRANCE
    hollow_voice: int = NOWHERE
    dwarves: tuple[int, ...] = ()
    spare_dwarf: int = NOWHERE  # for a dwarf who starts in the room of the first encounter
    chest: int = NOWHERE
    pirate_message: int = NOWHERE
    tight_passage: tuple[int, int] = (NOWHERE, NOWHERE)
    pearl: int = NOWHERE
    magazine: int = NOWHERE
    repository: tuple[int, int] = (NOWHERE, NOWHERE)  # the end with the dwarves, then the end with the grate
    # The 430-point game only.
    forest: tuple[int, ...] = ()
    also_outside: tuple[int, ...] = ()
    also_shallow: tuple[int, ...] = ()
    dwarf_refuge: int = NOWHERE  # where dwarves flee from the ogre
    # The 448-point game only.
    horde: int = NOWHERE  # where the horde rushes when the mine's door is opened

    def get_rooms(self, name: str) -> tuple[int, ...]:
        """Return the rooms of the landmark whose key in the TOML file is `name`."""
        value: int | tuple[int, ...] = getattr(self, name)
        return value if isinstance(value, tuple) else (value,)
