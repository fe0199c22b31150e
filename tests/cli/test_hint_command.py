import subprocess
import sys

from tests.cli.support import TerminalSession, run_advent


def test_the_terminal_gives_the_clue_before_the_commands():
    session = TerminalSession("saltmarrow", "--seed", 1)
    assert "Try:" not in session.send_lines("/hint")
    assert session.send_lines("/hint").strip() == "Try: no"
    assert "nothing to undo" in session.send_lines("/undo")
    session.exit_session()


def test_piped_hints_are_notes_and_change_no_reply(tmp_path):
    plain, hinted = (
        run_advent("play", "--seed", 1, stdin=None, input=f"{hint}no\n{hint}east\n").stdout
        for hint in ("", "/hint\n/HINT\n")
    )
    assert hinted.count("#! note: ") == 4
    assert [line for line in hinted.splitlines() if not line.startswith("#! note: ")] == plain.splitlines()
    (path := tmp_path / "hinted.txt").write_text(hinted)
    assert run_advent("replay", path).returncode == 0


def test_play_without_hints_does_not_import_the_solver():
    script = "import sys, advent.cli; advent.cli.main(['play']); print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", script], input="no\n", capture_output=True, text=True, check=True)
    assert {name for name in result.stderr.split() if "session.hints" in name or "solver" in name} == {
        "advent.session.hints"
    }
