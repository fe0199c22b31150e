import os
import re

import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advent
from advent import AdventError, Game, catalog
from advent.editions.adams import dat_format, database
from advent.editions.adams.conversion import convert_to_cave
from advent.editions.adams.scottkit.compiler import compile_source
from advent.transcripts import reader
from tests.support import ROOT, find_program, get_shared_path

HALL = 'room hall "hall"\n'


def test_recordings_replay_after_decompiling_and_compiling(cli, tmp_path):
    (tmp_path / "data").mkdir()
    for original in get_shared_path("transcripts/adams/data").iterdir():
        assert cli("decompile", original, "-o", tmp_path / "game.sck").status == 0
        assert cli("compile", tmp_path / "game.sck", "-o", tmp_path / "data" / original.name).status == 0
    for recording in get_shared_path("transcripts/adams").glob("*.txt"):
        (tmp_path / recording.name).write_bytes(recording.read_bytes())
    assert cli("replay", tmp_path).out == "298 passed, 0 failed\n"


def test_decompiled_source_names_rooms_and_flags(cli):
    source = cli("decompile", get_shared_path("transcripts/adams/data/adv01.dat")).out
    assert re.search(r'^room dismal_swamp "', source, re.MULTILINE)
    assert re.search(r"^# flag \d+: \w+", source, re.MULTILINE)


@pytest.mark.parametrize("name", ["kite", "ferryman"])
def test_scottfree_wins_the_compiled_game(cli, tmp_path, name):
    cli("compile", name, "-o", tmp_path / "game.dat")
    turns = reader.parse_transcript((ROOT / f"tests/transcripts/{name}-win.txt").read_text(), name).turns
    terminal_options = {
        "env": os.environ | {"TERM": "vt100"},
        "dimensions": (200, 200),
        "encoding": "utf-8",
        "timeout": 30,
    }
    child = pexpect.spawn(find_program("scottfree"), [str(tmp_path / "game.dat")], **terminal_options)
    child.expect("Tell me what to do")
    child.send("".join(f"{turn.command}\r" for turn in turns[1:]))
    final_words = turns[-1].reply.split("\n")[-2].split()[-3:]
    assert child.expect([".+".join(map(re.escape, final_words)), pexpect.EOF]) == 0
    child.close()


def test_automatic_actions_come_first_and_the_header_counts_the_text():
    source = HALL + 'action jump: print "Up!"\noccur 50% print "Drip."'
    compiled, longer_database = (
        compile_source(text, "test.sck") for text in (source, source.replace("Drip", "Drip, drip"))
    )
    assert [action.verb == database.AUTOMATIC for action in compiled.actions] == [True, False]
    assert int(dat_format.render_database(longer_database).split()[0]) - int(
        dat_format.render_database(compiled).split()[0]
    ) == len(", drip")


@pytest.mark.parametrize(
    ("source", "expected_error"),
    [
        (HALL + "exit north hal", "2: there is no room called hal; did you mean hall?"),
        (HALL + 'item key "Key\n', "2: this quote is never closed"),
        (HALL + "action jump when caried key", "2: expected a condition, found 'caried'; did you mean carried?"),
        (HALL + "action jump:\nget key", "3: there is no item called key"),
        (HALL + "\n" + HALL, "3: there is already a room called hall"),
        (HALL + "action jump: set_flag 40", "2: expected a number from 0 to 31, found '40'"),
        (HALL + "action jump: goto", "2: expected goto's room, found the end of the file"),
        ("", "1: a game needs from 1 to 254 rooms"),
    ],
)
def test_an_error_gives_file_line_and_cause(cli, tmp_path, source, expected_error):
    (tmp_path / "game.sck").write_text(source)
    result = cli("compile", tmp_path / "game.sck", "-o", tmp_path / "game.dat")
    assert (result.status, (tmp_path / "game.dat").exists()) == (2, False)
    assert result.err.startswith(f"{tmp_path / 'game.sck'}:{expected_error}")


def test_a_truncated_database_error_gives_file_and_line(cli, tmp_path):
    (tmp_path / "half.dat").write_text(cli("compile", "kite").out[:900])
    with pytest.raises(AdventError, match=r"half\.dat:\d+: "):
        advent.load(tmp_path / "half.dat")


def test_a_compiled_game_plays_as_its_source_does(cli, tmp_path):
    cli("compile", catalog.resolve_game_path("ferryman"), "-o", tmp_path / "game.dat")
    assert cli("replay", ROOT / "tests/transcripts/ferryman-win.txt", "--game", tmp_path / "game.dat").status == 0


ITEMS = range(6)
CONDITIONS = st.lists(st.tuples(st.sampled_from(["here", "!carried", "exists"]), st.sampled_from(ITEMS)), max_size=12)
RESULTS = st.lists(st.tuples(st.sampled_from(["get", "drop", "destroy", "print"]), st.sampled_from(ITEMS)), max_size=14)


def simulate_unsplit_action(conditions, results, locations, max_load):
    """Return the messages that the action would print if lines had no size limit. Mutates `locations`."""
    satisfying_locations = {"here": {"here"}, "!carried": {"here", "nowhere"}, "exists": {"here", "carried"}}
    printed = []
    for result, item in (
        results if all(locations[item] in satisfying_locations[condition] for condition, item in conditions) else ()
    ):
        if result == "get" and locations.count("carried") >= max_load:
            break
        if result == "print":
            printed.append(f"message{item}")
        else:
            locations[item] = {"get": "carried", "drop": "here", "destroy": "nowhere"}[result]
    return printed


@settings(max_examples=300)
@given(CONDITIONS, RESULTS, st.sampled_from(["action jump", "occur"]), st.integers(1, 4), st.sampled_from(ITEMS))
def test_splitting_a_long_action_keeps_its_meaning(conditions, results, head, max_load, absent_item):
    locations = ["nowhere" if item == absent_item else "here" for item in ITEMS]
    source = [
        f"{HALL} maxload {max_load}",
        *(f'item item{item} "item{item}" {"nowhere" * (item == absent_item)}' for item in ITEMS),
        f"{head}:",
        *(f"and {condition} item{item}" for condition, item in conditions),
        *(f"print message{item}" if result == "print" else f"{result} item{item}" for result, item in results),
        "action jump:",
    ]
    written = dat_format.render_database(compile_source("\n".join(source), "test.sck"))
    game = Game(convert_to_cave(dat_format.parse_database(written, "test.dat"), "test.dat", "", "adams"), 1)
    for reply in [game.output] * (head == "occur") + [None, None]:
        assert re.findall(r"message\d", reply or game.send("jump")) == simulate_unsplit_action(
            conditions, results, locations, max_load
        )
        assert game.inventory == [f"item{item}" for item in ITEMS if locations[item] == "carried"]
        assert re.findall(r"item\d", game.view) == [f"item{item}" for item in ITEMS if locations[item] == "here"]
