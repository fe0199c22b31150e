"""The project as others install it: into a clean environment, away from the checkout."""

import shutil
import subprocess
import sys
import venv

import pytest

from tests.support import ROOT, find_program


def run_command(*command, **options):
    return subprocess.run([*map(str, command)], check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def build_wheel(source):
    run_command(sys.executable, "-m", "build", source)  # through the source distribution
    return next(source.glob("dist/*.whl"))


def create_git_url(source):
    git = [find_program("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in ["init"], ["add", "."], ["commit", "-m", "Copy the project"]:
        run_command(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("build_package", [build_wheel, create_git_url])
def test_an_install_plays_the_bundled_games_and_replays_them(tmp_path, build_package):
    ignored = shutil.ignore_patterns(".*", "*.egg-info", "build", "dist", "__pycache__")
    source, environment = shutil.copytree(ROOT, tmp_path / "source", ignore=ignored), tmp_path / "home"
    venv.create(environment)
    run_command(
        sys.executable, "-m", "pip", "--python", environment / "bin/python", "install", "--quiet", build_package(source)
    )
    shutil.rmtree(source)
    advent = environment / "bin/advent"
    (tmp_path / "cave.txt").write_text(run_command(advent, "play", input="no\nin\ntake lamp\n", cwd=tmp_path))
    (tmp_path / "kite.txt").write_text(run_command(advent, "play", "kite", input="n\n", cwd=tmp_path))
    assert "SALTMARROW" in (tmp_path / "cave.txt").read_text()
    assert run_command(advent, "replay", "cave.txt", "kite.txt", cwd=tmp_path) == "2 passed, 0 failed\n"
    run_command(advent, "new", "well", cwd=tmp_path)
    assert run_command(advent, "replay", "well", cwd=tmp_path) == "1 passed, 0 failed\n"
    assert "<svg" in run_command(advent, "map", "kite", "--format", "html", cwd=tmp_path)
    assert {"py.typed", "play.js"} <= {path.name for path in environment.glob("lib/*/site-packages/advent/**/*")}
