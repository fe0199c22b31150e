import pytest

import advent
from advent import AdventError
from advent.editions.detection import parse_cave
from advent.model.cave import Liquid
from advent.model.travel import Carrying, DestinationKind
from tests.builders import build_crowther_text, build_woods_text

TEXT = build_woods_text(
    ["1 101002 43 39", "1 593 43", "2 1 1"], bits=["0 1 2", "2 1"], hints=["4 3 2 62 63"], keys=(1, 2)
)


def summarize_cave(cave):
    return (
        {number: (room.long.text, room.is_lit, room.is_forced) for number, room in cave.rooms.items()},
        [
            (rule.room, rule.motions, rule.condition, rule.destination_kind, rule.destination)
            for rule in cave.travel_rules
        ],
        [(word.text, word.code) for word in cave.vocabulary],
        {number: (item.location, [state.text for state in item.states]) for number, item in cave.items.items()},
        {number: text.text for number, text in cave.messages.items()},
    )


def test_every_record_has_its_line_number():
    cave, lines = parse_cave(TEXT), ["", *TEXT.split("\n")]
    rule = cave.travel_rules[0]
    assert (rule.condition, rule.destination_kind, rule.destination, rule.motions) == (
        Carrying(1),
        DestinationKind.ROOM,
        2,
        (43, 39),
    )
    assert lines[rule.line] == "1\t101002\t43\t39"
    assert lines[cave.rooms[3].long.line] == "3\troom 3"
    assert lines[cave.items[1].line] == "1\t1\t2"
    assert lines[cave.hints[4].line] == "4\t3\t2\t62\t63"


def test_a_forced_room_loses_its_bits():
    rooms = parse_cave(TEXT).rooms
    assert (rooms[1].is_lit, rooms[1].liquid, rooms[2].is_lit, rooms[2].is_forced) == (True, Liquid.WATER, False, True)


@pytest.mark.parametrize(
    "transform",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "  \n\n"),
        lambda text: text.rstrip("\n"),
        lambda text: text.expandtabs(8),
        lambda text: text.expandtabs(4),
        lambda text: text.replace("\t", " "),
        lambda text: text.replace("\t", " " * 8),
        lambda text: text.replace("\t", ","),
        lambda text: text.expandtabs(8).replace("  ", "\xa0\xa0").replace("\xa0 ", "\xa0\xa0"),
        lambda text: "# heading\n" + text.replace("\n", "\n  # -1 note\n"),
        lambda text: text.removesuffix("0\n"),
        lambda text: text.replace("KEYS", "keys"),
        lambda text: text.replace("\n-1\n", "\n-1\tEND\n\f"),
    ],
)
def test_line_format_does_not_affect_the_result(tmp_path, transform):
    path = tmp_path / "my café [1].dat"
    path.write_text(transform(TEXT), newline="")
    assert summarize_cave(advent.load(path)) == summarize_cave(parse_cave(TEXT))


def test_the_encoding_option_is_recommended_and_works(tmp_path):
    path = tmp_path / "cave.dat"
    path.write_text(TEXT.replace("room 2", "café"), encoding="cp1252")
    with pytest.raises(AdventError, match=r"cave.dat:3: not utf-8 text.*--encoding"):
        advent.load(path)
    assert advent.load(path, encoding="cp1252").rooms[2].long.text == "café"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1\t593\t43", "1\t59x\t43", "expected a number"),
        ("1\t593\t43", "1\t593", "no motion"),
        ("1\t593\t43", "1\t-593\t43", "negative"),
        ("1\t593\t43", "1\t5930000000000\t43", "9 digits"),
        ("3\troom 3", "room 3", "must start with its number"),
        ("8\tBACK", "8", "a number and then a word"),
        ("4\t3\t2\t62\t63", "4\t3", "at least 5 numbers"),
    ],
)
def test_an_invalid_record_is_reported_with_its_line_number(cli, tmp_path, old, new, message):
    path = tmp_path / "bad.dat"
    path.write_text(TEXT.replace(old, new))
    status, _, error = cli("play", path)
    assert status == 2
    assert error.startswith(f"{path}:{TEXT.split(chr(10)).index(old) + 1}: ")
    assert message in error


def test_a_truncated_file_is_refused():
    lines = build_woods_text().splitlines(keepends=True)
    for end in range(len(lines) - 1):
        with pytest.raises(AdventError):
            parse_cave("".join(lines[:end]))


TEXT_BY_EDITION = {
    "crowther": build_crowther_text(["1 2 43"]),
    "woods350": TEXT,
    "woods430": build_woods_text(is_430=True),
}


@pytest.mark.parametrize("edition", TEXT_BY_EDITION)
def test_the_edition_is_detected_and_a_wrong_one_refused(edition):
    assert (
        parse_cave(TEXT_BY_EDITION[edition]).edition
        == parse_cave(TEXT_BY_EDITION[edition], edition=edition).edition
        == edition
    )
    for other_edition in TEXT_BY_EDITION.keys() - {edition}:
        with pytest.raises(AdventError, match=f"structure of {edition}"):
            parse_cave(TEXT_BY_EDITION[edition], edition=other_edition)


def test_control_characters_are_replaced():
    assert "\x1b" not in parse_cave(TEXT.replace("room 2", "\x1b[2J")).rooms[2].long.text
