"""The check for items that GET and DROP cannot name."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advent
from advent.analysis.checks.runner import check_cave
from advent.editions.adams import dat_format
from advent.editions.adams.conversion import convert_to_cave
from advent.editions.adams.database import DIRECTIONS, SourceText
from advent.editions.adams.scottkit.compiler import compile_source
from tests.support import get_shared_path

CODE = "unmatched-item-word"
SOURCE = 'room yard "yard" item plum "Plum" getword plum\n'
GET_ACTION = "action get fruit when here plum get plum\n"
DROP_ACTION = "action drop fruit when carried plum drop plum\n"


def build_cave(item_word, nouns, word_length):
    """Return a game of one room and one item, as read from a database file."""
    database = compile_source(SOURCE, "test.sck")
    noun_texts = ["ANY", *DIRECTIONS, *nouns]
    noun_texts += [" "] * (len(database.verbs) - len(noun_texts))
    database = attrs.evolve(
        database,
        word_length=word_length,
        nouns=tuple(SourceText(text, 1) for text in noun_texts),
        items=(database.items[0]._replace(word=item_word), *database.items[1:]),
    )
    text = dat_format.render_database(database)
    return convert_to_cave(dat_format.parse_database(text, "test.dat"), "test.dat", "", "adams")


def list_messages(cave):
    return [finding.message for finding in check_cave(cave) if finding.code == CODE]


def can_take_item(cave, words):
    game = advent.Game(cave, 1)
    for word in words:
        game.send(f"get {word.removeprefix('*')}")
    return bool(game.inventory)


@pytest.mark.parametrize(
    ("item_word", "nouns", "word_length", "expected_cause"),
    [
        ("PLU", ["PLU"], 3, None),
        ("plum", ["PLUMS"], 4, None),
        ("PLU", ["plu", "*FRU"], 3, None),
        ("PLU", ["FRU", "*PLU", "PLU", "*GAG"], 3, None),
        ("PLU", [], 3, "is no noun"),
        ("ANY", [], 3, "is no noun"),
        ("PLU", ["PLUM"], 4, "is no noun"),
        ("PLUM", ["PLU"], 4, "is no noun"),
        ("*PLU", ["FRU", "*PLU"], 3, "is no noun"),
        ("PLU", ["FRU", "*PLU"], 3, "use the main word, 'FRU'"),
        ("PLU", ["FRU", "*PLU", "PLU"], 3, "use the main word, 'FRU'"),
        ("A PLUM", ["A PLUM"], 4, "cannot be typed"),
        ("GREENGAGES", ["GREENGAGES"], 10, "cannot be typed"),
    ],
)
def test_a_finding_names_the_cause(item_word, nouns, word_length, expected_cause):
    cave = build_cave(item_word, nouns, word_length)
    messages = list_messages(cave)
    assert can_take_item(cave, [item_word, *nouns]) == (expected_cause is None)
    assert [expected_cause in message for message in messages] == ([True] if expected_cause else [])


WORDS = st.from_regex(r"[ABa][AB ]{0,3}", fullmatch=True)


@settings(max_examples=200)
@given(WORDS, st.lists(WORDS | WORDS.map("*{}".format), max_size=6), st.integers(2, 4))  # GET and GO need two
def test_an_item_is_reported_exactly_if_no_noun_takes_it(item_word, nouns, word_length):
    cave = build_cave(item_word, nouns, word_length)
    assert bool(list_messages(cave)) != can_take_item(cave, [item_word, *nouns])


@pytest.mark.parametrize(
    ("actions", "expected_verbs"),
    [("", ["GET and DROP"]), (GET_ACTION, ["DROP"]), (DROP_ACTION, ["GET"]), (GET_ACTION + DROP_ACTION, [])],
)
def test_an_action_can_replace_a_verb(actions, expected_verbs):
    cave = convert_to_cave(compile_source(SOURCE + actions, "test.sck"), "test.sck", "", "adams")
    assert [message.partition(" cannot")[0] for message in list_messages(cave)] == expected_verbs


@pytest.mark.parametrize("item_word", [None, "", "*"])
def test_an_item_may_have_no_word(item_word):
    assert list_messages(build_cave(item_word, [], 3)) == []


def test_working_games_have_no_finding():
    games = ["kite", "ferryman", *get_shared_path("transcripts/adams/data").glob("*.dat")]
    assert [message for game in games for message in list_messages(advent.load(game))] == []


def test_check_prints_the_finding(cli):
    output = cli("check", get_shared_path("cases/untakeable.dat")).out
    assert "GET and DROP cannot name item 0 (Ripe plum): its word 'PLU' is no noun" in output
