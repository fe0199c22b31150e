"""Caves of any size."""

import random
from math import isqrt

MOTIONS = {"NORTH": 45, "SOUTH": 46, "EAST": 43, "WEST": 44}


def generate_grid_cave(room_count):
    """Rooms on a square grid, each joined to the one north or west of it, and now and then to both."""
    side, rng = isqrt(room_count), random.Random(room_count)
    rows = []
    for room in range(2, room_count + 1):
        exits = [(room - side, "NORTH", "SOUTH")] * (room > side) + [(room - 1, "WEST", "EAST")] * (room % side != 1)
        for other, there, back in exits if rng.random() < 0.25 else [rng.choice(exits)]:
            rows += [(room, other, MOTIONS[there]), (other, room, MOTIONS[back])]
    sections = {
        1: [(room, f"You are in chamber {room}. Water drips from the roof.") for room in range(1, room_count + 1)],
        3: sorted(rows),
        4: [(code, word) for word, code in MOTIONS.items()],
        6: [(number, "So be it.") for number in range(1, 200)],
        9: [(0, 1)],
    }
    lines = [line for number, records in sections.items() for line in [(number,), *records, (-1,)]]
    return "".join("\t".join(map(str, line)) + "\n" for line in [*lines, (0,)])
