import json

import pytest

from advent.analysis.checks.runner import check_cave
from tests.builders import CORRIDOR, build_woods_cave, build_woods_text
from tests.support import get_shared_path

BASELINE_FINDINGS = {(finding.code, finding.message) for finding in check_cave(build_woods_cave())}


def list_new_findings(cave):
    return [
        (finding.severity, finding.code)
        for finding in check_cave(cave)
        if (finding.code, finding.message) not in BASELINE_FINDINGS
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["4 2 44"], ("warning", "shadowed-word")),
        (["4 9 45"], ("error", "missing-room")),
        (["4 350 45"], ("error", "missing-routine")),
        (["4 588 45"], ("error", "missing-message")),
        (["4 1 99"], ("warning", "motion-is-no-word")),
        (["4 50001 45"], ("error", "no-fallback")),
        (["4 1 8"], ("warning", "intercepted-word")),
        (["4 199001 45", "4 2 45"], ("warning", "missing-object")),
        (["1 4 45"], ("warning", "scattered-rows")),
    ],
)
def test_a_defective_row_is_reported(rows, expected):
    assert list_new_findings(build_woods_cave([*CORRIDOR, *rows])) == [expected]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([*CORRIDOR[:3], "3 4 1", "4 3 1"], ("error", "forced-loop")),
        (CORRIDOR[:-1], ("error", "no-way-out")),
        ([*CORRIDOR[:-1], "4 4 44"], ("warning", "no-way-out")),
        ([*CORRIDOR[:4], "4 3 44"], ("warning", "unreachable-room")),
    ],
)
def test_a_defective_room_is_reported(rows, expected):
    assert expected in list_new_findings(build_woods_cave(rows))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["99 NORTHWEST"], ("warning", "word-collision")),
        (["3088 HELP"], ("error", "missing-message")),
        (["2040 DANCE"], ("warning", "unknown-verb")),
        ([f"43 E{number}" for number in range(300)], ("warning", "over-limit")),
    ],
)
def test_a_defective_word_is_reported(words, expected):
    assert list_new_findings(build_woods_cave(words=words)) == [expected]


def test_a_missing_state_is_an_error_and_sets_the_exit_status(cli, tmp_path):
    lines = build_woods_text(lamp=1).split("\n")
    (tmp_path / "cave.dat").write_text("\n".join(line for line in lines if "\tlamp " not in line or "lamp 0" in line))
    (tmp_path / "cave.toml").write_text("[landmarks]\nlast_outside = 1\nfirst_deep = 2\n")
    result = cli("check", tmp_path / "cave.dat")
    assert result.status == 1
    assert "error: the lamp needs 2 state texts, and has 1 [missing-state]" in result.out


def test_crowthers_known_defects_are_reported(cli):
    findings = json.loads(cli("check", get_shared_path("data/crowther.dat"), "--format", "json").out)
    expected = {("shadowed-word", 208, 7), ("missing-routine", 353, 66), ("forced-loop", 254, 20)}
    assert expected <= {(finding["code"], finding["line"], finding["room"]) for finding in findings}


def test_warnings_alone_do_not_fail(cli):
    result = cli("check", "woods350")
    assert (result.status, result.out.splitlines()[-1]) == (0, "0 errors, 7 warnings")


@pytest.mark.parametrize("game", ["saltmarrow", "kite", "ferryman"])
def test_the_bundled_games_have_no_findings(cli, game):
    assert cli("check", game).out == "0 errors, 0 warnings\n"
