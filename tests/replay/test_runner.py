import shlex
import sys
from xml.etree import ElementTree

import pexpect
import pytest

from advent import catalog
from tests.support import ADVENT, get_shared_path


def corrupt_transcript(recording, old="VALLEY", new="RAVINE"):
    text = recording.read_text()
    assert old in text
    recording.write_text(text.replace(old, new))


def find_line_number(recording, text):
    return recording.read_text().split("\n").index(text) + 1


def test_a_failure_names_the_turn_the_words_and_the_cause(cli, recording):
    corrupt_transcript(recording, "OPEN FOREST", "OPEN MEADOW")
    result = cli("replay", recording)
    assert result.status == 1
    assert result.out.startswith(f"{recording}:{find_line_number(recording, '> n')}: turn 5, > n: the reply differs\n")
    for detail in "[-MEADOW,-]{+FOREST,+}", "room: 1 -> 5", "travel row taken: ", ":374: 1 5 6 45 43", "draws: ":
        assert detail in result.out
    assert result.out.endswith("\n0 passed, 1 failed\n")


def test_a_trace_shows_every_turn(cli, recording):
    result = cli("replay", recording, "--trace")
    assert (result.status, result.out.count("    draws: ")) == (0, 9)
    assert "rule: items." in result.out
    assert " of 100" in result.out


def test_the_end_of_the_game_must_agree(cli, recording):
    original_text = recording.read_text()
    corrupt_transcript(recording, "#! end\n", "")
    assert "the transcript has no #! end" in cli("replay", recording).out
    recording.write_text(original_text.partition("> quit")[0] + "#! end\n")
    assert "should be over" in cli("replay", recording).out


def test_an_update_corrects_replies_and_keeps_notes(cli, recording):
    corrupt_transcript(recording, "\n> out\n", "#! note: now for the forest\n\n> out\n")
    corrupt_transcript(recording, "#! seed: 7\n", "#! seed: 7\n#! note: a walk\n")
    valid = recording.read_text()
    corrupt_transcript(recording)
    assert cli("replay", recording, "--update").status == 0
    assert recording.read_text() == valid
    assert [path.name for path in recording.parent.iterdir()] == [recording.name]


def test_an_update_never_drops_input(cli, recording):
    corrupt_transcript(recording, "#! end\n", "\n> look\n\nsomething\n")
    before = recording.read_text()
    assert "not updated" in cli("replay", recording, "--update").err
    assert recording.read_text() == before


def test_jobs_and_junit_report_the_same_results(cli, recording, tmp_path):
    (tmp_path / "valid.txt").write_text(recording.read_text())
    (tmp_path / "malformed.txt").write_text("#! seed: <none>\n")
    corrupt_transcript(recording)
    serial_result = cli("replay", tmp_path)
    assert cli("replay", tmp_path, "--jobs", 2, "--junit", tmp_path / "report.xml") == serial_result
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert "[-RAVINE-]" in suite.find("testcase[@name='walk.txt']/failure").text


def test_no_transcripts_is_an_error(cli, tmp_path):
    result = cli("replay", tmp_path)
    assert (result.status, result.out, "no transcripts found" in result.err) == (2, "", True)


def test_a_terminal_gets_a_progress_bar(recording):
    output = pexpect.run(shlex.join([*ADVENT, "replay", str(recording)]), encoding="utf-8")
    assert "0/1" in output
    assert output.endswith("1 passed, 0 failed\r\n")


def test_a_failure_says_when_the_data_has_changed(cli, tmp_path):
    data, walk = tmp_path / "cave.dat", tmp_path / "walk.txt"
    data.write_text(catalog.resolve_game_path("woods350").read_text())
    walk.write_text(cli("play", data, stdin="no\nin\n").out)
    corrupt_transcript(walk, "WELL HOUSE", "PUMP HOUSE")
    assert "the data has changed" not in cli("replay", walk).out
    corrupt_transcript(data, "WELL HOUSE", "HEN HOUSE")
    assert "the data has changed" in cli("replay", walk).out


