"""A database behind the `SearchModel` interface."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import starmap
from random import Random

from advent.editions.adams import default_messages, turn
from advent.editions.adams.candidates import CandidateIndex
from advent.editions.adams.database import ANY_NOUN, TREASURE_PREFIX
from advent.editions.adams.opcodes import CONDITIONS_BY_NAME
from advent.editions.adams.rules import AdamsRules, select_spellings
from advent.editions.adams.search.commands import COMPASS_COMMANDS, CommandTable
from advent.editions.adams.search.endings import find_winning_lines
from advent.editions.adams.search.facts import ANY_ROOM, Fact, Kind
from advent.editions.adams.search.hazards import list_safety_goals
from advent.editions.adams.search.heuristic import Heuristic
from advent.editions.adams.search.lines import Line, decode_lines
from advent.editions.adams.search.operators import OperatorBuilder
from advent.editions.adams.search.saved_rooms import find_restoring_rooms
from advent.editions.adams.state import FLAG_COUNT, AdamsState
from advent.engine.planning_graph import Operator
from advent.engine.search_model import Estimate, SearchModel, normalize_text
from advent.model.travel import CARRIED, NOWHERE

EXACT_COUNTER_VALUES = range(-1, 9)  # larger values are compared only by the conditions that they satisfy
UNLIMITED_LIGHT = -1
_GOAL = "goal"


class AdamsModel(SearchModel[AdamsState]):
    stall_limit = 4000

    def __init__(self, rules: AdamsRules, goal: str | None) -> None:
        super().__init__(rules, goal)
        self._tables, self._database = rules.tables, rules.tables.database
        self._lines = decode_lines(self._database)
        self._parts = [part for line in self._lines for part in line.list_parts()]
        self._treasures = [
            item for item, record in enumerate(self._database.items) if record.name.startswith(TREASURE_PREFIX)
        ]
        self._score_lines = [part for part in self._parts if part.has_result("score") and not part.is_fatal]
        self._is_treasure_hunt = 0 < self._database.treasures <= len(self._treasures)
        self._winning_lines = [] if self._is_treasure_hunt else find_winning_lines(self._database, self._lines)
        self._commands = CommandTable(self._tables, self._lines)
        self.idle_command = self._commands.idle_command
        self._restoring_rooms = find_restoring_rooms(self._lines, self._commands.exits)
        self._goal_lines = [part for part in self._parts if self._prints_goal(part)]
        self._actions = self._commands.index_actions([line for line in self._lines if self._is_useful(line)])
        conditions = [condition for part in self._parts for condition in part.conditions]
        limits = {operand - offset for name, operand in conditions if "counter" in name for offset in (0, 1)}
        self._counter_limits = sorted({*limits, *EXACT_COUNTER_VALUES})
        self._get_item_feature = cache(self._compute_item_feature)
        self._walk_commands = {
            *COMPASS_COMMANDS,
            *(self._commands.spell_command(line.verb, line.noun) or "" for line in self._lines if line.is_walk),
        }

    def create_probe(self, state: AdamsState) -> AdamsState:
        probe = super().create_probe(state)
        probe.light_time = UNLIMITED_LIGHT
        return probe

    def pass_turn(self, state: AdamsState) -> None:
        turn.advance_turn(state)

    @cached_property
    def _candidates(self) -> CandidateIndex:
        return CandidateIndex(self._tables, select_spellings(self._tables.verbs), select_spellings(self._tables.nouns))

    def list_candidate_commands(self, state: AdamsState) -> Iterable[str]:
        return self._candidates.list_commands(state)

    def list_verb_commands(self, state: AdamsState) -> Iterable[str]:
        verbs = select_spellings(self._tables.verbs)
        nouns = select_spellings(self._tables.nouns) | {ANY_NOUN: ""}
        return [
            f"{verbs[verb]} {nouns[noun]}".strip()
            for (verb, noun), lines in self._tables.commands.items()
            if verb in verbs and noun in nouns and any(line.is_satisfied(state) for line in lines)
        ]

    def can_be_won(self) -> bool:
        return True

    def is_won(self, state: AdamsState, reply: str) -> bool:
        if not state.is_over:
            return False
        if self._is_treasure_hunt:
            return super().is_won(state, reply)
        reply = normalize_text(reply)
        return normalize_text(default_messages.DEAD) not in reply and any(
            self._has_run(line, state, reply) for line in self._winning_lines
        )

    def is_fatal(self, state: AdamsState, reply: str) -> bool:
        """The game can go on after a death."""
        if state.is_over:
            return super().is_fatal(state, reply)
        return any(message.strip() in reply for message in (default_messages.DEAD, default_messages.BROKEN_NECK))

    def announces_win(self, reply: str) -> bool:
        return default_messages.WELL_DONE in reply

    def list_commands(self, state: AdamsState) -> Iterable[str]:
        commands = [*self._commands.exits[state.room]]
        commands += [command for command, action in self._actions[state.room] if action.is_satisfied(state)]
        is_overloaded = state.is_overloaded()
        for item, command in self._commands.iterate_transfers(state):
            if not state.is_carrying(item) or is_overloaded or self._is_worth_dropping(item, state.room):
                commands.append(command)
        return dict.fromkeys([*commands, self.idle_command] if self.idle_command else commands)

    def get_exits(self, state: AdamsState) -> Mapping[str, int]:
        return self._commands.exits[state.room]

    def get_key(self, state: AdamsState) -> Hashable:
        return *state.item_locations, *state.flags, *self._get_saved_rooms(state), *self._classify_counters(state)

    def list_features(self, state: AdamsState) -> Iterable[Hashable]:
        features = list(starmap(self._get_item_feature, enumerate(state.item_locations)))
        features += [("flag", flag) for flag, is_set in enumerate(state.flags) if is_set]
        features += [("counter", index, value) for index, value in enumerate(self._classify_counters(state))]
        return [*features, ("load", state.item_locations.count(CARRIED))]

    def estimate_distance(self, state: AdamsState) -> Estimate:
        plan = self._heuristic.summarize_plan(state, self._get_saved_rooms(state))
        preferred = {command for command, room in plan.commands if room is None or room == state.room}
        excess_load = 0
        if state.is_overloaded():
            excess_load = state.item_locations.count(CARRIED) - self._database.max_load + 1
            transfers = list(self._commands.iterate_transfers(state))
            if any(command in preferred and not state.is_carrying(item) for item, command in transfers):
                preferred.update(command for item, command in transfers if state.is_carrying(item))
        return Estimate(plan.cost + excess_load, preferred | self._walk_commands, plan.progress)

    def randomize_estimates(self, rng: Random) -> None:
        self._heuristic.randomize_costs(rng)

    @cached_property
    def _heuristic(self) -> Heuristic:
        goals: list[Hashable] = [_GOAL]
        alternatives: Sequence[Hashable] = [*self._goal_lines, *self._list_goal_facts()]
        if not alternatives and self._is_treasure_hunt:
            goals += [Fact(Kind.IN, item, self._database.treasury) for item in self._treasures]
            alternatives = self._score_lines
        alternatives = alternatives or self._winning_lines
        builder = OperatorBuilder(self._tables, self._lines, self._commands)
        goals += list_safety_goals(self._lines)
        operators = builder.build_operators([*goals, *alternatives])
        operators += [Operator((alternative,), (_GOAL,)) for alternative in alternatives]
        return Heuristic(operators, goals, self._commands)

    @cached_property
    def _placements(self) -> set[tuple[int, int]]:
        """Each item and location that a line tests, or the goal does."""
        placements = {(fact.subject, fact.value) for fact in self._heuristic.facts if fact.kind is Kind.IN}
        transported = {fact[1:] for fact in self._heuristic.facts if fact.kind is Kind.CARRIED_TO}
        return {placement for placement in placements - transported if placement[1] != ANY_ROOM}

    @cached_property
    def _droppable_items(self) -> set[int]:
        """The items that some line may need the player to put down, wherever that is."""
        conditions = [condition for part in self._parts for condition in part.conditions]
        if any(name == "!loaded" for name, _ in conditions):
            return set(self._commands.item_nouns)
        stashed_items = {item for fact in self._heuristic.facts if fact.kind is Kind.BESIDE for item in fact[1:]}
        return (
            stashed_items
            | {item for name, item in conditions if name in ("here", "!carried", "!present", "!here")}
            | {
                item
                for line in self._lines
                if line.is_automatic or line.is_fatal
                for name, item in line.conditions
                if name in ("carried", "present")
            }
        )

    def _is_worth_dropping(self, item: int, room: int) -> bool:
        return item in self._droppable_items or (item, room) in self._placements

    def _compute_item_feature(self, item: int, location: int) -> Hashable:
        is_significant = location in (CARRIED, NOWHERE) or (item, location) in self._placements
        return "item", item, location if is_significant or item not in self._commands.item_nouns else ANY_ROOM

    def _get_saved_rooms(self, state: AdamsState) -> tuple[int, ...]:
        return (state.saved_room, *state.saved_rooms) if state.room in self._restoring_rooms else ()

    def _classify_counters(self, state: AdamsState) -> list[int]:
        values = (state.counter, *state.alternate_counters) if any(state.alternate_counters) else (state.counter,)
        return [bisect_left(self._counter_limits, value) for value in values]

    def _is_useful(self, line: Line) -> bool:
        is_goal = any(part in self._goal_lines or part in self._winning_lines for part in line.list_parts())
        if is_goal or (self.goal is not None and not self._goal_lines):
            return True
        return bool(line.list_effects()) and not line.has_result("game_over")

    def _prints_goal(self, line: Line) -> bool:
        return self.goal is not None and self.goal in normalize_text(" ".join(line.list_messages(self._database)))

    def _list_goal_facts(self) -> list[Fact]:
        """Return the facts that put the goal text in a room's description."""
        if self.goal is None:
            return []
        rooms = [Fact(Kind.AT, room) for room in range(len(self._tables.headings))]
        items = [Fact(Kind.IN, item, ANY_ROOM) for item in range(len(self._tables.names))]
        texts = zip([*rooms, *items], [*self._tables.headings, *self._tables.names], strict=True)
        return [fact for fact, text in texts if self.goal in normalize_text(text)]

    def _has_run(self, line: Line, state: AdamsState, reply: str) -> bool:
        """Judge by the messages of `line`, or if it has none, by its conditions."""
        if messages := line.list_messages(self._database):
            return all(normalize_text(message) in reply for message in messages)
        return all(
            CONDITIONS_BY_NAME[name].execute(state, operand % FLAG_COUNT if name.endswith("flag") else operand)
            for name, operand in line.conditions
        )
