import pytest

import advent
from advent import Game
from advent.analysis.diff.comparison import render_diff
from advent.editions.adams import dat_format
from advent.editions.adams.conversion import convert_to_cave
from advent.editions.adams.database import Dialect
from advent.editions.adams.dialect import detect_dialect
from advent.editions.adams.scottkit.compiler import compile_source
from advent.editions.adams.scottkit.decompiler import decompile
from tests.support import get_shared_path

ROOMS = 'room hall "hall" exit north yard item pear "Pear" called pear item wasp "Wasp" nowhere room yard "yard"\n'
SCOTTKIT = ROOMS + 'action wait: print "Time passes." comment "[dialect scottkit]"\n'
REFUSAL = 'action get pear when here wasp print "Ouch."\n'
GUARD = "action get pear when here wasp get pear\n"
TEN_ITEMS = "".join(f'item jar{index} "Jar" nowhere ' for index in range(9)) + 'item candle "Candle" carried\n'


def compile_cave(source):
    """Compile `source`, then render and parse it, so that only what the .dat format stores has an effect."""
    return parse_cave(dat_format.render_database(compile_source(source, "test.sck")))


def parse_cave(text):
    return convert_to_cave(dat_format.parse_database(text, "test.dat"), "test.dat", "", "adams")


def compile_untagged(source, padding):
    """With `padding` "", the verb table is laid out as ScottKit lays it out."""
    text = dat_format.render_database(compile_source("fallback 0 " + source, "test.sck"))
    if padding != " ":  # other compilers do not compute the header's size field
        text = "0\n" + text.partition("\n")[2]
    return parse_cave(text.replace("[dialect adams]", "").replace('" "', f'"{padding}"'))


def send_commands(cave, *commands):
    game = Game(cave, 1)
    return [game.send(command) for command in commands][-1]


def assert_round_trip(cave):
    recompiled = compile_cave(decompile(cave.program.database))
    assert render_diff(cave, recompiled) == "No differences."
    return recompiled


@pytest.mark.parametrize(
    ("actions", "padding", "expected_reply"),
    [
        (GUARD, ".", "I can't do that yet."),
        (GUARD, "", "O.K."),
        (REFUSAL, ".", "O.K."),
        (REFUSAL + 'item fig "Fig" called fig action get fig when here wasp get fig', ".", "O.K."),
        (REFUSAL + "action shake: get pear action drop pear: drop pear", ".", "I can't do that yet."),
    ],
)
def test_database_structure_decides_whether_get_lines_are_guards(actions, padding, expected_reply):
    cave = compile_untagged(ROOMS + actions, padding)
    assert send_commands(cave, "get pear").startswith(expected_reply)
    assert send_commands(assert_round_trip(cave), "get pear").startswith(expected_reply)


@pytest.mark.parametrize(("setting", "expected_reply"), [("", "O.K."), ("fallback 0 ", "I can't do that yet.")])
def test_fallback_setting_survives_compilation(setting, expected_reply):
    assert send_commands(compile_cave(setting + ROOMS + REFUSAL), "get pear").startswith(expected_reply)


def test_classic_databases_keep_their_guards_and_round_trip():
    for path in get_shared_path("transcripts/adams/data").iterdir():
        cave = advent.load(path)
        assert detect_dialect(cave.program.database) is Dialect.ADAMS
        assert_round_trip(cave)


@pytest.mark.parametrize("name", ["guarded-get", "rooms-only", "many-messages", "renumbered-messages"])
def test_small_database_round_trips(name):
    assert_round_trip(advent.load(get_shared_path(f"cases/{name}.dat")))


def test_header_count_of_minus_one_means_an_empty_table():
    assert "yard" in send_commands(advent.load(get_shared_path("cases/rooms-only.dat")), "east")


