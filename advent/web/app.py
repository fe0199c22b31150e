"""Play over HTTP. The client holds the state, so no request depends on an earlier one."""

import asyncio
from collections.abc import Mapping
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from advent import catalog
from advent.engine.rules import MAX_COMMAND_LENGTH
from advent.errors import AdventError
from advent.fileio import replace_control_characters
from advent.game import Game
from advent.model.cave import Cave
from advent.saves.envelope import MAX_SAVE_LENGTH
from advent.session.history import read_local_time
from advent.session.shorthand import expand_shorthand
from advent.transcripts import writer
lazy from advent.hints.advisor import Advisor
lazy from advent.maps.explored import render_explored_svg

_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
}
_ASSET_MEDIA_TYPES = frozendict({".js": "text/javascript", ".css": "text/css"})

Command = Annotated[str, msgspec.Meta(max_length=MAX_COMMAND_LENGTH)]


class TurnRequest(msgspec.Struct, forbid_unknown_fields=True):
    state: str | None = None
    command: Command | None = None
    seed: int | None = None
    forgiving: bool = False  # collapse whitespace and expand one-letter commands, as the terminal does
    last_command: Command = ""
    digest: str | None = None  # of the cave that the client expects


def create_app(cave: Cave, name: str) -> Starlette:
    """`name` is the name or path by which `cave` was loaded. No response includes the file's directory."""
    Game(cave)  # an unplayable cave is refused now, not at the first request
    public_name = name if catalog.is_known_name(name) else Path(name).name
    origin = {"encoding": cave.encoding} | (
        {"game": name} if catalog.is_known_name(name) else {}
    )  # for downloaded saves
    assets = files("advent.web")
    page = Template(assets.joinpath("play.html").read_text("utf-8"))
    html = page.substitute(
        title=escape(Path(public_name).stem),
        digest=cave.digest,
        file_name=escape(Path(cave.path).name),
        origin=escape(msgspec.json.encode(origin).decode()),
    )

    get_advisor, hint_lock = cache(lambda: Advisor(cave)), asyncio.Lock()

    async def read_request(request: Request) -> TurnRequest:
        turn = await _decode_request(request)
        if turn.digest not in (None, cave.digest):
            raise HTTPException(
                409, f"The server now has another game or version, {public_name}. Reload to play it; yours is kept."
            )
        return turn

    async def handle_turn_request(request: Request) -> Response:
        return _make_json_response(_play_turn(await read_request(request), cave, public_name))

    async def handle_map_request(request: Request) -> Response:
        game = Game.restore(cave, (await read_request(request)).state or "")
        return _make_json_response({"view": game.view, "svg": await run_in_threadpool(render_explored_svg, game)})

    async def handle_hint_request(request: Request) -> Response:
        game = Game.restore(cave, (await read_request(request)).state or "")
        if hint_lock.locked():  # one search at a time bounds the CPU time and the memory
            raise HTTPException(503, "The server is searching for another hint.", {"Retry-After": "2"})
        async with hint_lock:
            hint = await run_in_threadpool(lambda: get_advisor().find_hint(game))
        return _make_json_response({"clue": hint.clue, "commands": hint.commands})

    def handle_error(request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return _make_json_response({"error": error.detail}, error.status_code, error.headers)
        return _make_json_response({"error": str(error).replace(cave.path, public_name)}, 400)

    routes = [
        Route("/turn", handle_turn_request, methods=["POST"]),
        Route("/map", handle_map_request, methods=["POST"]),
        Route("/hint", handle_hint_request, methods=["POST"]),
        Route("/", lambda request: HTMLResponse(html, headers=_SECURITY_HEADERS)),
        *(
            _make_asset_route(asset.name, asset.read_bytes(), media_type)
            for asset in assets.iterdir()
            if (media_type := _ASSET_MEDIA_TYPES.get(Path(asset.name).suffix))
        ),
    ]
    return Starlette(
        routes=routes, exception_handlers=dict.fromkeys((AdventError, HTTPException, ClientDisconnect), handle_error)
    )


def _make_asset_route(file_name: str, content: bytes, media_type: str) -> Route:
    return Route(f"/{file_name}", lambda request: Response(content, media_type=media_type))


def _make_json_response(content: object, status_code: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(content), status_code, headers, media_type="application/json")


async def _decode_request(request: Request) -> TurnRequest:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_SAVE_LENGTH:
            raise HTTPException(413, f"the request is larger than the limit of {MAX_SAVE_LENGTH:,} bytes")
    try:
        return msgspec.json.decode(body or b"{}", type=TurnRequest)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise AdventError(f"expected JSON with state and command: {error}") from None


def _play_turn(turn: TurnRequest, cave: Cave, public_name: str) -> dict[str, object]:
    time = read_local_time(cave)
    game, command = Game.restore(cave, turn.state) if turn.state else Game(cave, turn.seed, time=time), None
    last_command = replace_control_characters(turn.last_command)
    if not turn.state:
        entry = writer.render_opening(game, public_name)
    elif turn.command is None:
        game.begin_session(time)
        entry = writer.render_restore(game)
        if game.suspended:
            game.send("")
            entry += writer.render_turn(game, "")
    else:
        command = replace_control_characters(turn.command.replace("\r", " ")).replace("\n", " ").rstrip()
        if turn.forgiving:
            command = expand_shorthand(command, game, last_command)
        last_command = last_command if game.asking else command[:MAX_COMMAND_LENGTH]
        game.set_time(time)
        game.send(command)
        entry = writer.render_turn(game, command)
    return {
        "state": game.save(),
        "output": game.output,
        "score": game.score,
        "max_score": game.max_score,
        "over": game.over,
        "turns": game.turns,
        "room": game.room,
        "inventory": game.inventory,
        "seed": game.seed,
        "request": game.request,
        "asking": game.asking,
        "view": game.view,
        "command": command,
        "last_command": last_command,
        "transcript": entry,
        "suspended": game.suspended,
        "new_settings": game.new_settings,
        "notice": game.notice.replace(cave.path, public_name),
    }
