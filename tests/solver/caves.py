"""Variants of the template cave."""

from advent.catalog import DATA_DIRECTORY

TEMPLATE_PATH = DATA_DIRECTORY / "template/cave.dat"
LEVER_RULES = """
[[rules]]
verb = "pull"
object = "lever"
when = { room = 4, carrying = ["bread"], state = { lever = 0 } }
set_state = { lever = 1 }
points = 10
say = "With a groan the portcullis rises."
"""


def write_cave(directory, replacements=None, rules=""):
    text = TEMPLATE_PATH.read_text()
    for old, new in (replacements or {}).items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    (path := directory / "cave.dat").write_text(text)
    path.with_suffix(".toml").write_text(TEMPLATE_PATH.with_suffix(".toml").read_text() + rules)
    return path


def write_lever_cave(directory, rules=LEVER_RULES):
    """The way to the crown is closed until the lever, object 30 in room 4, leaves state 0."""
    replacements = {
        "\n5 6 45\n": "\n5 330006 45\n5 593 45\n",
        "\n1050 CROWN\n": "\n1030 LEVER\n1050 CROWN\n",
        "\n2030 SAVE\n": "\n2030 SAVE\n2032 PULL\n",
        "\n5\n": "\n5\n30 *lever\n000 A lever is up.\n100 A lever is down.\n",
        "\n7\n": "\n7\n30 4 -1\n",
    }
    return write_cave(directory, replacements, rules)
