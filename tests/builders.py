"""Tiny caves for testing one rule at a time. Each message's text is its own number."""

import attrs

from advent import Game
from advent.editions.common.spec import WOODS_LANDMARKS
from advent.editions.detection import parse_cave

MOTIONS = {
    "BACK": 8, "NULL": 21, "UP": 29, "DOWN": 30, "JUMP": 39, "EAST": 43, "E": 43, "WEST": 44, "W": 44, "NORTH": 45,
    "SOUTH": 46, "ENTER": 3, "STREA": 14, "LOOK": 57, "XYZZY": 62, "DEPRE": 63, "ENTRA": 64, "CAVE": 67,
}  # fmt: skip
VERBS = """TAKE DROP SAY OPEN NOTHI LOCK ON OFF WAVE CALM GO KILL POUR EAT DRINK RUB THROW QUIT FIND INVEN
    FEED FILL BLAST SCORE FOO BRIEF READ BREAK WAKE SAVE"""
ITEMS = {
    "keys": 1, "lamp": 2, "grate": 3, "cage": 4, "rod": 5, "dynamite": 6, "steps": 7, "bird": 8, "door": 9,
    "pillow": 10, "snake": 11, "fissure": 12, "tablet": 13, "clam": 14, "oyster": 15, "magazine": 16, "dwarf": 17,
    "knife": 18, "food": 19, "bottle": 20, "water": 21, "oil": 22, "mirror": 23, "plant": 24, "axe": 28, "dragon": 31,
    "chasm": 32, "troll": 33, "bear": 35, "vending": 38, "batteries": 39, "ogre": 41, "urn": 42, "cavity": 43,
    "blood": 44, "reservoir": 45, "gold": 50, "coins": 54, "chest": 55, "eggs": 56, "trident": 57, "vase": 58,
    "emerald": 59, "pearl": 61, "rug": 62, "spices": 63, "chain": 64, "jade": 66, "amber": 67, "sapphire": 68,
}  # fmt: skip
FIXED = -1
CORRIDOR = ["1 2 43", "2 1 44", "2 3 43", "3 2 44", "3 4 43", "4 3 44"]
LANDMARKS = attrs.evolve(
    WOODS_LANDMARKS,
    building=1, last_outside=1, first_deep=2, dwarves=(4, 4, 4, 4, 4), spare_dwarf=3, chest=4, pearl=4,
    repository=(3, 4), tight_passage=(1, 2), dwarf_refuge=1, forest=(), hollow_voice=99,
)  # fmt: skip


def format_section(number, lines):
    return "".join(f"{line}\n" for line in (number, *lines, -1))


def insert_tabs(lines):
    return [line.replace(" ", "\t") for line in lines]


def build_woods_text(travel=CORRIDOR, *, is_430=False, bits=("0 1 2 3 4",), hints=(), sounds=(), words=(), **locations):
    """`locations` maps each item to its room, or to (room, second room or FIXED)."""
    vocabulary = [f"{code} {word}" for word, code in MOTIONS.items()]
    vocabulary += [f"{1000 + ITEMS[name]} {'ROD' if name == 'dynamite' else name.upper()}" for name in locations]
    verbs = [*VERBS.split(), *(["RESUM", "FLY", "LISTE", "Z'ZZZ"] if is_430 else ["HOURS"])]
    vocabulary += [f"{number} {word}" for number, word in enumerate(verbs, 2001)]
    vocabulary += ["2025 FEE", "2025 FIE", "2025 FOE", "3001 FEE", "3002 FIE", "3003 FOE", "3004 FOO", *words]
    texts, location_lines = [], []
    for name, location in sorted(locations.items(), key=lambda pair: ITEMS[pair[0]]):
        texts += [f"{ITEMS[name]}\t{name}", *(f"{state}00\t{name} {state}{' %W' * is_430}" for state in range(9))]
        location_lines.append(
            " ".join(map(str, (ITEMS[name], *(location if isinstance(location, tuple) else (location,)))))
        )
    return "".join(
        [
            format_section(1, [f"{room}\troom {room}" for room in range(1, 5)]),
            format_section(2, ["1\troom 1 again"]),
            format_section(3, insert_tabs(travel)),
            format_section(4, insert_tabs(vocabulary)),
            format_section(5, texts),
            format_section(6, [f"{number}\t{number}" for number in range(1, 400) if number not in range(87, 90)]),
            format_section(7, insert_tabs(location_lines)),
            format_section(8, [f"{verb}\t{get_default_reply(verb)}" for verb in range(1, 35)]),
            format_section(9, insert_tabs(bits)),
            format_section(10, ["50\tnovice", "9999\tmaster"]),
            format_section(11, insert_tabs(hints)),
            format_section(13, insert_tabs(sounds)) + format_section(14, ["200100\tslow"]) if is_430 else "",
            "0\n",
        ]
    )


def get_default_reply(verb):
    return 300 + verb


def build_woods_cave(*travel, **options):
    return attrs.evolve(parse_cave(build_woods_text(*travel, **options), "tiny.dat"), landmarks=LANDMARKS)


class ScriptedGame(Game):
    """A game past its opening question, which takes several commands at once."""

    def __init__(self, cave, seed=1):
        super().__init__(cave, seed)
        self.send("no")

    def send_commands(self, commands):
        """Send comma-separated `commands`; return the last reply's paragraphs, with messages as numbers."""
        for command in commands.split(", "):
            self.send(command)
        return [int(text) if text.isdigit() else text.strip() for text in self.output.split("\n\n") if text]

    def repeat_until(self, commands, message, limit=2000):
        for _ in range(limit):
            for command in commands.split(", "):
                if message in (reply := self.send_commands(command)):
                    return reply
        raise AssertionError(f"message {message} was not printed in {limit} repetitions")


def create_woods_game(*travel, seed=1, **options):
    return ScriptedGame(build_woods_cave(*travel, **options), seed)


def build_crowther_text(travel, words=()):
    vocabulary = ["8 BACK", "21 NULL", "30 DOWN", "43 EAST", "44 WEST", "45 NORTH", "46 SOUTH", "3 ENTER", "1001 KEYS"]
    vocabulary += ["1002 LAMP", "1003 GRATE", "1004 CAGE", "1005 ROD", "1007 BIRD", "1010 GOLD", "1012 FISSU"]
    vocabulary += ["1019 FOOD", "2001 TAKE", "2002 DROP", "2004 OPEN", "2007 ON", "2009 STRIK", "2012 KILL", "2014 EAT"]
    return "".join(
        [
            format_section(1, [f"{room}\t ROOM {room}" for room in range(1, 80) if room != 26]),
            format_section(2, []),
            format_section(3, insert_tabs(travel)),
            format_section(4, insert_tabs([*vocabulary, *words])),
            format_section(5, ["201\t KEYS", "7\t BIRD", "112\t BRIDGE"]),
            format_section(6, [f"{number}\t {number}" for number in range(1, 81)]),
            "0\n",
        ]
    )


def create_crowther_game(travel, seed=1, words=()):
    return ScriptedGame(parse_cave(build_crowther_text(travel, words), "crowther-tiny.dat"), seed)
