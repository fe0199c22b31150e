"""Tracks the set of states that the original could be in, given the replies so far."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from operator import attrgetter

from advent.editions.registry import get_rules, get_search_model, get_spec
from advent.engine.branching import BranchingRng, iterate_branches
from advent.engine.search_model import Arrival
from advent.engine.state import GameState
from advent.model.cave import Cave
from advent.replay.comparison import split_reply
from advent.replay.explanation import similarity
from advent.replay.explanation.results import Explanation, Outcome, Verdict
from advent.replay.explanation.similarity import remove_wording
from advent.replay.tracing import Trace, get_tracer
lazy from advent.saves import conversion

MAX_STATE_COUNT = 256
MAX_RUN_COUNT = 4096  # for one state and one command
MAX_GUESS_COUNT = 32  # states kept after a reply that identifies nothing
MAX_OPENING_LINE_COUNT = 200
MIN_ARRIVAL_CONTAINMENT = 0.8

type Action = Callable[[GameState], str]  # plays a turn on a state, and returns the reply


class Tracker:
    """Call `start_game` for each new game, then `explain_turn` for each command and its reply."""

    def __init__(self, cave: Cave) -> None:
        self.cave = cave
        self.rules = get_rules(cave, get_tracer())
        self._model = get_search_model(self.rules)
        self.has_nominal_odds = self._model.has_nominal_odds
        self.states: list[GameState] = []  # never empty after `start_game`; do not modify them
        self.is_exhaustive = True  # no state has been dropped at a limit
        fields = self.rules.initial_state.fields
        self._get_values = attrgetter(*(name for name, field in fields.items() if field.key or field.in_state_key))

    @property
    def rooms(self) -> set[int]:
        return {state.room for state in self.states}

    @property
    def is_over(self) -> bool:
        return all(state.is_over for state in self.states)

    @property
    def is_asking(self) -> bool:
        return all(map(self.rules.has_pending_question, self.states))

    def list_openings(self) -> list[Outcome]:
        """Return every way in which the original could open a game."""
        state = self.rules.initial_state.copy()
        self._model.abstract_state(state)
        return list(self._enumerate_outcomes(state, self.rules.run_opening))

    def start_game(self, opening: str) -> Explanation:
        """Begin a new game. Text above the original's opening is a banner, and is not compared.

        If `opening` is not the original's, the opening questions may already have been answered.
        """
        self.is_exhaustive = True
        outcomes = self.list_openings()
        self._keep_states(outcome.state for outcome in outcomes)
        lines = opening.split("\n")[-MAX_OPENING_LINE_COUNT:]
        suffixes = ["\n".join(lines[start:]) for start in range(len(lines))]
        for suffix in reversed(suffixes):
            if remove_wording(suffix) and (explanation := self._accept_matches(outcomes, suffix)):
                return explanation
        opening_answer = get_spec(self.cave).opening_answer
        while self.is_asking and opening_answer:
            declined = self.list_outcomes(opening_answer)
            outcomes += declined + self.list_outcomes("YES")
            self._keep_states(outcome.state for outcome in declined)
        self._keep_states(outcome.state for outcome in outcomes)
        nearest = min(
            ((outcome, suffix) for outcome in outcomes for suffix in suffixes),
            key=lambda pair: similarity.measure_distance(pair[0].reply, pair[1]),
        )
        return self._accept_matches(outcomes, nearest[1]) or Explanation(Verdict.BEHAVIOUR, nearest[1], [nearest[0]])

    def restore_game(self, save: str) -> None:
        """Continue from the text of a save file."""
        state, *_ = conversion.restore_state(self.rules, save)
        self._model.abstract_state(state)
        self.states, self.is_exhaustive = [state], True

    def list_outcomes(self, command: str) -> list[Outcome]:
        """Return every way in which the original could answer `command` now, without playing it."""
        return self._play_command(self.states, command)

    def explain_turn(self, command: str, reply: str) -> Explanation:
        """Compare `reply` with what the original could answer to `command`, and advance past the turn."""
        states = [refined for state in self.states for refined in self._model.refine_state(state, command, reply)]
        outcomes = self._play_command(states, command, _create_text_filter(reply))
        if explanation := self._accept_matches(outcomes, reply):
            return explanation
        verdict = Verdict.BEHAVIOUR if self.is_exhaustive else Verdict.UNKNOWN  # the pruned options cannot match
        outcomes = self._play_command(states, command)
        nearest = _select_nearest(outcomes, reply)
        self._resynchronize(outcomes, nearest, reply)
        return Explanation(verdict, reply, nearest)

    def _play_command(
        self, states: list[GameState], command: str, may_print: Callable[[str], bool] = lambda text: True
    ) -> list[Outcome]:
        def play_turn(state: GameState) -> str:
            return "" if state.is_over else self.rules.process_command(state, command)

        return [*self._enumerate_outcomes(state, play_turn, may_print) for state in states]

    def _enumerate_outcomes(
        self, start: GameState, action: Action, may_print: Callable[[str], bool] = lambda text: True
    ) -> Iterator[Outcome]:
        """Yield the outcome of `action` for each sequence of draws, up to MAX_RUN_COUNT."""
        tracer = get_tracer()

        def play_turn(state: GameState) -> str:
            state.request = ""
            tracer.trace = Trace(start.room)
            return action(state)

        for index, branch in enumerate(iterate_branches(start, play_turn, BranchingRng(may_print=may_print))):
            if index == MAX_RUN_COUNT:
                self.is_exhaustive = False
                return
            trace = tracer.finish_trace(branch.state.room, branch.reply)
            yield Outcome(trace.reply, branch.state, trace, branch.draws)

    def _accept_matches(self, outcomes: list[Outcome], reply: str) -> Explanation | None:
        letters = remove_wording(reply)
        if not (matches := [outcome for outcome in outcomes if remove_wording(outcome.reply) == letters]):
            return None
        self._keep_states(outcome.state for outcome in matches)
        exact = [match for match in matches if match.reply == reply or split_reply(match.reply) == split_reply(reply)]
        return Explanation(Verdict.EXACT if exact else Verdict.WORDING, reply, exact or matches)

    def _keep_states(self, states: Iterable[GameState]) -> None:
        kept: list[GameState] = []
        kept_values = []
        for state in states:
            self._model.normalize_state(state)
            if (values := self._get_values(state)) not in kept_values:
                if len(kept) == MAX_STATE_COUNT:
                    self.is_exhaustive = False
                    break
                kept.append(state)
                kept_values.append(values)
        self.states = kept

    def _resynchronize(self, outcomes: list[Outcome], nearest: list[Outcome], reply: str) -> None:
        """Keep the states in which the other program may be after `reply`, which no outcome explains."""
        may_print = _create_text_filter(reply)
        relocated = [
            *self._enumerate_outcomes(state, partial(self._model.force_arrival, arrival=arrival), may_print)
            for arrival in self._find_arrivals(reply)
            for state in self.states[:MAX_GUESS_COUNT]  # in a maze, each has an arrival in every room
            if not state.is_over
        ]
        best = _select_nearest(nearest + relocated, reply)
        if best[0] in nearest:  # on a tie, trust the travel table
            best = nearest
        states = [outcome.state for outcome in best]
        if not relocated and not similarity.is_misspelling(best[0].reply, reply):
            # The program may have refused the command, or have given any outcome another text.
            states += self.states + [outcome.state for outcome in outcomes]
            del states[MAX_GUESS_COUNT:]
        self._keep_states(states)

    def _find_arrivals(self, reply: str) -> list[Arrival]:
        """Return the arrivals whose text is in `reply`, apart from typos."""
        strip_markers = get_tracer().strip_markers
        return [
            arrival
            for arrival in self._model.list_arrivals()
            if similarity.measure_containment(strip_markers(arrival.text), reply) >= MIN_ARRIVAL_CONTAINMENT
        ]


def _create_text_filter(reply: str) -> Callable[[str], bool]:
    """Return a test of whether `reply` contains a text, apart from its wording."""
    letters = remove_wording(reply)
    strip_markers = get_tracer().strip_markers
    return lambda text: remove_wording(strip_markers(text)) in letters


def _select_nearest(outcomes: list[Outcome], reply: str) -> list[Outcome]:
    measure_distance = cache(partial(similarity.measure_distance, reply))
    min_distance = min(measure_distance(outcome.reply) for outcome in outcomes)
    return [outcome for outcome in outcomes if measure_distance(outcome.reply) == min_distance]
