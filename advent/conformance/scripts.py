"""Shortens a game to the few commands that lead to one reply, by simulating the original."""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from advent.conformance.planning import RoomCommand, create_opening
from advent.conformance.routing import Link, Router
from advent.engine.branching import Branch, BranchingRng, iterate_branches
from advent.engine.cave_model import CaveModel
from advent.engine.state import CaveState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.search.shortening import PASS_COUNT, shorten_sequence
from advent.search.work import run_to_end

PREFIX_STEP = 10  # actions
BRANCH_COUNT = 16  # the results of a move's first four draws

type ScriptGoal = Callable[[CaveState, str], bool]  # takes the state before the last command, and its reply
type Simulation = Callable[[Sequence[RoomCommand]], list[RoomCommand] | None]  # from actions to a script


class ScriptBuilder:
    """A script is made of actions, which change the world, and of the moves between them."""

    def __init__(self, model: CaveModel, router: Router) -> None:
        self._rules = model.rules
        self._router = router
        start = create_opening(model.rules).state
        if isinstance(model, TreasureHuntModel):
            self._start = model.relax_state(start, BranchingRng())
        else:
            self._start = model.create_probe(start)
        self._known_selections: list[list[RoomCommand]] = [[]]  # the actions of the earlier scripts, fewest first
        self.simulated_turn_count = 0

    def build_script(
        self, actions: Sequence[RoomCommand], ending: Sequence[RoomCommand], is_goal: ScriptGoal
    ) -> list[RoomCommand] | None:
        """Return a script with as few of `actions` as `is_goal` needs, and then `ending`. None if there is none.

        A script has a move that can lead to a third room only if no script without one is found.
        """
        for allows_chance in False, True:
            simulate = partial(self._simulate_actions, ending=ending, is_goal=is_goal, allows_chance=allows_chance)
            for selection in self._list_selections(actions):
                if simulate(selection):
                    return simulate(self._shorten_selection(selection, simulate))
        return None

    def _list_selections(self, actions: Sequence[RoomCommand]) -> Iterator[Sequence[RoomCommand]]:
        """Yield the actions of each earlier script, and then ever longer prefixes of `actions`."""
        yield from self._known_selections
        for end in range(PREFIX_STEP, len(actions) + PREFIX_STEP, PREFIX_STEP):
            yield actions[:end]

    def _shorten_selection(self, selection: Sequence[RoomCommand], simulate: Simulation) -> list[RoomCommand]:
        """Return the actions of `selection` that `simulate` needs, and remember them for later scripts."""

        def can_remove(actions: Sequence[RoomCommand], start: int, end: int) -> bool:
            return simulate([*actions[:start], *actions[end:]]) is not None

        actions = list(selection)
        for _ in range(PASS_COUNT):
            run_lengths = [2**exponent for exponent in reversed(range(len(actions).bit_length()))]
            actions = run_to_end(shorten_sequence(actions, run_lengths, can_remove))
        if actions not in self._known_selections:
            insort(self._known_selections, actions, key=len)
        return actions

    def _simulate_actions(
        self, actions: Sequence[RoomCommand], ending: Sequence[RoomCommand], is_goal: ScriptGoal, allows_chance: bool
    ) -> list[RoomCommand] | None:
        """Return the script of `actions` and `ending`, if it meets `is_goal`. An action out of reach is left out."""
        steps = [*actions, *ending]
        state = self._start
        script = []
        for index, step in enumerate(steps):
            links = self._find_links(state, step.room, allows_chance)
            if links is None:
                continue
            for link in links:
                word = link.script_move.words[0]
                script.append(RoomCommand(state.room, word))
                arrival = self._simulate_move(state, word, link.destination)
                if arrival is None:
                    return None
                state = arrival
            script.append(step)
            branches = self._iterate_branches(state, step.command)
            if index == len(steps) - 1 and any(is_goal(state, branch.reply) for branch in branches):
                return script
            if index < len(steps) - 1:
                state = next(branches).state
        return None

    def _find_links(self, state: CaveState, room: int, allows_chance: bool) -> list[Link] | None:
        route = self._router.find_routes(state).get(room)
        if route is None:
            return None
        links = route.list_edges()
        return links if allows_chance or not any(map(_can_lead_elsewhere, links)) else None

    def _simulate_move(self, state: CaveState, word: str, destination: int) -> CaveState | None:
        """Return the state in which `word` has led to `destination`, or None if the player cannot play on there."""
        for branch in self._iterate_branches(state, word):
            if branch.state.room == destination:
                return None if branch.state.is_over else branch.state
        return None

    def _iterate_branches(self, state: CaveState, command: str) -> Iterator[Branch[CaveState]]:
        def play_turn(state: CaveState) -> str:
            self.simulated_turn_count += 1
            return self._rules.process_command(state, command)

        return islice(iterate_branches(state, play_turn), BRANCH_COUNT)


def _can_lead_elsewhere(link: Link) -> bool:
    move = link.script_move
    return any(room not in (move.room, link.destination) for room in move.outcomes)
