"""A database behind the `SearchModel` interface."""

from collections.abc import Container, Hashable, Iterable, Mapping
from functools import cached_property
from random import Random
from typing import override

from advent.editions.adams import default_messages, turn
from advent.editions.adams.rules import COMPASS_COMMANDS, AdamsRules
from advent.editions.adams.search.commands import CommandIndex
from advent.editions.adams.search.lines import Line, decode_lines
from advent.editions.adams.state import AdamsState
from advent.engine.search_model import Estimate, SearchModel
from advent.model.travel import CARRIED
lazy from advent.editions.adams.search.goals import GoalAnalysis
lazy from advent.editions.adams.search.heuristic import Heuristic
lazy from advent.editions.adams.search.relevance import RelevanceAnalysis

UNLIMITED_LIGHT = -1


class AdamsModel(SearchModel[AdamsState]):
    stall_limit = 4000

    def __init__(self, rules: AdamsRules, goal: str | None) -> None:
        super().__init__(rules, goal)
        self._tables = rules.tables
        self._lines = decode_lines(rules.tables.database)
        self._commands = CommandIndex(self._tables, self._lines)
        self.idle_command = self._commands.idle_command

    # The other tables are built on first use, because `Game.useful_commands` needs none of them.

    @cached_property
    def _goal_analysis(self) -> GoalAnalysis:
        return GoalAnalysis(self._tables, self._lines, self.goal)

    @cached_property
    def _heuristic(self) -> Heuristic:
        return Heuristic(self._tables, self._lines, self._commands, self._goal_analysis)

    @cached_property
    def _relevance(self) -> RelevanceAnalysis:
        return RelevanceAnalysis(self._lines, self._commands, self._heuristic.facts)

    @cached_property
    def _useful_lines(self) -> set[Line]:
        return set(filter(self._goal_analysis.is_useful, self._lines))

    @cached_property
    def _walk_commands(self) -> set[str]:
        line_commands = [entry.command for entry in self._commands.line_commands if entry.line.is_walk]
        return {*COMPASS_COMMANDS, *line_commands}

    # Commands

    @override
    def create_probe(self, state: AdamsState) -> AdamsState:
        probe = super().create_probe(state)
        probe.light_time = UNLIMITED_LIGHT
        return probe

    @override
    def pass_turn(self, state: AdamsState) -> None:
        turn.advance_turn(state)

    @override
    def list_candidate_commands(self, state: AdamsState) -> Iterable[str]:
        return self._commands.iterate_effective_commands(state)

    @override
    def list_verb_commands(self, state: AdamsState) -> Iterable[str]:
        return dict.fromkeys(entry.command for entry in self._commands.list_satisfied_lines(state))

    # Endings

    @override
    def can_be_won(self) -> bool:
        return True

    @override
    def is_won(self, state: AdamsState, reply: str) -> bool:
        if not state.is_over:
            return False
        if self._goal_analysis.is_treasure_hunt:
            return super().is_won(state, reply)
        return self._goal_analysis.is_winning_ending(state, reply)

    @override
    def is_fatal(self, state: AdamsState, reply: str) -> bool:
        if state.is_over:
            return super().is_fatal(state, reply)
        # The game can go on after a death.
        return any(message.strip() in reply for message in (default_messages.DEAD, default_messages.BROKEN_NECK))

    @override
    def announces_win(self, reply: str) -> bool:
        return default_messages.WELL_DONE in reply

    # Guidance for the explorer

    @override
    def list_commands(self, state: AdamsState) -> Iterable[str]:
        """Return the exits, the useful lines whose conditions hold, the useful transfers and the idle command."""
        commands = list(self._commands.exits[state.room])
        for entry in self._commands.list_satisfied_lines(state):
            if entry.line in self._useful_lines:
                commands.append(entry.command)
        is_overloaded = state.is_overloaded()
        for item, command in self._commands.map_transfers(state).items():
            if not state.is_carrying(item) or is_overloaded or self._relevance.is_worth_dropping(item, state.room):
                commands.append(command)
        if self.idle_command:
            commands.append(self.idle_command)
        return dict.fromkeys(commands)

    @override
    def get_exits(self, state: AdamsState) -> Mapping[str, int]:
        return self._commands.exits[state.room]

    @override
    def get_key(self, state: AdamsState) -> Hashable:
        return self._relevance.get_key(state)

    @override
    def list_features(self, state: AdamsState) -> Iterable[Hashable]:
        return self._relevance.list_features(state)

    @override
    def estimate_distance(self, state: AdamsState) -> Estimate:
        """Rate the relaxed plan from `state`, and prefer its next commands and every walk."""
        plan = self._heuristic.summarize_plan(state, self._relevance.get_saved_rooms(state))
        distance = plan.distance
        preferred_commands = {command for command, room in plan.next_commands if room is None or room == state.room}
        if state.is_overloaded():  # the plan ignores the load limit
            distance += state.item_locations.count(CARRIED) - self._tables.database.max_load + 1
            preferred_commands.update(self._list_enabling_drops(state, preferred_commands))
        return Estimate(distance, preferred_commands | self._walk_commands, plan.progress)

    @override
    def randomize_estimates(self, rng: Random) -> None:
        self._heuristic.randomize_costs(rng)

    def _list_enabling_drops(self, state: AdamsState, preferred_commands: Container[str]) -> list[str]:
        """Return every DROP if one of `preferred_commands` is a GET, which the load in `state` would prevent."""
        drops = []
        has_preferred_get = False
        for item, command in self._commands.map_transfers(state).items():
            if state.is_carrying(item):
                drops.append(command)
            elif command in preferred_commands:
                has_preferred_get = True
        return drops if has_preferred_get else []
