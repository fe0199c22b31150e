"""A port that runs in this process."""

from functools import partial
from itertools import count, islice

import advent
from advent.conformance.runner import ConformanceRun
from tests.support import get_data_path, load_classic


class FakeProcess:
    """Plays `cave` with the next of `seeds`, and appends every line that it gets to `lines`."""

    io_mode = exit_status = None
    stderr_tail = ""

    def __init__(self, cave, seeds, lines, transform=str):
        self._cave = cave
        self._seeds = seeds
        self._lines = lines
        self._transform = transform

    def __enter__(self):
        return self

    def __exit__(self, *exception_info):
        pass

    def start(self):
        self._game = advent.Game(self._cave, next(self._seeds))
        self.has_exited = False
        return self._transform(self._game.output)

    def send_line(self, line):
        reply = self._game.send(line)
        self.has_exited = self._game.over
        self._lines.append(line)
        return self._transform(reply)


def load_edited_cave(directory, old, new, edition="woods350"):
    text = get_data_path(edition).read_text()
    assert old in text
    path = directory / "edited.dat"
    path.write_text(text.replace(old, new, 1))
    return advent.load(path)


def create_run(edition="woods350", port_cave=None, transform=str, seed_step=2):
    """Return a run against `port_cave`, by default the original, and the list of the lines that it will send."""
    cave = load_classic(edition)
    lines = []
    create_process = partial(FakeProcess, port_cave or cave, count(1, seed_step), lines, transform)
    return ConformanceRun(cave, create_process), lines


def play_turns(run, turn_count):
    for _ in islice(run.play_games(), turn_count):
        pass
