"""Plays a plan in the real game, by a beam search against the generator.

A turn spent idle shifts every later draw, so the beam holds games that differ in where they idled. Those in
which a dwarf, the pirate or a random passage spoils the plan fall behind and are dropped.
"""

from collections import Counter, deque
from collections.abc import Hashable, Iterable

import attrs

from advent.engine.state import CaveState
from advent.search.history import Attempt, History, Opening, link_commands, list_commands
from advent.search.planner.positions import Plan, PositionGraph
from advent.search.planner.scripts import Script, ScriptWriter
from advent.search.work import Work

STEPS_PER_COMMAND = 4  # of work, with the copy and the comparison
MAX_LAG = 12  # the turns by which a node may trail the best one
MAX_STALL_COUNT = 20  # turns in a row without progress

# After a stall, the search goes back to an earlier beam and idles, to meet an adversary who does not come.
MAX_RETRY_COUNT = 6  # the last one does not idle, and so accepts a loss that idling only postpones
EXTRA_BACKTRACK_PER_RETRY = 5  # turns
RETRY_TURN_COUNT = 6
MAX_BACKTRACK_COUNT = 60  # the turns whose beams are kept


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class _Node:
    script: Script
    state: CaveState
    seed: int
    history: History
    group: Hashable = None  # each group gets an equal share of the beam


type _Option = tuple[int, _Node, str]  # the expected cost of the rest of the game, if a node gets a command


class BeamSearchExecutor:
    def __init__(self, graph: PositionGraph, width: int) -> None:
        """Set up a beam of about `width` games that follow the plan in a turn. Those that idle are not counted."""
        self._model = graph.simulator.model
        self._rules = graph.simulator.rules
        self._writer = ScriptWriter(graph)
        self._width = width
        self._meter = graph.simulator.meter

    def play_plan(self, plan: Plan, openings: Iterable[Opening[CaveState]]) -> Work[Attempt]:
        """Return the game with the best score. Each of `openings` starts in the plan's first position."""
        script = self._writer.write_script(plan.positions[0], tuple(plan.tasks))
        beam = [_Node(script, opening.state, opening.seed, link_commands(opening.commands)) for opening in openings]
        best_node = beam[0]
        best_score = self._rules.compute_score(best_node.state)
        earlier_beams: deque[list[_Node]] = deque(maxlen=MAX_BACKTRACK_COUNT)
        recent_costs: deque[int] = deque(maxlen=MAX_STALL_COUNT)
        retry_count = 0
        while beam:
            leader = min(beam, key=lambda node: node.script.cost)
            score = self._rules.compute_score(leader.state)
            if (score, -leader.script.cost) > (best_score, -best_node.script.cost):
                best_node = leader
                best_score = score
            earlier_beams.append(beam)
            recent_costs.append(leader.script.cost)
            is_stalled = recent_costs.count(leader.script.cost) == MAX_STALL_COUNT
            if leader.script.first is None or (is_stalled and retry_count == MAX_RETRY_COUNT):
                break
            if is_stalled:
                retry_count += 1
                recent_costs.clear()
                beam = self._retry_earlier_beam(earlier_beams, retry_count)
            else:
                nodes = [node for node in beam if node.script.cost <= leader.script.cost + MAX_LAG]
                beam = self._advance_beam(beam, _list_script_options(nodes) + self._list_idle_options(nodes))
            yield from self._meter.report_work()
        self._writer.write_script.cache_clear()  # it is cyclic, and large
        return Attempt(best_node.seed, list_commands(best_node.history), best_score)

    def _retry_earlier_beam(self, earlier_beams: deque[list[_Node]], retry_count: int) -> list[_Node]:
        backtrack_count = min(len(earlier_beams), MAX_STALL_COUNT + EXTRA_BACKTRACK_PER_RETRY * retry_count)
        for _ in range(backtrack_count):
            beam = earlier_beams.pop()
        list_options = self._list_idle_options if retry_count < MAX_RETRY_COUNT else _list_script_options
        for _ in range(RETRY_TURN_COUNT):
            beam = self._advance_beam(beam, list_options(beam))
        return beam

    def _advance_beam(self, beam: list[_Node], options: list[_Option]) -> list[_Node]:
        """Return the distinct results of the cheapest `options`, until each group of `beam` has its share."""
        group_count = len({node.group for node in beam})
        group_limit = self._width // max(group_count, 1) + 1
        group_sizes = Counter[Hashable]()
        children: dict[Hashable, _Node] = {}
        for _, node, command in sorted(options, key=lambda option: option[0]):
            if group_sizes[node.group] >= group_limit:
                continue
            child = self._send_command(node, command)
            if child is None:
                continue
            key = child.script, child.state.rng.state, self._model.locate_adversaries(child.state)
            if key not in children:
                children[key] = child
                if child.script.cost <= node.script.cost:
                    group_sizes[node.group] += 1
        return list(children.values())

    def _list_idle_options(self, beam: Iterable[_Node]) -> list[_Option]:
        options = []
        for node in beam:
            if node.script.first and not self._rules.has_pending_question(node.state):
                options.append((node.script.cost + 1, node, self._model.idle_move))
                options.append((node.script.cost + 1, node, self._model.idle_command))
        return options

    def _send_command(self, node: _Node, command: str) -> _Node | None:
        """Return the node after `command` and whatever survival then needs, or None if the player dies."""
        model = self._model
        self._meter.step_count += STEPS_PER_COMMAND
        state = node.state.copy()
        history = self._type_command(state, node.history, model.resolve_command(state, command))
        if model.has_died(state):
            return None
        while model.has_interruption(state):
            history = self._type_command(state, history, "no")
        for survival_command in model.list_survival_commands(state):
            history = self._type_command(state, history, survival_command)

        script = node.script
        expected = script.first
        assert expected and script.rest
        signature = model.get_signature(state)
        if command == expected.command and signature == expected.signature:
            script = script.rest
        elif signature != expected.prior_signature:
            script = self._writer.revise_script(script, state, signature)
        return _Node(script, state, node.seed, history, (script.event_count, model.classify_adversaries(state)))

    def _type_command(self, state: CaveState, history: History, command: str) -> History:
        self._rules.process_command(state, command)
        return history, command


def _list_script_options(beam: Iterable[_Node]) -> list[_Option]:
    return [(node.script.cost, node, node.script.first.command) for node in beam if node.script.first]
