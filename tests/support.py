"""External dependencies of the tests: the public files beside the checkout, and other programs."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

import advent

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
CLASSICS = ("crowther", "woods350", "woods430")
WILD_FILES = {"its448": "wild/its448-adv4db.dat", "lupi440": "wild/lupi0440-advII-plain.txt"}
ADVENT = [sys.executable, "-m", "advent"]


def require_dependency(dependency, description):
    if not dependency:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {description}")
    return dependency


def get_shared_path(relative_path):
    require_dependency(SHARED.is_dir(), "the public files in ../shared")
    return SHARED / relative_path


def find_program(name):
    return require_dependency(shutil.which(name) or shutil.which(name, path="/usr/games"), f"{name} on the PATH")


def get_data_path(name):
    return get_shared_path(WILD_FILES.get(name, f"data/{name}.dat"))


def list_data_directories():
    return get_shared_path("data"), get_shared_path("wild")


@cache
def load_classic(name):
    return advent.load(get_data_path(name))


@contextmanager
def run_server(game, port=0):
    command = [*ADVENT, "serve", game, "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, ThreadPoolExecutor(1) as executor:
        try:
            url = server.stderr.readline().split()[-1]
            log = executor.submit(server.stderr.read)  # the server blocks on a full pipe
            yield url
        finally:
            server.terminate()
        assert "Traceback" not in log.result()
