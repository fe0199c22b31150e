"""The verb and routine numbers that the 448 adds."""

WEAR, PULL, REMOVE, ON, OFF, SWEEP = range(32, 38)
VERBS = range(1, SWEEP + 1)

MAGICIAN_RETURNS, MINE_DOOR = 304, 305
