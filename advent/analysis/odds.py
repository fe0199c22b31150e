"""Probabilities that depend on conditions: the algebra in which forced moves are solved."""

from collections.abc import Iterator
from fractions import Fraction

from advent.analysis.budget import StepBudget
from advent.analysis.exits import ConditionResult
from advent.model.travel import Carrying, Condition, NotInState, Present

# Condition indices, which start at 1. A negative index means that the condition is not satisfied.
type Conjunction = frozenset[int]

# A sum of terms: in any state of the game, the probability is the total of the terms whose conjunction holds.
type Odds = dict[Conjunction, Fraction]


class OddsAlgebra:
    """Each `room` parameter is the room that the error names if `budget` is exhausted."""

    def __init__(self, budget: StepBudget) -> None:
        self._budget = budget
        self._indices: dict[Condition, int] = {}
        self._results: dict[int, ConditionResult] = {}
        self._implications: dict[int, tuple[str, int, int]] = {}  # an item's attribute, the item, and the value

    def encode_conditions(self, results: tuple[ConditionResult, ...]) -> Conjunction:
        return frozenset(map(self._encode_condition, results))

    def _encode_condition(self, result: ConditionResult) -> int:
        condition = result.condition
        index = self._indices.setdefault(condition, len(self._indices) + 1)
        if index not in self._results:
            self._results |= {index: ConditionResult(condition, True), -index: ConditionResult(condition, False)}
            match condition:
                case Carrying(item):
                    self._implications[index] = "carried", item, True
                case Present(item):
                    self._implications[-index] = "carried", item, False
                case NotInState(item, state):
                    self._implications[-index] = "state", item, state
        return index if result.is_satisfied else -index

    def decode_conditions(self, conjunction: Conjunction) -> tuple[ConditionResult, ...]:
        return tuple(self._results[index] for index in sorted(conjunction, key=abs))

    def _is_satisfiable(self, conjunction: Conjunction) -> bool:
        implications = {self._implications[index] for index in conjunction if index in self._implications}
        has_distinct_attributes = len({implication[:2] for implication in implications}) == len(implications)
        return has_distinct_attributes and not any(-index in conjunction for index in conjunction)

    def add_term(self, room: int, odds: Odds, conjunction: Conjunction, probability: Fraction) -> None:
        """Add to `odds` in place. Two equal terms that differ in one condition's sign merge into a term without it."""
        while True:
            self._budget.charge_outcome(room, len(conjunction), probability)
            if conjunction in odds:
                probability += odds.pop(conjunction)
            opposites = (conjunction ^ {index, -index} for index in sorted(conjunction) if odds)
            opposite = next((other for other in opposites if odds.get(other) == probability), None)
            if opposite is None:
                odds[conjunction] = probability
                return
            del odds[opposite]
            conjunction &= opposite

    def add_product(self, room: int, odds: Odds, first: Odds, second: Odds) -> None:
        """Add the odds of `first` and then `second` to `odds`, in place."""
        for first_conjunction, first_probability in first.items():
            for second_conjunction, second_probability in second.items():
                conjunction = first_conjunction | second_conjunction
                if self._is_satisfiable(conjunction):
                    self.add_term(room, odds, conjunction, first_probability * second_probability)
                else:
                    self._budget.charge_outcome(room, len(conjunction), first_probability)

    def sum_repetitions(self, room: int, loop: Odds) -> Odds:
        """Return 1 / (1 - `loop`), the sum over any number of repetitions. A case that never ends has no term."""
        total: Odds = {}
        cases: list[tuple[Conjunction, Fraction, Odds]] = [(frozenset(), Fraction(0), loop)]
        while cases:
            case, probability, terms = cases.pop()
            self._budget.charge_outcome(room, len(case) + sum(map(len, terms)), probability)
            probability += sum(value for conjunction, value in terms.items() if conjunction <= case)
            undecided = {
                conjunction: value
                for conjunction, value in terms.items()
                if not conjunction <= case and self._is_satisfiable(conjunction | case)
            }
            if undecided:
                index = min(next(iter(undecided)) - case, key=abs)
                branches = filter(self._is_satisfiable, (case | {index}, case | {-index}))
                cases += [(branch, probability, undecided) for branch in branches]
            elif probability < 1:
                self.add_term(room, total, case, 1 / (1 - probability))
        return total

    def accumulate_terms(self, room: int, odds: Odds) -> Iterator[tuple[Conjunction, Fraction]]:
        """Yield each conjunction with the total of the terms that it includes, which all hold when it does."""
        for conjunction in odds:
            probability, *others = (value for other, value in odds.items() if other <= conjunction)
            self._budget.charge_outcome(room, len(odds), probability)
            yield conjunction, sum(others, probability)
