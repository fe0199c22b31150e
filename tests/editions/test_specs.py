import json
import pickle
import subprocess
import sys

import pytest

import advent
from advent.analysis.checks.runner import check_cave
from advent.analysis.exits import build_exit_table
from advent.analysis.graph import build_move_graph
from advent.editions import detection, registry
from advent.editions.relatives.spec import RelativeSpec
from advent.editions.woods350.spec import Woods350Spec
from tests.builders import CORRIDOR, build_woods_text
from tests.support import CLASSICS, get_shared_path, load_classic

UNKNOWN_VERBS = [f"{2040 + index} V{index}" for index in range(4)]


def list_imported_modules(statement):
    script = f"import json, sys, advent; {statement}; print(json.dumps([*sys.modules]))"
    return json.loads(subprocess.check_output([sys.executable, "-c", script]))


def register_spec(monkeypatch, key, spec_type, successor_key):
    order = registry.list_detection_order()
    order.insert(order.index(successor_key), key)
    monkeypatch.setitem(registry._RELATIVES, key, spec_type)
    monkeypatch.setattr(detection, "list_detection_order", lambda: order)


def test_playing_the_350_imports_no_other_edition_and_no_analysis():
    modules = list_imported_modules("advent.Game(advent.load('saltmarrow'), 1).send('no')")
    packages = {name.split(".")[2] for name in modules if name.startswith("advent.editions.")}
    assert packages == {"common", "detection", "registry", "spec", "woods", "woods350"}
    assert [name for name in modules if "analysis" in name or "requirements" in name] == []


@pytest.mark.parametrize("edition", CLASSICS)
def test_loading_a_cave_imports_no_rules(edition):
    modules = list_imported_modules(f"advent.load({str(get_shared_path(f'data/{edition}.dat'))!r})")
    assert [name for name in modules if name.startswith("advent.editions.") and name.endswith("rules")] == []


@pytest.mark.parametrize("name", registry.EDITIONS)
def test_an_edition_is_registered_under_its_name(name):
    assert registry.get_spec_by_key(name).name == name


@pytest.mark.parametrize("edition", ["woods350", "woods430"])
def test_a_woods_spec_agrees_with_its_compiled_rules(edition):
    cave = load_classic(edition)
    spec, tables = registry.get_spec(cave), registry.get_rules(cave).tables
    assert spec.routine_descriptions.keys() == tables.travel_handlers.keys()
    assert spec.find_intercepted_motions(cave) == tables.intercepted_motions.keys()
    assert set(spec.verbs) == tables.verbs.keys()


@pytest.mark.parametrize("game", ["saltmarrow", "kite"])
def test_the_mappings_of_a_cave_are_immutable_and_picklable(game):
    cave = pickle.loads(pickle.dumps(advent.load(game)))
    mappings = cave.rooms, cave.items, cave.messages, cave.verb_defaults, cave.hints, cave.wizard_messages, cave.replies
    assert {type(mapping) for mapping in mappings} == {frozendict}


def test_the_reports_use_the_spec_of_a_new_relative(monkeypatch):
    class TeleportSpec(RelativeSpec):
        word_length = 4
        verbs = range(100)

        def resolve_routine(self, cave, routine, room):
            return (1, ("the wand is charged",)) if routine == 304 else None

    text = build_woods_text([*CORRIDOR, "4 304 45"], words=[*UNKNOWN_VERBS, "99 NORTX"])
    assert build_move_graph(build_exit_table(detection.parse_cave(text)))[4][-1].is_unknown_routine
    register_spec(monkeypatch, "teleport", TeleportSpec, "other")
    cave = detection.parse_cave(text)
    assert (cave.edition, build_move_graph(build_exit_table(cave))[4][-1].destination) == ("other", 1)
    assert any("NORTX is never seen, as its first four letters" in finding.message for finding in check_cave(cave))


@pytest.mark.parametrize("requested_edition", [None, "woods350"])
def test_a_port_can_refine_an_edition_and_keep_its_name(monkeypatch, requested_edition):
    class PortSpec(Woods350Spec):
        word_length = 4

    register_spec(monkeypatch, "port", PortSpec, "woods350")
    cave = detection.parse_cave(build_woods_text(), edition=requested_edition)
    assert (cave.edition, registry.get_spec(cave).word_length) == ("woods350", 4)


def test_a_defect_is_reported_once_if_an_edition_rejects_the_content():
    text = build_woods_text(words=UNKNOWN_VERBS).replace("\n3\troom 3\n", "\n3\troom 3\n33\tb\n3\tc\n")
    cave = detection.parse_cave(text.removesuffix("0\n"))
    assert (cave.edition, [code for _, code, *_ in cave.diagnostics]) == ("other", ["no-final-zero", "split-text"])
