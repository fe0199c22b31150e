"""Whole games against the original, for a number of turns."""

from itertools import pairwise

import pytest

from advent.conformance.planning import plan_puzzles
from tests.conformance.support import create_run, play_turns

BARREN_ROOM, REPOSITORY = 130, 115  # behind the troll, and after the closing
RESERVOIR_BOTTOM = 168  # in the 430
DWARF_KILLED, CAVE_CLOSED = 47, 132  # messages


@pytest.mark.slow
def test_the_350_is_played_by_its_plan_to_the_ending():
    run, lines = create_run("woods350")
    run.selector.adopt_plan(plan_puzzles(run.cave))
    play_turns(run, 10_000)

    assert run.findings.list_findings() == []
    assert run.covered >= {("room", BARREN_ROOM), ("room", REPOSITORY)}
    assert run.covered >= {("text", run.cave.messages[number].line) for number in (DWARF_KILLED, CAVE_CLOSED)}
    assert len([line for kind, line in run.covered if kind == "row"]) > 450  # of 493; the plan alone takes under 300
    assert ("kill drago", "yes") in set(pairwise(lines))
    assert list(pairwise(lines)).count(("throw axe", "take axe")) > 10  # a test of THROW alone would type few


@pytest.mark.slow
def test_the_430_is_played_with_the_magic_word_that_the_port_has_drawn():
    run, _ = create_run("woods430")
    run.selector.adopt_plan(plan_puzzles(run.cave))
    play_turns(run, 10_000)

    assert run.findings.list_findings() == []
    assert ("room", RESERVOIR_BOTTOM) in run.covered
