"""advent games."""

from argparse import ArgumentParser, Namespace

from advent import catalog
from advent.cli.output import ExitCode


def add_arguments(parser: ArgumentParser) -> None:
    """It takes none."""


def run(options: Namespace) -> int:
    for name, bundled in catalog.BUNDLED.items():
        print(f"{name:12}{bundled.title}\n{'':12}comes with advent")
    for name, classic in catalog.CLASSICS.items():
        local_path = catalog.find_local_copy(name)
        location = f"found at {local_path}" if local_path else f"will be downloaded to {catalog.get_cache_path(name)}"
        print(f"{name:12}{classic.title}")
        for index, url in enumerate(classic.urls):
            print(f"{'':12}{'or' if index else 'from'} {url}")
        print(f"{'':12}{location}")
    return ExitCode.OK
