"""Chooses few tours that cover many targets: a greedy weighted set cover under a turn budget."""

from collections import Counter
from collections.abc import Iterable, Set

from advent.testgen.recorder import Target
from advent.testgen.tours import Tour

MAX_TURN_COUNT = 10_000


def truncate_tour(tour: Tour, turn_count: int) -> Tour:
    first_turns = {target: turn for target, turn in tour.first_turns.items() if turn <= turn_count}
    return Tour(tour.commands[:turn_count], first_turns)


def count_turns(tours: Iterable[Tour]) -> int:
    return sum(len(tour.commands) for tour in tours)


def select_tours(
    required: list[Tour], candidates: list[Tour], targets: Set[Target], max_turn_count: int = MAX_TURN_COUNT
) -> list[Tour]:
    """Return `required`, then prefixes of `candidates` that each cover a target that no other tour does."""
    uncovered = set(targets).difference(*(tour.first_turns for tour in required))
    tours = _remove_redundancy(_cover_greedily(candidates, uncovered), uncovered)
    while tours and count_turns(required + tours) > max_turn_count:
        counts = Counter(target for tour in tours for target in tour.first_turns.keys() & uncovered)
        tours.remove(
            max(tours, key=lambda tour: len(tour.commands) / sum(counts[target] == 1 for target in tour.first_turns))
        )
    return required + tours


def _cover_greedily(candidates: list[Tour], targets: Set[Target]) -> list[Tour]:
    tours, uncovered = [], set(targets)
    while gains := {tour: gain for tour in candidates if (gain := tour.first_turns.keys() & uncovered)}:
        best = min(gains, key=lambda tour: max(map(tour.first_turns.__getitem__, gains[tour])) / len(gains[tour]))
        tours.append(best)
        uncovered -= gains[best]
        candidates = list(gains)
    return tours


def _remove_redundancy(tours: list[Tour], targets: Set[Target]) -> list[Tour]:
    """Truncate each tour after the last target that only it covers, and drop it if there is none."""
    counts = Counter(target for tour in tours for target in tour.first_turns.keys() & targets)
    kept_tours = []
    for tour in reversed(tours):
        unique_turns = [turn for target, turn in tour.first_turns.items() if counts[target] == 1]
        counts.subtract(tour.first_turns.keys() & targets)
        if unique_turns:
            kept_tours.append(prefix := truncate_tour(tour, max(unique_turns)))
            counts.update(prefix.first_turns.keys() & targets)
    return kept_tours[::-1]
