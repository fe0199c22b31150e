import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

import advent
from tests.processes import TIMEOUT_SECONDS
from tests.support import ADVENT

EXIT_STATUSES = {signal.SIGINT: 130, signal.SIGTERM: -signal.SIGTERM, signal.SIGHUP: -signal.SIGHUP}

ENDLESS_HINT_SERVER = """
import sys
from advent.cli import main
from advent.hints.advisor import Advisor

def search_forever(self, game):
    print("searching", file=sys.stderr, flush=True)
    while True:
        pass

Advisor.find_hint = search_forever
sys.exit(main())
"""


@contextmanager
def connect_to_server(command):
    """Yield a new server and a connection to it."""
    with subprocess.Popen([*command, "serve", "kite", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = urlsplit(server.stderr.readline().split()[-1])
            with socket.create_connection((url.hostname, url.port), TIMEOUT_SECONDS) as connection:
                yield server, connection
        finally:
            server.kill()


def send_headers(connection, path, content_length):
    """Send the headers of a POST request, and wait until the application reads its body."""
    headers = f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {content_length}\r\nExpect: 100-continue\r\n\r\n"
    connection.sendall(headers.encode())
    assert connection.recv(1000).startswith(b"HTTP/1.1 100")


def assert_signal_ends_server(server, signal_number):
    server.send_signal(signal_number)
    assert server.wait(TIMEOUT_SECONDS) == EXIT_STATUSES[signal_number]
    assert server.stderr.read() == ""


@pytest.mark.parametrize("signal_number", EXIT_STATUSES)
def test_a_signal_ends_the_server_while_a_request_is_half_sent(signal_number):
    with connect_to_server(ADVENT) as (server, connection):
        send_headers(connection, "/turn", content_length=100)
        connection.sendall(b"{")
        assert_signal_ends_server(server, signal_number)


@pytest.mark.parametrize("signal_number", EXIT_STATUSES)
def test_a_signal_ends_the_server_during_a_hint_search(signal_number):
    body = json.dumps({"state": advent.Game(advent.load("kite")).save()}).encode()
    with connect_to_server([sys.executable, "-c", ENDLESS_HINT_SERVER]) as (server, connection):
        send_headers(connection, "/hint", len(body))
        connection.sendall(body)
        assert server.stderr.readline() == "searching\n"
        assert_signal_ends_server(server, signal_number)


def test_ctrl_c_ends_an_idle_server():
    with connect_to_server(ADVENT) as (server, connection):
        send_headers(connection, "/turn", content_length=2)
        connection.sendall(b"{}")
        assert connection.recv(1000).startswith(b"HTTP/1.1 200")
        assert_signal_ends_server(server, signal.SIGINT)
