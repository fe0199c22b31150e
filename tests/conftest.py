import io
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings
lazy from playwright.sync_api import sync_playwright

from advent.cli import main
from tests.support import find_program

pytest_plugins = ["pytester"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A shell's background job ignores SIGINT, and the processes that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def isolated_directories(tmp_path, monkeypatch):
    """Redirect the cache and the saves to `tmp_path`."""
    monkeypatch.setenv("ADVENT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("ADVENT_SAVES", str(tmp_path / "saves"))


class CliResult(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    def run_cli(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        return CliResult(main([*map(str, arguments)]), *capsys.readouterr())

    return run_cli


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    path = find_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def page(browser):
    """Fails the test if a script on the page raises."""
    errors = []
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors
