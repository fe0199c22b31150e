"""advent play."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from advent import catalog, fileio, loader
from advent.cli.arguments import add_game_argument, list_input_paths, load_cave, parse_positive_int
from advent.cli.output import ExitCode, add_force_argument, check_output_path, check_suffix, is_stdout, notify
from advent.cli.streams import read_piped_lines
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
from advent.session.hints import HintSession
from advent.session.history import Clock, History, describe_reload, read_local_time
lazy from advent.cli.new_settings import report_new_settings
lazy from advent.cli.terminal import Terminal
lazy from advent.model.cave_hours import parse_time_option
lazy from advent.session import save_store
lazy from advent.transcripts.writer import render_directives


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser, optional=True)
    parser.add_argument("--seed", type=int, metavar="N", help="the generator's initial state (default: random)")
    parser.add_argument("--resume", nargs="?", const="", metavar="SAVE", help="continue the latest game, or this save")
    parser.add_argument("--record", type=Path, metavar="FILE", help="keep a transcript in a new file")
    add_force_argument(parser)
    parser.add_argument("--time", help="fix the clock of [hours], as in 1977-03-01T14:30; none starts without them")
    parser.add_argument("--baud", type=parse_positive_int, metavar="N", help="print N bits per second, such as 300")
    parser.add_argument("--mixed-case", action="store_true", help="convert uppercase text to sentence case")


def run(options: Namespace) -> int:
    game_name, cave, save = _load_game(options)
    resumed_game = save.restore_game(cave) if save else None
    is_interactive = sys.stdin.isatty()
    record_path = _check_record_path(options, [*list_input_paths(cave), *([save.path] if save else [])])
    clock = _select_clock(options.time, cave)
    new_game = Game(cave, resumed_game.seed) if resumed_game else Game(cave, options.seed, time=clock(cave))
    history = History(new_game, game_name, record_path, is_interactive, clock)
    if resumed_game:
        history.resume_game(resumed_game)
        if resumed_game.notice:
            notify(resumed_game.notice)
    history.update_record()
    if is_interactive:
        return Terminal(history, save, options.baud, options.mixed_case).run_session()
    _play_piped_lines(history)
    return ExitCode.OK


def _select_clock(option: str | None, cave: Cave) -> Clock:
    if option is None:
        return read_local_time
    time = None if option == "none" else parse_time_option(option)
    if not cave.hours:
        cause = f"{cave.path}: this cave has no [hours] table in its TOML file"
        if time:
            raise AdventError(f"{cause}; leave out --time")
        notify(f"{cause}, so --time none has no effect")
    return lambda cave: time


def _load_game(options: Namespace) -> tuple[str, Cave, save_store.SaveFile | None]:
    """Return the game's name, its cave, and the save to resume if there is one."""
    if options.resume is None:
        game_name = catalog.DEFAULT_GAME if options.game is None else options.game
        return game_name, load_cave(game_name, options), None
    if options.seed is not None:
        raise AdventError("a resumed game keeps its own seed; leave out --seed")
    cave = load_cave(options.game, options) if options.game is not None else None
    if options.resume:
        save = save_store.read_save(save_store.resolve_save_path(options.resume))
    else:
        save = save_store.find_unfinished_save(cave, notify)
    if cave:
        return options.game, cave, save
    game_name, edition, encoding = save.get_load_arguments()
    return game_name, loader.load(game_name, edition, encoding), save


def _check_record_path(options: Namespace, input_paths: list[Path]) -> Path | None:
    """Return the file to record to, if any. A record has no checksum, so only --force overwrites one."""
    record_path: Path | None = options.record
    if record_path is None:
        return None
    check_output_path(record_path, input_paths=[*input_paths, "/dev/stdin"], force=options.force)
    check_suffix(record_path, "a transcript", ".txt", force=options.force)
    if not is_stdout(record_path):
        return record_path
    if sys.stdin.isatty():
        raise AdventError(f"{record_path}: this is stdout, which shows the game; choose another name for --record")
    return None  # piped play prints the transcript to stdout anyway


def _play_piped_lines(history: History) -> None:
    """Send each line but /reload and /hint to the engine without expanding shorthand, and print the transcript."""
    if history.game.suspended:
        history.send_command("")
        history.update_record()
    print("".join(history.entries), end="", flush=True)
    lines, hints = read_piped_lines(), HintSession()
    while not history.game.over and (line := next(lines, None)) is not None:
        if line.strip().lower() == "/reload":
            _reload_piped_game(history)
            continue
        if line.strip().lower() == "/hint":
            print(render_directives([f"note: {hints.request_hint(history.game)}"]), end="", flush=True)
            continue
        print(history.send_command(fileio.replace_control_characters(line).rstrip()), end="", flush=True)
        history.update_record()
        if history.game.request:
            notify(f"Piped play does not {history.game.request} games; the request is ignored.")
        if history.game.new_settings:
            report_new_settings(history.game)


def _reload_piped_game(history: History) -> None:
    try:
        directives = history.reload_cave()
    except AdventError as error:
        notify(str(error))
        return
    notify(describe_reload(history.game))
    print(directives, end="", flush=True)
    history.update_record()
