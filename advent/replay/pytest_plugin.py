"""Collects transcripts as tests, in projects that set `advent_transcripts`."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from advent.replay.discovery import is_transcript
from advent.replay.job import ReplayJob, run_replay_job
from advent.replay.runner import ReplayOptions


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("advent_transcripts", "directories whose transcripts are collected as tests", type="paths")
    parser.addini("advent_data_dirs", "directories that hold the transcripts' data files", type="paths")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    for directory in map(Path.resolve, parent.config.getini("advent_transcripts")):
        if is_transcript(file_path.resolve(), directory):
            return TranscriptFile.from_parent(parent, path=file_path)
    return None


class TranscriptFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield ReplayItem.from_parent(self, name="replay")


class ReplayItem(pytest.Item):
    def runtest(self) -> None:
        options = ReplayOptions(data_dirs=tuple(self.config.getini("advent_data_dirs")))
        if failure := run_replay_job(self.path, ReplayJob(options)).failure:
            pytest.fail(failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
