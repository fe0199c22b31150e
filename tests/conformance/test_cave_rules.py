"""Runs against an edited copy of a small cave that has its own rules."""

import json
from functools import partial
from itertools import count

import pytest

from advent.conformance.findings import Code
from advent.conformance.planning import plan_puzzles
from advent.conformance.report import format_json, format_summary
from advent.conformance.runner import ConformanceRun
from tests.cave_rules import KEEP, add_rules
from tests.conformance.support import FakeProcess, play_turns

PUSH_RULE = {"verb": "push", "say": "Clank."}
ENDING_RULE = {
    "turns": 1,
    "when": {"room": 2, "present": ["crown"], "not_carrying": ["crown"]},
    "points": 5,
    "say": "The village cheers.",
    "end_game": True,
}


@pytest.fixture
def create_run(tmp_path):
    def create_run_from_sources(source, port_source):
        port_directory = tmp_path / "port"
        port_directory.mkdir()
        create_process = partial(FakeProcess, port_source.load_cave(port_directory), count(1), [])
        return ConformanceRun(source.load_cave(tmp_path), create_process)

    return create_run_from_sources


def test_a_rule_with_a_finding_is_covered(create_run, monkeypatch):
    source = add_rules(KEEP, [PUSH_RULE])
    run = create_run(source, source.replace_config("Clank.", "Clonk."))
    monkeypatch.setattr(run.selector, "iterate_commands", lambda: iter(["no", "push"]))
    play_turns(run, 2)
    (entry,) = json.loads(format_json(run.cave, run.findings.list_findings()))
    assert "covered" not in entry
    assert "rules in keep.toml: 1 of 1\n" in format_summary(run)


def test_an_ending_rule_is_reached_in_the_first_planned_game(create_run):
    source = add_rules(KEEP, [{"verb": "push", "move": {"crown": 3}, "say": "Clank."}, ENDING_RULE])
    run = create_run(source, source.replace_config("The village cheers.", "Nobody is at home."))
    run.selector.adopt_plan(plan_puzzles(run.cave))
    for _ in run.play_games():
        if run.game_count > 1:
            break
    (finding,) = run.findings.list_findings()
    assert finding.code in (Code.REPLY, Code.TEXT)
    assert "The village cheers." in finding.expected
