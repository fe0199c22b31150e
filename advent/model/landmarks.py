"""The rooms that Woods's code knows by number. The defaults are his."""

import attrs


@attrs.frozen(repr=False)
class Landmarks:
    start: int = 1
    building: int = 3  # treasures score here, and the player is reincarnated here
    last_outside: int = 8  # rooms up to this one are out of doors
    first_deep: int = 15  # dwarves roam from this room on
    above_grate: tuple[int, ...] = (1, 4, 7)  # where GRATE means DEPRESSION
    below_grate: tuple[int, ...] = (10, 11, 12, 13, 14)  # where GRATE means ENTRANCE
    hollow_voice: int = 33
    dwarves: tuple[int, ...] = (19, 27, 33, 44, 64)
    spare_dwarf: int = 18  # for a dwarf who starts in the room of the first encounter
    chest: int = 114
    pirate_message: int = 140
    tight_passage: tuple[int, int] = (99, 100)
    pearl: int = 105
    magazine: int = 108
    repository: tuple[int, int] = (115, 116)  # the end with the dwarves, then the end with the grate
    # The 430-point game only.
    forest: tuple[int, ...] = tuple(range(145, 167))
    also_outside: tuple[int, ...] = (180, 182)
    also_shallow: tuple[int, ...] = (179,)
    dwarf_refuge: int = 61  # where dwarves flee from the ogre
    # The 448-point game only.
    horde: int = 16  # where the horde rushes when the mine's door is opened

    def get_rooms(self, name: str) -> tuple[int, ...]:
        """Return the rooms of the landmark whose key in the TOML file is `name`."""
        value: int | tuple[int, ...] = getattr(self, name)
        return value if isinstance(value, tuple) else (value,)
