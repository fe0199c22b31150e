"""The seam through which tracing and coverage observe the rules."""

from collections.abc import Callable
from typing import Any

from advent.engine.rng import Rng
from advent.model.cave import Text
from advent.model.travel import ConditionTest, TravelRule
lazy from advent.model.cave_rules import CaveRule


class Instrumentation:
    """Rules are compiled through these wrappers. Here they return their argument, so plain play pays nothing."""

    def wrap_text(self, text: str, source: Text) -> str:
        return text

    def strip_markers(self, text: str) -> str:
        """Undo `wrap_text`."""
        return text

    def wrap_condition(self, rule: TravelRule, test: ConditionTest) -> ConditionTest:
        return test

    def wrap_rule[F: Callable[..., Any]](self, function: F) -> F:
        return function

    def wrap_action[F: Callable[..., Any]](self, function: F, line: int) -> F:
        """Wrap a rule that is written at `line` of the data file."""
        return function

    def wrap_cave_rule[F: Callable[..., Any]](self, function: F, rule: CaveRule) -> F:
        """Wrap the function that runs the actions of `rule`."""
        return function

    def wrap_rng[RngT: Rng](self, rng_type: type[RngT]) -> type[RngT]:
        return rng_type


NO_INSTRUMENTATION = Instrumentation()
