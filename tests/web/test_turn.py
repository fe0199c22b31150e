import json
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import advent
from advent.replay import runner
from tests.support import ROOT, run_server


def post_turn(address, body):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("POST", "/turn", body if isinstance(body, bytes) else json.dumps(body))
    response = connection.getresponse()
    return response.status, json.load(response)


def test_two_servers_share_one_game(address):
    case = runner.load_case(ROOT / "tests/transcripts/saltmarrow-win.txt", runner.ReplayOptions())
    _, response_body = post_turn(address, {"seed": case.seed})
    with run_server("saltmarrow") as second_address:
        for index, turn in enumerate(case.transcript.turns[1:]):
            _, response_body = post_turn(
                (address, second_address)[index % 2], {"state": response_body["state"], "command": turn.command}
            )
            assert case.split_for_comparison(response_body["output"]) == case.split_for_comparison(turn.reply)
    assert (response_body["over"], response_body["score"]) == (True, response_body["max_score"])


def test_each_new_game_has_a_random_seed(address):
    assert len({post_turn(address, {})[1]["seed"] for _ in range(10)}) > 8


def test_the_server_listens_on_loopback(address):
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("body", "status", "expected_error"),
    [
        (b"north", 400, "expected JSON"),
        (b'{"command": "\xff"}', 400, "expected JSON"),
        ([], 400, "Expected `object`"),
        ({"comand": "north"}, 400, "unknown field `comand`"),
        ({"state": 7}, 400, "$.state"),
        ({"command": "n" * 256}, 400, "length <= 255"),
        ({"state": "save.json"}, 400, "not a save"),
        ({"state": advent.Game(advent.load("kite")).save()}, 400, "another cave"),
        ({"digest": "0" * 64}, 409, "another game"),
        ({"state": " " * 1_000_000}, 413, "larger than the limit"),
    ],
    ids=range(10),
)
def test_a_bad_request_gets_its_cause(address, body, status, expected_error):
    actual_status, response_body = post_turn(address, body)
    assert (actual_status, expected_error in response_body["error"], str(ROOT) in response_body["error"]) == (
        status,
        True,
        False,
    ), response_body


def test_a_turn_must_be_posted(address):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", "/turn")
    response = connection.getresponse()
    assert (response.status, response.getheader("Allow")) == (405, "POST")


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = cli("serve", "--port", listener.getsockname()[1])
    assert (result.status, "in use" in result.err) == (2, True)
