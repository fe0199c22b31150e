"""advent solve."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from advent import fileio
from advent.analysis.descriptions import CaveDescriber
from advent.cli.arguments import add_game_argument, add_output_arguments, list_input_paths, load_cave
from advent.cli.output import ExitCode, check_output_path, check_suffix, is_stdout, notify, write_output
from advent.cli.progress import Progress
from advent.errors import AdventError
from advent.game import Game
from advent.model.cave import Cave
from advent.model.cave_rules import CaveRule
from advent.solver.problem import DEFAULT_SEED, Problem
from advent.solver.search import SolutionSearch
from advent.solver.shortfall import ProvenLosses, compute_shortfall
from advent.solver.solution import Solution
from advent.transcripts.writer import format_data_name, render_opening, render_turn


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser)
    seed_help = f"the generator's initial state (default: {DEFAULT_SEED}, or any with --shortest)"
    parser.add_argument("--seed", type=int, metavar="N", help=seed_help)
    parser.add_argument("--goal", metavar="TEXT", help="search for a reply that contains TEXT, not for a win")
    parser.add_argument("--shortest", action="store_true", help="after a win, search on for one with fewer turns")
    parser.add_argument("--time-limit", type=float, metavar="S", help="in seconds (default: by the size of the game)")
    add_output_arguments(parser)


def run(options: Namespace) -> int:
    cave = load_cave(options.game, options)
    problem = Problem(cave, options.seed, options.goal, options.shortest, options.time_limit)
    path: Path | None = None if options.output is None or is_stdout(options.output) else options.output
    data_name = _name_data_file(options.game, path)
    if path:
        if path.is_dir() or not path.parent.is_dir():
            raise AdventError(f"{path}: expected the name of a file in an existing directory")
        may_be_identical = _starts_with(path, render_opening(problem.start_game(), data_name))
        check_output_path(path, input_paths=list_input_paths(cave), force=options.force or may_be_identical)
        check_suffix(path, "a transcript", ".txt", force=options.force)
    search = SolutionSearch(problem)
    _report_proven_losses(cave, search.losses)
    error = _run_search(problem, search)
    transcript = _render_transcript(problem, search.best, data_name)
    _write_transcript(transcript, path, list_input_paths(cave), options.force)
    _report_result(problem, search.best)
    if search.is_timed_out:
        notify("The time limit cut the search short, so another run may give another result.")
    if error:
        raise error
    return ExitCode.OK if search.best.is_solved else ExitCode.CHECK_FAILED


def _starts_with(path: Path, text: str) -> bool:
    try:
        return path.is_file() and fileio.read_text(path).startswith(text)
    except AdventError:
        return False


def _report_proven_losses(cave: Cave, losses: ProvenLosses) -> None:
    actions = []
    if losses.treasures:
        names = map(CaveDescriber(cave).describe_item, losses.treasures)
        actions.append(f"store {', '.join(names)}")
    if losses.rules:
        actions.append(f"run the rule for {_format_rules(losses.rules)}")
    if actions:
        notify(f"The full score is impossible: no game can {', or '.join(actions)}. `advent check` gives the causes.")


def _run_search(problem: Problem, search: SolutionSearch) -> AdventError | None:
    """Run `search` until it ends or the user presses Ctrl-C. Return a worker's failure, if there is one."""
    with closing(search.run()) as polls, closing(Progress(problem.get_time_limit())) as progress:
        try:
            for _ in polls:
                progress.show_status(f"so far {_describe_solution(problem, search.best)}")
        except KeyboardInterrupt:
            progress.close()
            notify("Interrupted.")
        except AdventError as error:
            return error
    return None


def _describe_solution(problem: Problem, solution: Solution) -> str:
    turns = "1 turn" if solution.turn_count == 1 else f"{solution.turn_count} turns"
    if problem.goal is not None:
        return f"the goal in {turns}" if solution.is_solved else "no reply contains the goal"
    max_score = problem.start_game().max_score
    if max_score and (solution.score >= max_score or not solution.is_solved):
        return f"{solution.score} of {max_score} points in {turns}"
    return f"a win in {turns}" if solution.is_solved else "no reply is recognized as a win (--goal TEXT names one)"


def _name_data_file(game_name: str, path: Path | None) -> str:
    """Name the data file relative to the transcript, also if the shell has redirected stdout to a file."""
    if path is None and (stdout_path := Path("/dev/stdout").resolve()).is_file() and is_stdout(stdout_path):
        path = stdout_path
    return format_data_name(game_name, path.parent.resolve() if path else None)


def _render_transcript(problem: Problem, solution: Solution, data_name: str) -> str:
    game = Game(problem.cave, solution.seed)
    entries = [render_opening(game, data_name)]
    for command in solution.commands:
        game.send(command)
        entries.append(render_turn(game, command))
    return "".join(entries)


def _write_transcript(transcript: str, path: Path | None, input_paths: list[Path], force: bool) -> None:
    """Write `transcript` to `path`, or print it if that fails. It gets no checksum, as a rerun may be worse."""
    try:
        write_output(transcript, path, footer=None, input_paths=input_paths, force=force)
    except AdventError as error:
        print(transcript, end="", flush=True)
        raise AdventError(f"{error}; the transcript is on stdout instead") from None


def _report_result(problem: Problem, solution: Solution) -> None:
    outcome = "Solved" if solution.is_solved else "Not solved"
    notify(f"{outcome}: {_describe_solution(problem, solution)}, with seed {solution.seed}.")
    if solution.is_solved or problem.goal is not None or not problem.start_game().max_score:
        return
    shortfall = compute_shortfall(problem.cave, solution)
    terms = [f"{points} for {name}" for name, points in shortfall.points.items()]
    notify(f"Points missed: {', '.join(terms)}.")
    if shortfall.treasures:
        notify(f"Treasures missed: {', '.join(shortfall.treasures)}.")
    if shortfall.rules:
        notify(f"Rules missed: {_format_rules(shortfall.rules)}.")
    if shortfall.penalties:
        notify(f"Rules that cost points: {_format_rules(shortfall.penalties)}.")


def _format_rules(rules: Iterable[CaveRule]) -> str:
    return ", ".join(f"{rule.label} ({Path(rule.path).name}:{rule.line})" for rule in rules)
