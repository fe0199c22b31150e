"""Collects transcripts as tests, in projects that set `advent_transcripts`."""

from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import pytest

from advent.errors import AdventError
from advent.replay.discovery import find_transcripts
from advent.replay.job import ReplayJob, run_replay_job
from advent.replay.runner import ReplayOptions

_PATHS_BY_DIRECTORY = pytest.StashKey[dict[Path, list[Path]]]()
_RESOLVED_PATHS = pytest.StashKey[set[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("advent_transcripts", "directories whose transcripts are collected as tests", "paths", default=None)
    parser.addini("advent_data_dirs", "directories that hold the transcripts' data files", "paths")


def pytest_sessionstart(session: pytest.Session) -> None:
    """Find the transcripts. Raise UsageError if a setting selects none, since the run would pass unchecked."""
    config = session.config
    directories = config.getini("advent_transcripts")
    is_enabled = directories is not None or config.getini("advent_data_dirs")
    if is_enabled and not directories:
        raise pytest.UsageError("advent_transcripts names no directory; set it, or remove the advent settings")
    try:
        paths_by_directory = {directory: find_transcripts([directory]) for directory in directories or ()}
    except AdventError as error:
        raise pytest.UsageError(f"advent_transcripts: {error}") from None
    config.stash[_PATHS_BY_DIRECTORY] = paths_by_directory
    config.stash[_RESOLVED_PATHS] = {path.resolve() for paths in paths_by_directory.values() for path in paths}


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    transcript_paths = parent.config.stash.get(_RESOLVED_PATHS, set())
    if transcript_paths and file_path.resolve() in transcript_paths:
        return TranscriptFile.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(tryfirst=True)  # before -k and --deselect are applied
def pytest_collection_modifyitems(session: pytest.Session, config: pytest.Config, items: list[pytest.Item]) -> None:
    """In a run of the whole project, add each directory that `testpaths` or `norecursedirs` kept pytest out of."""
    if config.args_source is pytest.Config.ArgsSource.ARGS or config.invocation_params.dir != config.rootpath:
        return
    collected_paths = {item.path.resolve() for item in items if isinstance(item, ReplayItem)}
    for paths in config.stash.get(_PATHS_BY_DIRECTORY, {}).values():
        was_visited = not collected_paths.isdisjoint(map(Path.resolve, paths))
        for path in paths:
            is_hidden = not was_visited or any(_is_skipped_by_default(parent, config) for parent in path.parents)
            if is_hidden and path.resolve() not in collected_paths and not _is_excluded(path, config):
                node_id = path.relative_to(config.rootpath) if path.is_relative_to(config.rootpath) else path
                items += session.genitems(TranscriptFile.from_parent(session, path=path, nodeid=node_id.as_posix()))
        collected_paths.update(map(Path.resolve, paths))


def _is_skipped_by_default(path: Path, config: pytest.Config) -> bool:
    return any(fnmatch(path.name, pattern) for pattern in config.getini("norecursedirs"))


def _is_excluded(transcript_path: Path, config: pytest.Config) -> bool:
    """Return whether --ignore, `collect_ignore` or the like names the transcript or a directory above it."""
    for path in transcript_path, *transcript_path.parents:
        if config.rootpath.is_relative_to(path):
            break
        if _is_skipped_by_default(path, config):
            continue
        if config.hook.pytest_ignore_collect(collection_path=path, config=config):
            return True
    return False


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
