"""A damaged or forged save raises AdventError, or plays on without an exception."""

import json
import tracemalloc
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from advent import AdventError, Game
from advent.editions.registry import get_rules
from advent.saves.envelope import compute_checksum
from advent.saves.strict_decoding import decode_strictly
from tests.builders import create_woods_game
from tests.saves.support import encode_with_checksum, load_fixture, read_source

FIXTURE_PATHS = sorted(Path(__file__).parent.glob("v*/*.txt"))
FORGED_VALUES = [-(2**63), -2, -1, 0, 1, 7, 150, 2**63 - 1, 10**400, True, "", "stuck", "buy hint", [], [-1], {}, None]
COMMANDS = "yes, look, back, keys, take, take lamp, on, listen, e, w, n, s, u, d, fee, i, score, no, quit, yes"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"room": 999}, "room is 999; expected 0 to \\d+"),
        ({"room": "1"}, r"\$\.room"),
        ({"rng": 0}, "rng is 0"),
        ({"turns": 10**30}, r"\$\.turns"),
        ({"described": "f" * 999}, "the last described room is"),
        ({"moves": [[999, "e", 1, False, False]]}, "a room of a move is 999"),
        ({"moves": [[1, "e", -5, False, False]]}, "a room of a move is -5"),
        ({"moves": [[1, "e" * 9999, 2, False, False]]}, r"\$\.moves"),
        ({"described": "-1"}, r"\$\.described"),
        ({"items": {"location": []}}, r"\$\.items"),
        ({"items": {"location": {"1": 999}}}, "location is 999"),
        ({"items": {"location": {"-1": 1}}}, "an index of location is -1"),
        ({"rooms": {"items": {"1": [99]}}}, "items is 99"),
        ({"variables": {"parser.verb": 77}}, "parser.verb is 77"),
        ({"variables": {"question.name": "riddle"}}, "question.name is 'riddle'"),
        ({"variables": {"question.name": "stuck"}}, "hints.offered is 0"),
        ({"variables": {"hints.offered": 5}}, "hints.offered is 5"),
        ({"variables": {"hints.used": [5]}}, "hints.used is 5"),
        ({"variables": {"description_interval": 0}}, "description_interval is 0"),
        ({"variables": {"dwarves.rooms": []}}, "the number of dwarves"),
        ({"variables": {"lamp.life": 10**30}}, "lamp.life"),
        ({"variables": {"extra": 1}}, "'extra' is not a field"),
    ],
)
def test_an_invalid_value_is_refused_by_name(changes, cause):
    game = create_woods_game(keys=1)
    with pytest.raises(AdventError, match=f"invalid save: .*{cause}"):
        Game.restore(game.cave, encode_with_checksum(json.loads(game.save()) | changes))


@pytest.mark.parametrize(
    ("corrupt_text", "cause"),
    [
        (lambda text: text[:-9], "damaged"),
        (lambda text: text.replace('"turns":0', '"turns":1'), "checksum"),
        (lambda text: text.replace('"version":2', '"version":3'), "version 3"),
        (lambda text: "[]", "not a save"),
        (lambda text: '{"a":' * 100_000, "not a save"),
        (lambda text: text + " " * 1_000_000, "limit"),
    ],
)
def test_a_corrupt_save_is_refused_by_cause(corrupt_text, cause):
    game = create_woods_game()
    with pytest.raises(AdventError, match=cause):
        Game.restore(game.cave, corrupt_text(game.save()))


def list_value_paths(value, path=()):
    """Yield the path of each value in a JSON document. A long table is represented by a few entries."""
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if all(isinstance(k, str) and not k.isdigit() for k in keys) else {*keys[:3], *keys[-1:]}:
            yield (*path, key)
            yield from list_value_paths(value[key], (*path, key))


