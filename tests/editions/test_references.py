"""The editions' declarations of what their rules use and do, against their source code and their recordings."""

import ast
import inspect
from collections import Counter
from functools import cache
from importlib import import_module

import attrs
import pytest

import advent
from advent.analysis.xref import CrossReference
from advent.editions.crowther import dwarves, movement, turn, verbs
from advent.editions.crowther import messages as crowther_messages
from advent.editions.references import ROOM, StateChange
from advent.editions.registry import get_spec
from advent.editions.woods import messages as woods_messages
from advent.editions.woods.analysis.references import CORE_MESSAGES
from advent.editions.woods.state import decode_item_state
from advent.engine.instrumentation import Instrumentation
from advent.model.travel import NOWHERE
from advent.model.vocabulary import Vocabulary, WordKind
from advent.transcripts.reader import parse_transcript
from tests.editions.rule_sets import RULE_SETS, RULE_SETS_BY_MODULE
from tests.support import CLASSICS, ROOT, get_data_path, get_shared_path, load_classic


def list_attributes(source, owner):
    """Return each name that follows `owner.` in the functions of `source`."""
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef | ast.Lambda)]
    nodes = [node for function in functions for node in ast.walk(function) if isinstance(node, ast.Attribute)]
    return {node.attr for node in nodes if ast.unparse(node.value).rpartition(".")[2] == owner}


def list_declared_roles(rules):
    yield from (*rules.required_roles, *rules.subjects, *rules.used_roles, *rules.item_describers)
    yield from (role for entry in rules.verb_rules for role in entry.roles)
    yield from (role for _, _, role, _ in rules.default_items)
    for role, _, _, required_roles, _ in *rules.placements, *rules.state_changes:
        yield from (role, *required_roles)


def test_every_rule_set_has_a_source():
    assert {*rule_sets for rule_sets in RULE_SETS_BY_MODULE.values()} == {*RULE_SETS}


@pytest.mark.parametrize("module_name", RULE_SETS_BY_MODULE)
def test_a_rule_set_declares_what_its_source_names(module_name):
    source, rule_sets = inspect.getsource(import_module(module_name)), RULE_SETS_BY_MODULE[module_name]
    messages = {*rules.used_messages for rules in rule_sets}
    messages |= {*texts for rules in rule_sets for _, texts in rules.required_texts.values()}
    named_messages = {vars(woods_messages)[key] for key in list_attributes(source, "msg")} - {woods_messages.SILENCE}
    landmarks = {*(*rules.landmarks, *rules.used_landmarks) for rules in rule_sets}
    roles = {role.name for rules in rule_sets for role in list_declared_roles(rules)}
    undeclared = {
        "messages": named_messages - messages,
        "landmarks": list_attributes(source, "landmarks") - landmarks,
        "roles": list_attributes(source, "roles") - roles,
    }
    assert not any(undeclared.values()), undeclared


def test_the_core_declares_the_messages_that_its_source_names():
    source = "".join(path.read_text() for path in (ROOT / "advent/editions/woods").glob("*.py"))
    keys = list_attributes(source, "msg") - {"SILENCE", "FIRST_OBITUARY", "DEAD_AT_CLOSING"}
    assert {vars(woods_messages)[key] for key in keys} <= {*messages for messages in CORE_MESSAGES.values()}


def list_rule_messages(cave):
    targets = {*reference.targets for reference in get_spec(cave).describe_rules(cave).references}
    return {number for number in range(300) if (WordKind.MESSAGE, number) in targets}


def test_crowther_declares_the_messages_that_his_source_names():
    source = "".join(map(inspect.getsource, (dwarves, movement, turn, verbs)))
    messages = {vars(crowther_messages)[key] for key in list_attributes(source, "msg")}
    assert {message for message in messages if message and isinstance(message, int)} <= list_rule_messages(
        load_classic("crowther")
    )


class LineMarker(Instrumentation):
    def wrap_text(self, text, source):
        return text and f"\0{source.line}\0{text}"


@attrs.frozen
class Trace:
    lines: Counter = attrs.Factory(Counter)  # of the texts that were printed
    states: set = attrs.Factory(set)  # (item, new state)


@cache
def trace_recordings(edition):
    cave, trace = load_classic(edition), Trace()
    for path in sorted(get_shared_path(f"transcripts/{edition}").glob("*.txt")):
        transcript = parse_transcript(path.read_text(), str(path))
        if transcript.header["data"] != get_data_path(edition).name:
            continue
        game = advent.Game(cave, transcript.seed, instrumentation=LineMarker())
        state, output = game._state, [game.output]
        for recorded_turn in transcript.turns[1:]:
            old_states = state.item_states.copy()
            output.append(game.send(recorded_turn.command))
            if old_states == state.item_states:
                continue
            for item in cave.items:
                item_state = decode_item_state(state.item_states[item])
                if item_state != decode_item_state(old_states[item]):
                    trace.states.add((item, item_state))
        trace.lines.update(map(int, "".join(output).split("\0")[1::2]))
    return trace


