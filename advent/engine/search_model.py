"""What a search may ask of an edition.

There are three levels, and an edition subclasses the highest that fits its game:

- `SearchModel` works for any `Rules`, so an edition overrides only what it knows better;
- `CaveModel` adds what `conform` needs of a game with a travel table;
- `TreasureHuntModel` adds what the planner needs.
"""

import pickle
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from random import Random

import attrs

from advent.engine.rules import Rules
from advent.engine.state import GameState
from advent.model.travel import CARRIED

ANSWERS = ("no", "yes")
DEAD_END_DISTANCE = 1000  # an estimate rises by more than this only if a goal has become unreachable


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Estimate:
    distance: int  # to the goal; it orders states, and see DEAD_END_DISTANCE
    preferred_commands: Container[str] | None = None  # tried before the others; None prefers all
    progress: Hashable = None  # states that differ in this are searched independently


@attrs.frozen
class Arrival:
    """A text that shows the player to be in `room`."""

    room: int
    text: str
    is_brief: bool = False


def normalize_text(text: str) -> str:
    """Return `text` in the form in which goals are compared: in one case, with single spaces."""
    return " ".join(text.casefold().split())


class SearchModel[S: GameState = GameState]:
    """An edition's game, as the searches see it. `goal` is a text that a reply must contain, or None for a win."""

    idle_command: str | None = None  # takes a turn and does nothing else
    stall_limit = 150_000  # commands with no fall in the estimated distance, before the explorer restarts
    has_nominal_odds = True  # the original's draws are uniform and independent enough to pass a test of their odds

    def __init__(self, rules: Rules[S], goal: str | None = None) -> None:
        self.rules = rules
        self.goal = None if goal is None else normalize_text(goal)

    # Commands

    def create_probe(self, state: S) -> S:
        """Return a state with the key of `state` and nothing else of it, in which no timer or creature acts.

        The result shares lists with `state`, so commands must run on copies of it.
        """
        probe = self.rules.initial_state.copy()
        for name, field in state.fields.items():
            if field.in_state_key:
                setattr(probe, name, getattr(state, name))
        return probe

    def pass_turn(self, state: S) -> None:
        """Apply what happens in a turn whatever the command."""

    def list_candidate_commands(self, state: S) -> Iterable[str]:
        """Return at least one command for each possible change to the world, the most natural wording first."""
        return [*self.rules.list_words().motions, *self.list_verb_commands(state)]

    def list_verb_commands(self, state: S) -> Iterable[str]:
        """Return the commands other than motions that may have a reply of their own, even if they change nothing."""
        words = self.rules.list_words()
        return [*words.verbs, *(f"{verb} {noun}" for verb in words.verbs for noun in words.nouns)]

    # Endings

    def can_be_won(self) -> bool:
        """Return whether the game has a win that `is_won` recognizes."""
        return self.rules.max_score > 0

    def is_won(self, state: S, reply: str) -> bool:
        """Return whether the game is won in `state`, to which a command with `reply` has led."""
        return self.rules.compute_score(state) >= self.rules.max_score > 0

    def is_fatal(self, state: S, reply: str) -> bool:
        """Return whether the command with `reply` has lost the game or a life."""
        return state.is_over and not self.is_won(state, reply)

    def announces_win(self, reply: str) -> bool:
        """Return whether `reply` has the program's own message for a full score, if it has one."""
        return False

    def is_goal(self, state: S, reply: str) -> bool:
        """Return whether `reply` contains the goal or, if there is none, whether the game is won."""
        if self.goal is None:
            return self.is_won(state, reply)
        return self.goal in normalize_text(reply)

    # Guidance for the explorer

    def list_commands(self, state: S) -> Iterable[str]:
        """Return the commands that the explorer tries in `state`."""
        if self.rules.has_pending_question(state):
            return ANSWERS
        commands = list(self.list_candidate_commands(state))
        if self.idle_command and self.list_delays(state):
            commands.append(self.idle_command)
        return dict.fromkeys(commands)

    def should_repeat(self, command: str, has_drawn: bool) -> bool:
        """Return whether to send `command` again after it has led to no new state.

        A game with no idle command has no other way to retry an action that failed by chance.
        """
        return has_drawn if self.idle_command is None else command == self.idle_command

    def list_delays(self, state: S) -> Sequence[int]:
        """Return the idle turns until each timed event that is worth waiting for in the player's room."""
        return ()

    def get_exits(self, state: S) -> Mapping[str, int]:
        """Map commands that change nothing but the room to their destinations. `get_key` must then omit the room."""
        return {}

    def get_key(self, state: S) -> Hashable:
        """Return a picklable value that is equal for states in one room of which only one needs to be searched."""
        return self.rules.get_state_key(state), self.rules.has_pending_question(state)

    def hash_key(self, state: S) -> int:
        """Return a hash of `get_key`, for a search that meets too many states to keep their keys."""
        # The key's own hash would confuse a carried item with a worn one, because hash(-1) == hash(-2).
        return hash(pickle.dumps(self.get_key(state)))

    def list_features(self, state: S) -> Iterable[Hashable]:
        """Return the facts of `state` that count as novelty. The room in which a moved item lies is not one."""
        initial_locations = self.rules.initial_state.item_locations
        locations = tuple(state.item_locations[: self.rules.item_count])
        yield "question", self.rules.has_pending_question(state)
        for item, location in enumerate(locations):
            if location != initial_locations[item]:
                yield "item", item, location == CARRIED
        yield from _flatten_key(self.rules.get_state_key(state), (), excluded=locations)

    def estimate_distance(self, state: S) -> Estimate:
        return Estimate(self.rules.max_score - self.rules.compute_score(state))

    def randomize_estimates(self, rng: Random) -> None:
        """Vary `estimate_distance`, so that a restarted search makes other choices."""

    # Following another program, whose seed is unknown. An abstract state runs on a `BranchingRng`, and can print
    # every reply of the concrete states that it stands for.

    def abstract_state(self, state: S) -> None:
        """Replace the part of `state` that is too large to enumerate with a choice among what it could do."""

    def normalize_state(self, state: S) -> None:
        """Reset what the last turn has changed in `state` and no reply can show, so that equivalent states merge."""

    def refine_state(self, state: S, command: str, reply: str) -> Iterable[S]:
        """Return `state`, and a copy for each value of a secret that `command` or `reply` may disclose."""
        return (state,)

    def list_arrivals(self) -> Iterable[Arrival]:
        """Return the texts by which to find the player after a difference."""
        return ()

    def force_arrival(self, state: S, arrival: Arrival) -> str:
        """Play a turn that ends with `arrival`, one of `list_arrivals`, and return its reply."""
        raise NotImplementedError


def _flatten_key(key: Hashable, path: tuple[int, ...], excluded: Hashable) -> Iterator[Hashable]:
    """Yield each true leaf of the nested tuples in `key` with its position, apart from those in `excluded`."""
    if not isinstance(key, tuple) or key == excluded:
        return
    for index, part in enumerate(key):
        if isinstance(part, tuple):
            yield from _flatten_key(part, (*path, index), excluded)
        elif part:
            yield path, index, part
