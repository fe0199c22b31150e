"""The turn endpoint under load on loopback, against an endpoint that does nothing."""

import asyncio
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import cycle, islice

import msgspec

import advent
from tools.benchmarks.engine import load_recordings
from tools.benchmarks.timing import ADVENT, measure_interleaved, print_result

CLIENT_COUNT, TURN_COUNT = 50, 20_000
EMPTY_SERVER = """
import socket, sys, uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

async def handle_request(request):
    return Response(b"{}")

listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(f":{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
app = Starlette(routes=[Route("/turn", handle_request, methods=["POST"])])
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


@contextmanager
def _run_server(*command):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stderr.readline())[1])
        finally:
            server.terminate()


async def _play_game(port, seed, commands):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    response, outputs = {}, []
    for command in None, *commands:
        body = msgspec.json.encode({"state": response.get("state"), "command": command, "seed": seed})
        writer.write(b"POST /turn HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))
        length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1]
        response = msgspec.json.decode(await reader.readexactly(int(length)))
        outputs.append(response.get("output"))
    writer.close()
    return outputs


def measure_turn_endpoint():
    cases = islice(cycle(load_recordings("woods350", "win-*")), CLIENT_COUNT)
    scripts, expected = [], []
    for case in cases:
        commands = [turn.command for turn in islice(cycle(case.transcript.turns[1:]), TURN_COUNT // CLIENT_COUNT)]
        game = advent.Game(case.cave, case.seed)
        scripts.append((case.seed, commands))
        expected.append([game.output, *map(game.send, commands)])

    def measure_load(port, expected_replies=None):
        async def play_all_games():
            return await asyncio.gather(*(_play_game(port, *script) for script in scripts))

        start_time = time.perf_counter()
        replies = asyncio.run(play_all_games())
        assert expected_replies in (None, replies), "the server's replies are not those of a local game"
        return time.perf_counter() - start_time

    with (
        _run_server(ADVENT, "serve", "woods350", "--port", "0") as ours,
        _run_server(sys.executable, "-c", EMPTY_SERVER) as empty,
    ):
        played, idle = measure_interleaved(
            lambda: measure_load(ours, expected), lambda: measure_load(empty), round_count=5
        )
    figures = f"{TURN_COUNT / played:,.0f} and {TURN_COUNT / idle:,.0f} requests/s"
    print_result("/turn against an empty endpoint", figures, idle / played, "at least 0.33")
