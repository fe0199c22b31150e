"""Structural defects are reported, and never change the parsed cave silently."""

import csv
import io
import re

import attrs
import pytest

import advent
from advent import AdventError, Game
from advent.editions.detection import parse_cave
from advent.model.travel import DestinationKind
from tests.builders import CORRIDOR, build_woods_text
from tests.support import get_shared_path

REAL_FILES = [
    *("data/crowther.dat", "data/woods350.dat", "data/woods430.dat", "wild/its448-adv4db.dat"),
    *("wild/decus-rt11-atext.txt", "wild/lupi0440-advII-plain.txt", "wild/mcdo0551-advdat.dat"),
]


def read_lines(name):
    return get_shared_path(name).read_text().splitlines()


def parse_lines(lines):
    return parse_cave("\n".join(lines))


def find_terminator_indexes(lines):
    return [index for index, line in enumerate(lines) if re.match(r"\s*-1(?!\d)", line)]


def list_codes(cave):
    return [code for _, code, *_ in cave.diagnostics]


def get_contents(cave):
    return attrs.asdict(cave, recurse=False) | {"text": None, "diagnostics": None}


@pytest.mark.parametrize(
    ("name", "expected_status", "expected_text"),
    [
        ("no-final-zero", 0, ":45: warning: the file ends after section 12 without the final 0"),
        ("comment-line", 0, "0 errors, 0 warnings"),
        ("split-text", 1, ":5: error: room 2: the text of room 2 is split: it starts on line 3"),
        ("unclosed-section", 1, ":5: error: section 1 has no closing -1"),
    ],
)
def test_check_reports_the_defect(cli, name, expected_status, expected_text):
    result = cli("check", get_shared_path(f"cases/{name}.dat"))
    assert (result.status, expected_text in result.out) == (expected_status, True), result.out


@pytest.mark.parametrize("name", [*REAL_FILES, "cases/control.dat"])
def test_a_missing_terminator_is_reported_after_any_section(name):
    lines = read_lines(name)
    expected = get_contents(parse_lines(lines))
    *indexes, last_index = find_terminator_indexes(lines)
    for index in indexes:
        cave = parse_lines([*lines[:index], "", *lines[index + 1 :]])
        assert (list_codes(cave), get_contents(cave) == expected) == (["unclosed-section"], True), index
    with pytest.raises(AdventError, match="no closing -1 before the final 0"):
        parse_lines([*lines[:last_index], *lines[last_index + 1 :]])


@pytest.mark.parametrize("name", REAL_FILES)
def test_a_file_truncated_between_sections_is_refused_unless_its_required_sections_remain(name):
    lines = read_lines(name)
    indexes = find_terminator_indexes(lines)
    required_count = {"data/crowther.dat": 6, "data/woods430.dat": 13}.get(name, 11)
    for index in indexes[: required_count - 1]:
        with pytest.raises(AdventError, match="is it truncated"):
            parse_lines(lines[: index + 1])
    for index in indexes[required_count - 1 :]:
        assert list_codes(parse_lines(lines[: index + 1])) == ["no-final-zero"]


@pytest.mark.parametrize("text", ["1\ta\n2\n2\tb", "1\ta\n2\tb\n2\n3\tc", "1\ta\n2\n3\tc", "2\ta\n2"])
def test_a_blank_line_of_text_is_not_a_section_header(text):
    assert list_codes(parse_cave(f"1\n{text}\n-1\n3\n1\t2\t2\n-1\n4\n2\tEAST\n-1\n0\n")) == []


@pytest.mark.parametrize(
    ("line", "inserted_lines", "expected"),
    [
        ("3\troom 3", "33\tb\n3\tc", "room 3"),
        ("1\troom 1 again", "2\tb\n1\tc", "room 1"),
        ("54\t54", "540\tb\n54\tc", "message 54"),
        ("2\tlamp", "20\tb\n2\tc", "object 2"),
        ("100\tlamp 1", "900\tb\n100\tc", "object 2 numbered 100"),
        ("50\tnovice", "5\tb\n50\tc", "rank 50"),
    ],
)
def test_a_split_text_is_reported(line, inserted_lines, expected):
    cave = parse_cave(build_woods_text(lamp=1).replace(f"\n{line}\n", f"\n{line}\n{inserted_lines}\n"))
    ((_, code, _, _, message),) = cave.diagnostics
    assert (code, message.partition(" is split")[0]) == ("split-text", f"the text of {expected}")