def test_coverage_counts_what_is_reached_and_lists_the_rest(cli, recording):
    report = cli("replay", recording, "--coverage").out
    assert "rooms: 3 of 140; missed at lines 5, 8, " in report
    assert "travel rows: 4 of 493; missed at lines 371, " in report
    assert all(f"{part}: " in report for part in ("messages", "object states"))


def test_replaying_a_suspend_writes_no_file(cli, tmp_path):
    (tmp_path / "pause.txt").write_text(cli("play", "woods350", stdin="no\nsuspend\nyes\nin\n").out)
    assert cli("replay", tmp_path).status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["pause.txt"]


def test_the_pytest_plugin_collects_only_when_asked(pytester, recording):
    directory = pytester.mkdir("plays")
    (directory / "valid.txt").write_text(recording.read_text())
    (directory / "corrupt.txt").write_text(recording.read_text().replace("VALLEY", "RAVINE"))
    pytester.runpytest_subprocess().assert_outcomes()
    pytester.makeini("[pytest]\nadvent_transcripts = plays")
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*corrupt.txt:*: turn *the reply differs"])


PORT = """
import sys, advent
game = advent.Game(advent.load(sys.argv[1]), int(sys.argv[3]))
print(game.output)
for line in sys.stdin:
    print(game.send(line.strip()){suffix})
"""


def build_python_command(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.mark.parametrize(
    "command", [shlex.join([*ADVENT, "play"]), build_python_command(PORT.format(suffix=""))], ids=["us", "port"]
)
def test_a_faithful_program_passes(cli, recording, command):
    assert cli("replay", recording, "--against", command).out == "1 passed, 0 failed\n"


@pytest.mark.parametrize(
    ("code", "expected_message"),
    [
        (PORT.format(suffix=".replace('OK', 'DONE')"), "turn 3, > take lamp: the other program replies differently"),
        ("import time; time.sleep(60)", "timed out after 2 s"),
        ("exit('no cave')", "exited with status 1: no cave"),
    ],
    ids=["wrong", "slow", "broken"],
)
def test_the_first_difference_of_another_program_is_named(cli, recording, code, expected_message):
    result = cli(
        "replay", recording, "--against", build_python_command(code), "--timeout", 2 if "sleep" in code else 30
    )
    assert (result.status, expected_message in result.out) == (1, True), result.out


def test_the_other_program_gets_no_shell(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = tmp_path / "my cave; touch made.dat"
    data.write_text(catalog.resolve_game_path("woods350").read_text())
    (tmp_path / "walk.txt").write_text(cli("play", data, stdin="no\n").out)
    assert cli("replay", "walk.txt", "--against", shlex.join([*ADVENT, "play", "{data}", "--seed={seed}"])).status == 0
    assert not (tmp_path / "made.dat").exists()


@pytest.mark.parametrize("edition", ["woods350", "woods430"])
def test_the_seed_of_an_old_printout_is_found(cli, tmp_path, edition):
    lines = get_shared_path(f"transcripts/{edition}/win-02.txt").read_text().splitlines(keepends=True)
    log, game = tmp_path / "printout.txt", ["--game", get_shared_path(f"data/{edition}.dat")]
    log.write_text("".join(line for line in lines if not line.startswith("#!")))
    seed = cli("replay", log, *game, "--find-seed").out.split("reproduced by seed ")[1].split()[0].rstrip(",")
    assert cli("replay", log, *game, "--seed", seed).status == 0


def test_the_seed_that_gets_furthest_is_named(cli, recording):
    corrupt_transcript(recording, "You scored", "The cave collapses around you, and nothing is left. " * 2)
    result = cli("replay", recording, "--find-seed")
    assert (result.status, "no seed gets past turn 8; the furthest is seed " in result.out) == (1, True)
