"""A route as a script, and the notes on its steps."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import prod

from advent.analysis.descriptions import CaveDescriber, format_percent, is_known_dark
from advent.analysis.exits import LIT, ConditionResult, ExitTable
from advent.analysis.names import allows_state, find_state_cause
from advent.analysis.openings import INITIAL_STATE
from advent.analysis.routes.moves import RouteStep
from advent.analysis.routes.resources import Resource
from advent.editions.registry import get_spec
from advent.errors import AdventError
from advent.game import Game
from advent.model.travel import NotInState

CHECK_SEED = 1  # the seed with which advent replay plays a script by default


def render_route(
    table: ExitTable,
    start: int,
    route: list[RouteStep],
    format_room_number: Callable[[int], str] = str,
    relaxed_route: Sequence[RouteStep] = (),
) -> str:
    """Return a script: one command per line, with everything else in comments.

    `relaxed_route` is the result of `find_relaxed_route`. A comment says if it is shorter.
    """
    describer = CaveDescriber(table.cave, format_room_number)
    probability = prod((step.move.probability for step in route), start=Fraction(1))
    summary = f"{len(route)} command{'s' * (len(route) != 1)} from {describer.describe_room(start)}"
    if probability < 1:
        summary += f", {format_percent(probability)} to get there at the first try"
    lines = [f"# {summary}", *_render_preamble(table, start, route, describer)]
    if route and "light" in table.cave.unknown_features:
        lines.insert(1, "# Which steps need a light is unknown for this game.")
    if 0 < len(relaxed_route) < len(route):
        lines.insert(1, "# A shorter way exists, but it gives up the lamp or another object that it needs.")
    lost_resources: set[Resource] = set()
    for step in route:
        lost_resources |= step.lost_resources
        has_conflict = not lost_resources.isdisjoint(step.needed_resources)
        notes = describer.describe_room(step.move.destination), *list_step_notes(describer, step, has_conflict)
        lines.append(_render_command(step.command, ", ".join(notes)))
        lines += [f"# Departure: {note}" for note in describer.list_departures(step.move.rules)]
    return "\n".join(lines)


def list_step_notes(describer: CaveDescriber, step: RouteStep, has_conflict: bool) -> Iterator[str]:
    """Yield the chance of `step`, its conditions, its danger and its need for light, where it has them.

    `has_conflict` is whether the route has lost a resource that `step` needs.
    """
    move = step.move
    if move.probability < 1:
        yield f"{format_percent(move.probability)} chance"
    yield from _describe_conditions(describer, move.conditions)
    if has_conflict and not is_known_dark(describer.cave, move.destination):
        yield "with what was left on the way"
    if step.can_kill:
        yield "can be fatal otherwise"
    if arrival_note := get_spec(describer.cave).describe_arrival(describer.cave, move.destination):
        yield arrival_note
    if (LIT, False) in move.conditions:
        yield "a fall may kill in the dark"
    elif is_known_dark(describer.cave, move.destination):
        yield "dark unless a light was left here or on the way" if has_conflict else "needs a light"
    elif is_known_dark(describer.cave, move.source):  # whether this risks a fall depends on the program
        yield "starts in the dark"


def _describe_conditions(describer: CaveDescriber, results: tuple[ConditionResult, ...]) -> list[str]:
    """Return phrases for `results`. As on the map, a state is named by the action that sets it, if that is known."""
    phrases, other_results = [], []
    for result in results:
        match result.condition:
            case NotInState(item) if cause := find_state_cause(describer.cave, item, results):
                phrases.append(f"until you {cause}" if allows_state(results, item, INITIAL_STATE) else f"first {cause}")
            case _:
                other_results.append(result)
    if other_results:
        phrases.insert(0, describer.describe_conditions(other_results))
    return list(dict.fromkeys(phrases))


def _render_command(command: str, comment: str) -> str:
    return f"{command:10}  # {comment}"


def _render_preamble(table: ExitTable, start: int, route: list[RouteStep], describer: CaveDescriber) -> list[str]:
    """Return the lines that take a new game to the route's first move, or that state what the route assumes."""
    try:
        game = Game(table.cave, CHECK_SEED)
    except AdventError:
        return ["# advent cannot play this game, so the route comes from its travel table alone."]
    lines = []
    while game.asking and table.spec.opening_answer:
        game.send(table.spec.opening_answer)
        lines.append(_render_command(table.spec.opening_answer, "answers the opening question"))
    if game.room != start:
        steps = "answer the opening question and get there" if lines else "get there"
        first_room = describer.describe_room(game.room)
        return [
            f"# Assumes that you are already in room {describer.format_room_number(start)}. "
            f"A new game starts in {first_room}:",
            f"# to play this as a script, first add the commands that {steps}.",
        ]
    for move_number, step in enumerate(route, 1):
        game.send(step.command)
        is_interrupted = game.over and move_number < len(route)
        if game.room != step.move.destination or is_interrupted:
            return [
                f"# In a new game with seed {CHECK_SEED}, move {move_number} "
                f"does not reach room {describer.format_room_number(step.move.destination)}:",
                "# it may need light, a condition below, or another seed.",
                *lines,
            ]
    return lines