@pytest.mark.parametrize("is_edited", [False, True], ids=["unedited", "edited"])
@pytest.mark.parametrize("path", FIXTURE_PATHS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_each_forged_value_is_refused_or_plays(path, is_edited):
    cave, save = load_fixture(path)
    original = json.loads(save) | ({"digest": "edited"} if is_edited else {})
    attempt_count = restored_count = 0
    for *parents, key in list_value_paths(original):
        container = reduce(getitem, parents, original)
        original_value = container[key]
        for container[key] in FORGED_VALUES:
            attempt_count += 1
            try:
                game = Game.restore(cave, encode_with_checksum(original))
            except AdventError:
                continue
            restored_count += 1
            try:
                for command in COMMANDS.split(", "):
                    assert game.send(command) == game.output
                assert isinstance(game.view, str) and game.visited <= cave.rooms.keys()
                with suppress(AdventError):
                    Game.restore(cave, game.save())
            except Exception as error:
                error.add_note(f"{parents} {key} = {container[key]!r:.40}")
                raise
        container[key] = original_value
    assert restored_count < attempt_count
    assert restored_count or (is_edited and original["version"] == 1)


def encode_canonically(content):
    """Return `content`, whose keys are in canonical order, as `Game.save` would write it."""
    return json.dumps(content | {"checksum": compute_checksum(content)}, separators=(",", ":"), ensure_ascii=False)


def get_restore_result(cave, text):
    try:
        return Game.restore(cave, text).save()
    except AdventError as error:
        return f"refused: {error}"


@pytest.mark.parametrize(
    "path", [path for path in FIXTURE_PATHS if path.parent.name == "v2"], ids=lambda path: path.stem
)
def test_strict_decoding_agrees_with_the_general_path(path):
    cave, fixture = load_fixture(path)
    original = json.loads(Game.restore(cave, fixture).save())
    del original["checksum"]
    assert decode_strictly(get_rules(cave), encode_canonically(original))
    assert decode_strictly(get_rules(cave), encode_with_checksum(original)) is None
    for *parents, key in list_value_paths(original):
        container = reduce(getitem, parents, original)
        original_value = container[key]
        for container[key] in FORGED_VALUES:
            expected = get_restore_result(cave, encode_with_checksum(original))
            assert get_restore_result(cave, encode_canonically(original)) == expected, (parents, key)
        container[key] = original_value


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [("variables", "zoo", 1), ("items", "zoo", {}), ("items", "state", {"999": 0}), ("rooms", "visits", {"-1": 1})],
)
def test_strict_decoding_accepts_no_unknown_key_or_index(part, key, value):
    game = create_woods_game()
    content = json.loads(game.save())
    content[part][key] = value
    with pytest.raises(AdventError, match=r"is not a field|an index of"):
        Game.restore(game.cave, encode_canonically(content))


@pytest.mark.parametrize(
    "changes",
    [
        {"described": "f" * 10_000},
        {"visited": [2**62], "moves": [[2**62, "e", 2**62, False, False]]},
        {"items": {"location": {str(2**62): 1}}},
        {"variables": {"dwarves.activity": 2**62, "counts.look": 2**62, "player.deaths": 2**62}},
        {"fingerprint": {"rooms": f" {2**62}:a:b:c {-(2**62)}:d:e:f"}},
        {"fingerprint": {"items": f" {2**62}:a:b:c {-(2**62)}:d:e:f"}},
    ],
)
def test_a_huge_number_allocates_nothing(tmp_path, changes):
    cave = read_source("well").load_cave(tmp_path)
    content = json.loads(Game(cave, 1).save())
    if "fingerprint" in changes:
        suffixed = {key: content["fingerprint"][key] + suffix for key, suffix in changes["fingerprint"].items()}
        changes = {"fingerprint": content["fingerprint"] | suffixed, "digest": "edited"}
    Game.restore(cave, encode_with_checksum(content | {"digest": "edited"}))  # imports the modules
    tracemalloc.start()
    with suppress(AdventError):
        game = Game.restore(cave, encode_with_checksum(content | changes))
        game.send("no")
        game.save()
    _, peak_size = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_size < 1_000_000