@pytest.mark.parametrize(
    ("source", "commands", "expected_text"),
    [
        (ROOMS + 'action go "north" when here pear print "Blocked."', ["n"], "Blocked."),
        (ROOMS + 'action go "north" when here wasp print "Blocked."', ["n"], "yard"),
        (ROOMS + 'item dial "On/off dial" called dial at hall action list: inventory', ["get dial", "list"], "On/off"),
        (SCOTTKIT + 'action sound horn: print "Toot."', ["sound horn"], "Toot."),
        (SCOTTKIT + 'action sound horn: print "Toot."', ["s"], "can't go"),
        (SCOTTKIT + "action go gate: goto yard", ["gate"], "yard"),
        (SCOTTKIT + "action look: look", ["l"], "hall"),
        (SCOTTKIT + "maxload 0 action grab: superget wasp", ["grab", "get pear"], "O.K."),
        (SCOTTKIT + "occur set_dark", ["west"], "The game is now over."),
        ('lighttime 1 room hall "hall" ' + TEN_ITEMS + "action list: inventory", ["list", "list"], "Candle"),
        ('room hall "hall" ' + TEN_ITEMS + "occur set_dark action look: look", ["look"], "hall"),
        ('room hall "hall" exit north "" room "" "attic" item "" "Box" at ""', ["n"], "Box"),
        (ROOMS + "action count: set_counter 5000 print_counter", ["count"], "5000"),
    ],
)
def test_scottkit_rule_applies(source, commands, expected_text):
    cave = compile_cave(source)
    assert expected_text in send_commands(cave, *commands)
    assert expected_text in send_commands(assert_round_trip(cave), *commands)


def test_messages_after_the_99th_are_printed_from_any_position():
    texts = [f"m{index}" for index in range(160)]
    actions = [f"action v{index // 4}: " * (index % 4 == 0) + f"print {text}" for index, text in enumerate(texts)]
    cave = compile_cave(ROOMS + " ".join(actions))
    assert len(cave.program.database.actions) == 40
    assert [text for index in range(40) for text in send_commands(cave, f"v{index}").split()] == texts
    long_action = compile_cave(ROOMS + "action sing: " + " ".join(f"print {text}" for text in texts))
    assert send_commands(assert_round_trip(long_action), "sing").split() == texts


def test_translated_builtin_words_round_trip():
    cave = assert_round_trip(compile_cave('wordlen 4 builtin get nimm builtin north nord builtin up "" ' + ROOMS))
    assert send_commands(cave, "nimm pear").startswith("O.K.")
    assert "yard" in send_commands(cave, "nord")


def test_backslashes_in_a_message_round_trip():
    cave = assert_round_trip(compile_cave(ROOMS + r'action read: print \"C:\new\table"'))
    assert send_commands(cave, "read") == r"C:\new\table"


def test_decompiled_source_has_additions_only_in_comments():
    source = ROOMS + GUARD + "fallback 0 treasures 3 flagname seen 1 occur set_flag seen verbgroup hum"
    source += ' item cup "Cup" getword mug at _ROOM50'
    cave = compile_cave(source)
    lines = decompile(cave.program.database).splitlines()
    scottkit_words = {word for line in lines for word in line.partition("#")[0].split()}
    assert scottkit_words.isdisjoint({"fallback", "treasures", "flagname", "getword", "_ROOM50"})
    assert 'action HUM " "' in lines  # ScottKit omits a verb that no action uses
    assert_round_trip(cave)


def test_diff_reports_a_changed_message_by_its_text():
    old, new = (compile_cave(ROOMS + f'action hum: print "{text}"') for text in ("La.", "Do."))
    assert '- message: "La."\n  + message: "Do."' in render_diff(old, new)


def test_no_break_spaces_are_read_as_spaces():
    assert compile_source('room hall "great\N{NO-BREAK SPACE}hall"', "test.sck").rooms[1].text == "great hall"


def test_our_verb_table_without_gaps_is_not_taken_for_scottkits():
    source = ROOMS + " ".join(f"action v{index}: look" for index in range(30))
    assert detect_dialect(compile_untagged(source, " ").program.database) is Dialect.ADAMS


def test_item_whose_only_get_line_is_a_refusal_can_be_taken():
    assert send_commands(advent.load(get_shared_path("cases/guarded-get.dat")), "get pear").startswith("O.K.")
