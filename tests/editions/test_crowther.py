from advent.editions.crowther import messages as msg
from tests.builders import create_crowther_game


def test_the_grate_is_a_coded_destination():
    game = create_crowther_game(["1 3 43", "3 8 43", "8 301 30", "23 8 1"])
    assert game.send_commands("east, take keys, east, down") == ["ROOM 23", "ROOM 8"]
    assert game.send_commands("open grate, down") == ["ROOM 9"]


def test_an_object_named_first_need_not_be_present():
    game = create_crowther_game(["1 306 44", "31 1 1", "27 1 43"])
    assert game.send_commands("strike fissure") == ["I SEE NO FISSU HERE."]
    assert game.send_commands("fissure strike, west")[0] == "ROOM 27"


def test_an_unknown_word_overwrites_the_pending_verbs_reply():
    game = create_crowther_game(["1 3 43"])
    game.send_commands("east, eat")
    assert game.send_commands("frob") == game.send_commands("keys")


def test_the_third_unknown_word_at_the_grate_offers_a_hint():
    game = create_crowther_game(["1 8 43"])
    assert game.send_commands("east, a, b, c")[-1] == msg.GETTING_IN
    assert game.send_commands("whatever") == [msg.GRATE_HINT]


def test_the_earliest_file_numbers_its_message_words_from_one():
    assert create_crowther_game(["1 3 43"], words=["3002 HELP"]).send_commands("help") == [51]
    assert create_crowther_game(["1 3 43"], words=["3002 HELP", "3064 TREE"]).send_commands("help") == [2]
