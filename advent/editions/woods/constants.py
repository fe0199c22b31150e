"""Woods's numbers for verbs, motions and travel routines."""

# Not a verb: its rules run when the player names an item that is not present.
MISSING = 0

(
    TAKE, DROP, SAY, UNLOCK, NOTHING, LOCK, LIGHT, EXTINGUISH, WAVE, CALM,
    WALK, ATTACK, POUR, EAT, DRINK, RUB, THROW, QUIT, FIND, INVENTORY,
    FEED, FILL, BLAST, SCORE, CHANT, BRIEF, READ, BREAK, WAKE, SUSPEND,
) = range(1, 31)  # fmt: skip
HOURS = 31  # in the 350
RESUME = 31  # in the 430
VERBS_OF_350 = range(TAKE, HOURS + 1)

XYZZY, PLUGH, PLOVER = 62, 65, 71
CRAWL = 17
DIRECTIONS = (29, 30, *range(43, 51))
RELATIVE_DIRECTIONS = (7, 36, 37)
IN_AND_OUT = (11, 19)

TIGHT_PASSAGE, PLOVER_TRANSPORT, TROLL_BRIDGE = 301, 302, 303
