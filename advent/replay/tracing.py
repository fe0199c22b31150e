"""Instruments the rules to record which rows and rules fire, what is drawn, and which texts are printed."""

import re
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import Any, cast

import attrs

from advent.engine.instrumentation import Instrumentation
from advent.engine.rng import FortranRng, LinearRng, Rng
from advent.model.cave import Text
from advent.model.cave_rules import CaveRule
from advent.model.travel import ConditionTest, TravelContext, TravelRule
from advent.replay.runner import ReplayCase, play_turns

# A text carries its line number through the rules, between two characters that no data file can hold.
LINE_MARKER = re.compile("\x02([0-9]+)\x03")


@attrs.define
class Trace:
    """One turn."""

    start_room: int = 0
    end_room: int = 0
    reply: str = ""
    rows: list[tuple[TravelRule, bool]] = attrs.Factory(list)  # tried, and whether taken
    rules: list[str] = attrs.Factory(list)
    action_lines: list[int] = attrs.Factory(list)
    cave_rules: list[CaveRule] = attrs.Factory(list)
    draws: list[str] = attrs.Factory(list)
    text_lines: list[int] = attrs.Factory(list)


class CoverageTracer(Instrumentation):
    """Records what coverage counts: texts, travel rows, actions and the cave's own rules."""

    def __init__(self) -> None:
        self.trace = Trace()

    def finish_trace(self, end_room: int, output: str) -> Trace:
        """Return the trace of the turn that printed `output`, and begin the next."""
        trace = self.trace
        self.trace = Trace(end_room)
        trace.start_room = trace.start_room or end_room
        trace.end_room = end_room
        pieces = LINE_MARKER.split(output)  # texts alternate with line numbers
        trace.reply = "".join(pieces[::2])
        trace.text_lines = list(map(int, pieces[1::2]))
        return trace

    def wrap_text(self, text: str, source: Text) -> str:
        start = len(text) - len(text.lstrip())  # a marker before the blanks would keep the rules from stripping them
        return text and f"{text[:start]}\x02{source.line}\x03{text[start:]}"

    def strip_markers(self, text: str) -> str:
        return LINE_MARKER.sub("", text)

    def wrap_condition(self, rule: TravelRule, test: ConditionTest) -> ConditionTest:
        def wrapper(context: TravelContext) -> bool:
            is_taken = test(context)
            self.trace.rows.append((rule, is_taken))
            return is_taken

        return wrapper

    def wrap_action[F: Callable[..., Any]](self, function: F, line: int) -> F:
        def wrapper(game: object) -> Any:
            self.trace.action_lines.append(line)
            return function(game)

        return cast(F, wrapper)

    def wrap_cave_rule[F: Callable[..., Any]](self, function: F, rule: CaveRule) -> F:
        def wrapper(*arguments: Any) -> Any:
            self.trace.cave_rules.append(rule)
            return function(*arguments)

        return cast(F, wrapper)


class Tracer(CoverageTracer):
    """Also records the built-in rules and the draws, which makes a turn slower."""

    def wrap_rule[F: Callable[..., Any]](self, function: F) -> F:
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

        @wraps(function)
        def wrapper(*arguments: Any) -> Any:
            rules = self.trace.rules
            rules.append(name)
            index = len(rules) - 1
            reply = function(*arguments)
            if reply is None and len(arguments) > 1 and type(arguments[1]) is int:
                del rules[index]  # the rule did not handle this item
            return reply

        return cast(F, wrapper)

    def wrap_rng[RngT: Rng](self, rng_type: type[RngT]) -> type[RngT]:
        def draw_integer(rng: RngT, limit: int) -> int:
            draw = rng_type.draw_integer(rng, limit)
            self.trace.draws.append(f"{draw} of {limit}" if limit > 1 else "unused")
            return draw

        def draw_fraction(rng: FortranRng) -> int:
            draw = FortranRng.draw_fraction(rng)
            self.trace.draws.append(f"{draw / (1 << 31):.4f}")
            return draw

        def skip_draws(rng: LinearRng, draw_count: int) -> LinearRng:
            untraced = cast(LinearRng, rng_type(rng.state))  # skipped draws are not recorded
            return type(rng)(untraced.skip_draws(draw_count).state)

        methods = {method.__name__: method for method in (draw_integer, Rng.discard_draw, draw_fraction, skip_draws)}
        return type(rng_type.__name__, (rng_type,), methods)


@cache
def get_tracer() -> Tracer:
    """Return the process-wide tracer, so that each cave's rules are compiled with it only once."""
    return Tracer()


def trace_turns(case: ReplayCase) -> Iterator[Trace]:
    tracer = get_tracer()
    tracer.trace = Trace()
    for game, _ in play_turns(case, tracer):
        yield tracer.finish_trace(game.room, game.output)
