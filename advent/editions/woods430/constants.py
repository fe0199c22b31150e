"""The numbers of the verbs that the 430 adds."""

FLY, LISTEN, PART_WATERS = range(32, 35)
VERBS = range(1, PART_WATERS + 1)
