import pytest
from hypothesis import given
from hypothesis import strategies as st

from advent.transcripts import reader, writer
from tests.builders import build_woods_text

PASSED = "1 passed, 0 failed\n"


@pytest.mark.parametrize(
    "transform",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\N{BYTE ORDER MARK}" + text,
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace("\n", "\n\n"),
        str.rstrip,
    ],
    ids=["crlf", "bom", "trailing-blanks", "blank-lines", "no-final-newline"],
)
def test_a_transcript_as_people_save_it(cli, recording, transform):
    recording.write_text(transform(recording.read_text()), newline="")
    assert cli("replay", recording).out == PASSED


@pytest.mark.parametrize(
    ("old", "new", "expected_error"),
    [
        ("seed: 7", "seed: seven", ":3: seed must be an integer"),
        ("edition: woods350", "edition: woods999", ":1: 'woods999' is not an edition"),
        ("#! seed: 7", "#! seed: 7\n#! seed: 8", ":4: seed is given twice"),
        ("#! seed: 7", "#! seed 7", ":3: a header line must have"),
        ("#! seed: 7", "#! format: 2", ":3: this transcript is in format '2'"),
        ("data: woods350", "data: lost.dat", ":1: its data file, lost.dat, is not beside it"),
        ("\n> no\n", "\n#! end\n> no\n", ":8: this input comes after #! end"),
        ("\n> ", "\n>", ":7: an input line must start with > and a space"),
    ],
)
def test_a_malformed_transcript_gets_file_line_and_cause(cli, recording, old, new, expected_error):
    recording.write_text(recording.read_text().replace(old, new))
    result = cli("replay", recording)
    assert (result.status, result.err.startswith(f"{recording}{expected_error}")) == (2, True), result.err


@given(st.lists(st.text("\\>#! a", min_size=1).map(str.rstrip).filter(bool), min_size=1).map("\n".join))
def test_any_reply_survives_being_written(reply):
    text = "#! seed: 1\n" + writer.render_entry("look", reply, is_over=False)
    assert [turn.reply for turn in reader.parse_transcript(text, "test").turns] == ["", reply]


def test_a_game_that_prints_prompts_and_headers_replays(cli, tmp_path):
    (tmp_path / "odd.dat").write_text(build_woods_text().replace("2\troom 2", "2\t> west\n2\t#! end"))
    (tmp_path / "odd.toml").write_text("[landmarks]\nbuilding = 1\n")
    (tmp_path / "odd.txt").write_text(cli("play", tmp_path / "odd.dat", stdin="no\neast\n").out)
    assert "\\> west\n\\#! end" in (tmp_path / "odd.txt").read_text()
    assert cli("replay", tmp_path).out == PASSED


def test_a_log_with_no_header_is_read_loosely(cli, recording):
    turns = reader.parse_transcript(recording.read_text(), "test").turns
    entries = (f">{turn.command.upper()}\n{' '.join(turn.reply.lower().split())}\n" for turn in turns[1:])
    recording.write_text(f"RUN ADVENT\n{turns[0].reply}\n{''.join(entries)}")
    assert cli("replay", recording, "--game", "woods350", "--seed", 7, "--loose").out == PASSED
    recording.write_text(recording.read_text().replace("brass lamp", "tin lamp"))
    assert "[-tin-]{+brass+}" in cli("replay", recording, "--game", "woods350", "--seed", 7, "--loose").out


def test_a_list_of_commands_plays_as_a_script(cli, tmp_path):
    (tmp_path / "script.txt").write_text("# fetch the lamp\nno\n\nin  # the building\ntake lamp\n")
    result = cli("replay", tmp_path / "script.txt", "--game", "woods350", "--seed", 3)
    assert result.out == cli("play", "woods350", "--seed", 3, stdin="no\nin\ntake lamp\n").out
    assert "--game" in cli("replay", tmp_path / "script.txt").err


def test_a_transcript_remembers_its_data_files_encoding(cli, tmp_path):
    (tmp_path / "old.dat").write_text(build_woods_text().replace("room 1", "café"), "cp1252")
    played = cli("play", tmp_path / "old.dat", "--encoding", "cp1252", stdin="no\n").out
    (tmp_path / "old.txt").write_text(played)
    assert ("café" in played, cli("replay", tmp_path).out) == (True, PASSED)
