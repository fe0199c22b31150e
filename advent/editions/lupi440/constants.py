"""The numbers of the verbs, routines and rooms that the 440 adds."""

HOOT, BLOW, FLY, RIDE, SLEEP, REST, SCREAM = range(32, 39)
VERBS = range(1, SCREAM + 1)

SLIT_ROUTINE, GIANT_ROUTINE = 304, 305

DWARF_START_ROOMS = 19, 27, 113, 44, 64
GIANT_ROOM, DUNGEON, PANTRY, UNDER_FLAGSTONE = 143, 145, 173, 165
CELLAR, CELLAR_WINDOW, MIST, WELL_EXIT = 154, 198, 195, 167
CELLAR_EXITS = (41, 42, 43), (69, 70, 71)
# The player never enters these two. Dwarves are reborn in the first, and fetch lost items from it.
DWARF_HOME, LOOT_ROOM = 163, 188

SLIT_ENDS = 174, 176
SEWER_ROOMS = range(176, 188)
FLOODED_SHORE, DRY_SHORE, OUTFALL, RAT_ROOM = 178, 179, 180, 182
TIDAL_ROOMS, UPPER_ROOMS = range(OUTFALL, RAT_ROOM + 1), range(183, 187)