def test_sections_after_the_final_zero_are_reported():
    assert list_codes(parse_cave(build_woods_text().replace("-1\n10\n", "-1\n0\n10\n"))) == ["ignored-sections"]


@pytest.mark.parametrize("widths", [(8, 7, 7), (7, 8, 8), (4, 6, 5), (8, 10, 4), (5, 8, 6)])
def test_column_widths_may_differ_by_section(widths):
    text_width, travel_width, word_width = widths
    lines = [
        *("1", f"{1:{text_width}}Hall", f"{2:{text_width}}3 doors", "-1"),
        *("3", *("".join(f"{field:{travel_width}}" for field in row) for row in [(1, 101002, 43), (2, 1, 43)]), "-1"),
        *("4", f"{43:{word_width}}EAST", f"{1001:{word_width}}KEYS", "-1", "7", "-1", "0"),
    ]
    cave = parse_lines(lines)
    assert [room.long.text for room in cave.rooms.values()] == ["Hall", "3 doors"]
    assert [(row.room, row.destination, row.motions) for row in cave.travel_rules] == [(1, 2, (43,)), (2, 1, (43,))]
    assert [(word.code, word.text) for word in cave.vocabulary] == [(43, "EAST"), (1001, "KEYS")]


def test_a_comment_is_not_a_continuation_line():
    lines = read_lines("cases/mixed-widths.dat")
    assert parse_lines([*lines[:2], "# note", *lines[2:]]).rooms[1].long.text == "You are in a hall."


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_spreadsheet_export_has_the_same_texts(delimiter):
    text = build_woods_text().replace("room 2", 'A "door", and,').replace("room 3", '"Hello"')
    output = io.StringIO()
    rows = [[*line.split("\t"), *[""] * 6][:6] for line in text.splitlines()]
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert parse_cave(output.getvalue()).list_texts() == parse_cave(text).list_texts()


@pytest.mark.parametrize("room_count", [301, 320, 450])
@pytest.mark.parametrize("conditional_rows", [[], ["4 50001 45", "4 501 45"]])
def test_too_many_rooms_are_refused_for_that_reason(room_count, conditional_rows):
    numbers = range(5, room_count + 1)
    text = build_woods_text([*CORRIDOR, *conditional_rows, *(f"{number - 1} {number} 43" for number in numbers)])
    cave = parse_cave(text.replace("room 4\n", "room 4\n" + "".join(f"{number}\troom\n" for number in numbers)))
    assert (cave.travel_rules[-1].destination_kind, cave.travel_rules[-1].destination) == (
        DestinationKind.ROOM,
        room_count,
    )
    with pytest.raises(AdventError, match="room 301 exceeds the limit of 300 rooms"):
        Game(cave)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("k.sck.txt", b'# Kite\nstart garden\nroom garden "garden"\n', r"ScottKit source.*\.sck"),
        ("win.txt", b"#! edition: woods350\n#! seed: 1\nWELCOME\n\n> no\n", "transcript"),
        ("log.txt", b"WELCOME\n> no\nOK\n", "transcript"),
        ("save.json", b'{"format": "advent-save", "version": 1}', "saved game"),
        ("advent.dat", b"\n<!DOCTYPE html>\n<html>" + b"<br>" * 5000, "HTML page"),
        ("cave.toml", b"[landmarks]\nstart = 2\n", "TOML configuration"),
        ("cave.dat", b"{\\rtf1\\ansi 1\\par", "RTF"),
        ("cave.dat", b"PK\x03\x04\xff\xfe", "ZIP archive"),
        ("cave.dat", b"\x1f\x8b\x08", "gzip archive"),
        ("cave.dat", b"\n", "empty"),
        ("cave.dat", b"My cave\n1\n1\tHall\n-1\n0\n", "a comment must start with #"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_type_is_identified(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AdventError) as error:
        advent.load(tmp_path / name)
    assert re.search(expected, str(error.value).removeprefix(str(tmp_path / name)))


def test_a_file_that_starts_with_its_travel_section_is_not_an_adams_database(tmp_path):
    (tmp_path / "cave.dat").write_text("3\n" + "1\t1\t2\t3\n" * 4 + "-1\n1\n1\tHall\n-1\n4\n2\tEAST\n-1\n0\n")
    assert advent.load(tmp_path / "cave.dat").rooms[1].long.text == "Hall"