@pytest.mark.parametrize("edition", [*CLASSICS, "its448", "lupi440"])
def test_every_message_in_the_recordings_has_a_listed_use(edition):
    cave, trace = load_classic(edition), trace_recordings(edition)
    cross_reference = CrossReference(cave)
    printed = {number for number, text in cave.messages.items() if text.line in trace.lines}
    kinds = {n: {other.kind for other in cross_reference.list_references({(WordKind.MESSAGE, n)})} for n in printed}
    assert len(printed) > 60
    assert [number for number in printed if kinds[number] == {"definition"}] == []


@pytest.mark.parametrize("edition", [*CLASSICS, "its448", "lupi440"])
def test_every_declared_state_occurs_in_the_recordings(edition):
    cave, trace = load_classic(edition), trace_recordings(edition)
    effects = get_spec(cave).describe_rules(cave).effects
    states = {(effect.item, effect.state) for effect in effects if isinstance(effect, StateChange) and effect.state}
    transient_states = {(48, 1), (48, 3)} if edition == "lupi440" else set()  # the giant grabs within a turn
    assert states - trace.states == transient_states


def test_every_arrival_in_the_adams_recordings_is_declared():
    directory, arrival_count = get_shared_path("transcripts/adams"), 0
    for path in sorted(directory.glob("*-01.txt")):
        transcript = parse_transcript(path.read_text(), str(path))
        cave = advent.load(directory / "data" / transcript.header["data"])
        placements = {(effect.item, effect.room) for effect in get_spec(cave).describe_rules(cave).effects}
        placed_items = {item for item, room in placements if room != NOWHERE}
        game = advent.Game(cave, transcript.seed)
        for recorded_turn in transcript.turns[1:]:
            absent_items = [item for item, room in enumerate(game._state.item_locations) if room == NOWHERE]
            game.send(recorded_turn.command)
            arrived_items = {item for item in absent_items if game._state.item_locations[item] != NOWHERE}
            assert arrived_items <= placed_items
            arrival_count += len(arrived_items)
    assert arrival_count > 100


@pytest.mark.parametrize(
    ("keys", "messages"),
    [
        (("DRAGO",), {152, 154}),
        (("BEAR", "CHAIN"), {41, 141, 164, 165, 166, 168, 169, 170, 171, 172, 173}),
        (("BIRD", "SNAKE"), {26, 27, 30, 45, 46, 100, 101, 137}),
        (("CHEST",), {127, 128, 186}),
        (("MAGAZ",), {190}),
        (("DWARF", "DWARV"), {2, 3, 103, 116, 128}),
    ],
)
def test_nothing_is_listed_for_a_puzzle_that_the_cave_lacks(keys, messages):
    cave = load_classic("woods350")
    reduced_cave = attrs.evolve(cave, vocabulary=Vocabulary(word for word in cave.vocabulary if word.text not in keys))
    assert messages <= list_rule_messages(cave)
    assert messages & list_rule_messages(reduced_cave) == set()


def test_a_landmark_is_not_listed_without_its_puzzle():
    cave = load_classic("woods350")
    reduced_cave = attrs.evolve(cave, vocabulary=Vocabulary(word for word in cave.vocabulary if word.text != "CHEST"))
    kinds = [{other.kind for other in CrossReference(c).list_references({(ROOM, 114)})} for c in (cave, reduced_cave)]
    assert kinds[0] - kinds[1] == {"landmark", "rule"}


def test_the_430_does_not_list_the_messages_that_it_withdrew():
    assert {13, 60} & list_rule_messages(load_classic("woods430")) == set()


def test_the_dwarves_of_the_440_are_declared_to_take_only_their_loot():
    cave = load_classic("lupi440")
    state, effects = advent.Game(cave, 1)._state, get_spec(cave).describe_rules(cave).effects
    required_items = {effect.item: effect.required_items for effect in effects if "dwarf carries" in effect.cause}
    assert required_items.keys() == state.loot_homes.keys()
    assert (required_items[state.roles.horn], required_items[state.roles.crown]) == ((), (state.roles.crown,))


def test_a_treasure_is_declared_to_be_found_in_one_state():
    cave = load_classic("its448")
    roles, effects = advent.Game(cave, 1)._state.roles, get_spec(cave).describe_rules(cave).effects
    discoveries = [(effect.item, effect.state) for effect in effects if effect.cause == "find it"]
    assert len(dict(discoveries)) == len(discoveries)
    assert [dict(discoveries)[item] for item in (roles.gold, roles.rug, roles.sword)] == [0, 1, 1]
