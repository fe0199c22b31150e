"""Helpers that edit a cave as its author would, and that forge saves."""

import json
import re
import tomllib
from pathlib import Path

import attrs

import advent
from advent import Game
from advent.editions.common.spec import WOODS_LANDMARKS
from advent.replay import runner
from advent.saves.envelope import compute_checksum
from tests.support import ROOT, get_shared_path

MAX_ROOM = 300
DATA_DIRECTORY = Path(__file__).parent / "v1/data"


@attrs.frozen
class Source:
    """The text of a game's files. Each edit returns a new source."""

    name: str
    text: str
    config: str = ""

    def load_cave(self, directory):
        path = directory / self.name
        path.write_text(self.text)
        if self.config:
            path.with_suffix(".toml").write_text(self.config)
        return advent.load(path)

    def replace_text(self, old, new):
        assert old in self.text
        return attrs.evolve(self, text=self.text.replace(old, new))

    def replace_config(self, old, new):
        assert old in self.config
        return attrs.evolve(self, config=self.config.replace(old, new))

    def edit_section(self, number, edit_lines):
        sections = re.split(r"^-1\b.*\n", self.text, flags=re.MULTILINE)
        index = next(index for index, section in enumerate(sections) if section.split()[0] == str(number))
        heading, *lines = sections[index].splitlines()
        sections[index] = "".join(f"{line}\n" for line in (heading, *edit_lines(lines)))
        return attrs.evolve(self, text="-1\n".join(sections))

    def append_lines(self, number, *lines):
        separator = "\t" if "\t" in self.text else " "
        added = [line.replace(" ", separator, 1 if number in (1, 2, 5, 6) else -1) for line in lines]
        return self.edit_section(number, lambda old: [*old, *added])

    def insert_lines(self, number, *lines):
        """Keep the section sorted by its first field."""
        return self.append_lines(number, *lines).edit_section(number, lambda old: sorted(old, key=_get_number))

    def remove_lines(self, number, first_field):
        return self.edit_section(number, lambda lines: [line for line in lines if _get_number(line) != first_field])

    def map_fields(self, number, map_field):
        """Replace each integer field of a section by `map_field(column, value)`. Text has only its first field."""

        def edit_line(line):
            columns = iter(range(len(line)))
            count = 1 if number in (1, 2, 4, 5) else 0
            return re.sub(r"-?\d+", lambda match: str(map_field(next(columns), int(match[0]))), line, count=count)

        return self.edit_section(number, lambda lines: map(edit_line, lines))

    def shift_rooms(self, first_room):
        """Add 1 to each room number from `first_room` on."""
        return self.renumber_rooms(lambda room: room + (first_room <= room <= MAX_ROOM))

    def renumber_rooms(self, renumber):
        """Apply `renumber` to each room number, in the landmarks too. The rules are left out."""

        def renumber_travel(column, value):
            return value - value % 1000 + renumber(value % 1000) if column < 2 else value

        source = self.map_fields(1, lambda _, room: renumber(room)).map_fields(3, renumber_travel)
        if re.search(r"^-1\b.*\n2$", self.text, re.MULTILINE):
            source = source.map_fields(2, lambda _, room: renumber(room))
        for section in 7, 9:
            source = source.map_fields(section, lambda column, value: renumber(value) if column else value)
        overrides = tomllib.loads(self.config).get("landmarks", {})
        fields = {name: tuple(v) if isinstance(v, list) else v for name, v in overrides.items()}
        landmarks = attrs.evolve(WOODS_LANDMARKS, **fields)
        rooms = {_get_number(line) for line in self.list_lines(1)}
        settings = [
            f"{name} = {[*map(renumber, value)] if isinstance(value, tuple) else renumber(value)}\n"
            for name, value in attrs.asdict(landmarks).items()
            if rooms >= set(landmarks.get_rooms(name))
        ]
        replies = "".join(self.config.partition("[replies]")[1:])
        return attrs.evolve(source, config="".join(["[landmarks]\n", *settings, replies]))

    def sort_sections(self, *numbers):
        """Sort the lines of each section by their first field. Lines with the same one keep their order."""
        source = self
        for number in numbers:
            source = source.edit_section(number, lambda lines: sorted(lines, key=_get_number))
        return source

    def list_lines(self, number):
        lines = []
        self.edit_section(number, lambda section: lines.extend(section) or section)
        return lines


def _get_number(line):
    return int(line.split()[0])


def read_source(name):
    directory = Path(__file__).parent / "caves" if name == "well" else ROOT / "data"
    path = get_shared_path("data/woods350.dat") if name == "woods350" else min(directory.glob(f"{name}.*"))
    config = path.with_suffix(".toml")
    return Source(path.name, path.read_text(), config.read_text() if config.exists() else "")


def read_walkthrough(name):
    """Return the seed and the commands of a winning game."""
    if name == "well":
        commands = "no,east,take keys,take lamp,west,north,open grate,on,down,west,take crown,east,up,south,east"
        return 1, [*commands.split(","), "drop crown", "quit", "yes"]
    path = ROOT / f"tests/transcripts/{name}-win.txt"
    return read_commands(path if path.exists() else get_shared_path(f"transcripts/{name}/win-01.txt"))


def read_commands(path):
    text = Path(path).read_text()
    seed = re.search(r"^#! seed: (\d+)", text, re.MULTILINE)
    return int(seed[1]) if seed else 1, re.findall(r"^> ?(.*)", text, re.MULTILINE)


def play_commands(cave, seed, commands):
    game = Game(cave, seed)
    for command in commands:
        game.send(command)
    return game


def load_fixture(path):
    """Return a transcript's cave and its embedded save."""
    cave = runner.load_case(path, runner.ReplayOptions(data_dirs=(DATA_DIRECTORY,))).cave
    return cave, re.search(r"^#! restore: (.*)", path.read_text(), re.MULTILINE)[1]


def encode_with_checksum(content):
    return json.dumps(content | {"checksum": compute_checksum(content)})
