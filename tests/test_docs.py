"""The examples in the README and in docs/ are run as they stand."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.support import TerminalSession
from tests.support import ROOT, run_server

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def list_code_blocks(page):
    return re.findall(r"^```([^\n]*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def run_session(session, directory):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"shell": True, "text": True, "cwd": directory, "env": os.environ | {"PATH": path}}
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        output = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options).stdout
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), f"$ {command}\n{output}"


def extend_sections(path, block):
    """Insert the lines under each `# Section N` comment of `block` above the -1 of that section of `path`."""
    text = path.read_text()
    for number, lines in re.findall(r"^# Section (\d+).*\n([^#]*)", block, re.MULTILINE):
        end_index = text.index("\n-1\n", text.index(f"\n{number}\n")) + 1
        text = text[:end_index] + lines + text[end_index:]
    path.write_text(text)


def run_code_block(kind, text, directory):
    if "file=" in kind:
        with (directory / kind.partition("file=")[2]).open("a") as file:
            file.write(text)
    elif "extend=" in kind:
        extend_sections(directory / kind.partition("extend=")[2], text)
    elif kind == "console":
        run_session(text, directory)
    elif kind == "pycon":
        example = doctest.DocTestParser().get_doctest(text, {}, kind, None, 0)
        assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if re.search("```(console|pycon)", page.read_text())], ids=lambda page: page.name
)
def test_the_examples_produce_the_documented_output(page, tmp_path):
    for kind, text in list_code_blocks(page):
        run_code_block(kind, text, tmp_path)


def test_the_tutorial_s_game_continues_after_the_edits(tmp_path):
    blocks = list_code_blocks(ROOT / "docs/tutorial.md")
    run_code_block(*blocks[0], tmp_path)
    session = TerminalSession(tmp_path / "well/cave.dat")
    session.send_lines(*dict(blocks)["text file=to-chapel.in"].splitlines())
    for kind, text in blocks:
        if "=well/" in kind:
            run_code_block(kind, text, tmp_path)
    for step in re.split(r"^> ", dict(blocks)["text session"], flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        reply = session.send_lines(command).strip()
        assert doctest.OutputChecker().check_output(expected.strip(), reply, doctest.ELLIPSIS), f"> {command}\n{reply}"
    session.exit_session()


def test_the_ten_line_client_plays():
    client = dict(list_code_blocks(ROOT / "docs/programs.md"))["python client"]
    with run_server("saltmarrow") as address:
        output = subprocess.check_output([sys.executable, "-c", client, address], text=True)
    assert (output.startswith("SALTMARROW"), output.endswith("Right you are.\n")) == (True, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_link_targets_exist(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
