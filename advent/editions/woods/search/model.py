"""Woods's game behind the search interface. An edition that adds creatures or timers extends this model."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, cast, override

from advent.editions.woods import constants, description, endgame, hooks, movement
from advent.editions.woods.puzzles import dwarves, eggs, hints, lamp, pirate
from advent.editions.woods.rules import WoodsRules
from advent.editions.woods.search.commands import CommandIndex
from advent.editions.woods.search.dependencies import map_affected_rooms
from advent.editions.woods.search.dwarves import AbstractDwarves
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import WoodsTables
from advent.engine.branching import BranchingRng
from advent.engine.cave_model import Commands
from advent.engine.lazy_table import LazyTable
from advent.engine.rules import Rules
from advent.engine.search_model import Arrival
from advent.engine.treasure_hunt_model import Phase, TreasureHuntModel
from advent.model.cave import MOVABLE
from advent.model.cave_rules import EntryTrigger, TurnTrigger
from advent.model.travel import CARRIED, NOWHERE

PROBE_TURN_COUNT = -10  # before every penalty and timed rule
ENDLESS_LAMP_LIFE = 1_000_000
MAX_DELAY = 1000  # turns that a search waits for a timed rule
MAX_PLACED_LOAD = 2  # below the load limit, and too much for a tight passage

type Substitutes = Mapping[Callable[..., Any], Callable[..., Any]]  # by hook handler


class StandardState(hints.HintState, pirate.PirateState, eggs.EggState):
    """The fields and methods that the state of every variant has."""


class WoodsModel[S: StandardState = StandardState](TreasureHuntModel[S]):
    unplanned_verbs: ClassVar[Collection[int]] = ()  # the planner does not try them by themselves

    def __init__(self, rules: WoodsRules, goal: str | None) -> None:
        super().__init__(cast(Rules[S], rules), goal)
        state = self.rules.initial_state
        self._tables = rules.tables
        self._roles = state.roles
        self._commands = CommandIndex(rules.tables, rules.variant.roles_type)
        self._actions = CommandIndex(rules.tables, rules.variant.roles_type, self.unplanned_verbs)  # for the planner
        self._variable_moves = LazyTable(self._find_variable_moves)  # by room
        spell_command = self._commands.spell_command

        self.nouns = self._commands.nouns
        self.verbs = list(self._commands.safe_verbs.values())
        self.take_verb = spell_command(constants.TAKE)
        self.drop_verb = spell_command(constants.DROP)
        self.idle_command = spell_command(constants.NOTHING) or spell_command(constants.INVENTORY) or "wait"
        self.null_move = "null" if "NULL" in rules.tables.motions else ""
        self.idle_move = "null" if "NULL" in rules.tables.motions and "LOOK" not in rules.tables.motions else "look"

        self.light_source = state.roles.lamp if state.has_item(state.roles.lamp) else None
        self.light_on_command = spell_command(constants.LIGHT, state.roles.lamp)
        self.light_off_command = spell_command(constants.EXTINGUISH, state.roles.lamp)

        self.treasures = rules.tables.treasures
        self.deposit_room = state.landmarks.building
        self.event_rooms = [rule.trigger.room for rule in rules.cave.rules if isinstance(rule.trigger, EntryTrigger)]

        self.chance_events = []
        if state.dwarf_rooms[pirate.PIRATE]:
            self.chance_events.append(_meet_pirate)
        if state.dwarf_count:
            self.chance_events.append(_meet_dwarf)
            self.weapon = state.roles.axe
            self.attack_command = spell_command(constants.THROW, state.roles.axe)

    # Commands

    @override
    def create_probe(self, state: S) -> S:
        probe = super().create_probe(state)
        probe.move_player(state.room)
        probe.previous_room = probe.second_previous_room = state.room
        probe.room_items = state.room_items
        probe.carried_count = state.count_carried_items()
        probe.turn_count = PROBE_TURN_COUNT
        probe.output_paragraphs = []
        probe.run_hook(hooks.ON_PROBE, state)
        probe.refresh_hooks()
        return probe

    @override
    def pass_turn(self, state: S) -> None:
        state.turn_count += 1
        for handler in state.hooks.on_tick:
            handler(state)

    @override
    def list_candidate_commands(self, state: S) -> Iterable[str]:
        return self._commands.list_commands(state)

    @override
    def list_moves(self, room: int) -> Sequence[str]:
        return self._commands.moves[room]

    @override
    def list_variable_moves(self, room: int) -> Sequence[str]:
        return self._variable_moves[room]

    def _find_variable_moves(self, room: int) -> Sequence[str]:
        if self.rules.cave.rules:  # a rule can intercept any move
            return self.list_moves(room)
        rooms = self._tables.rooms
        plain_motions = [motion for motion, target in rooms[room].direct_exits.items() if not rooms[target].is_forced]
        plain_moves = {self._commands.motions.get(motion) for motion in plain_motions}
        return [move for move in self.list_moves(room) if move not in plain_moves]

    @override
    def list_item_actions(self, state: S, items: Iterable[int]) -> Iterable[str]:
        return self._actions.list_item_commands({self.nouns[item]: item for item in items if item in self.nouns})

    @override
    def list_intransitive_actions(self) -> Sequence[str]:
        return self._actions.intransitive_commands

    @override
    def list_special_actions(self, state: S) -> Iterator[Commands]:
        if self.rules.cave.rules:
            items = [*state.list_carried_items(), *self.list_room_items(state)]
            nouns = [self.nouns[item] for item in items if item in self.nouns]
            yield from ((command,) for command in self._commands.list_rule_commands(state.room, nouns))
        for list_solution in state.hooks[hooks.LIST_SOLUTION]:
            if commands := list_solution(state, self._commands.spell_command):
                yield commands

    @override
    def list_delays(self, state: S) -> Sequence[int]:
        """Return the turns until each timed rule is due. One that runs in any room is awaited only in the first."""
        delays = []
        for rule in self.rules.cave.rules:
            if isinstance(rule.trigger, TurnTrigger) and state.room in (rule.rooms or [state.landmarks.start]):
                delays.append(rule.trigger.turn_count - state.turn_count)
        return [delay for delay in delays if 0 < delay <= MAX_DELAY]

    @override
    def list_setups(self, state: S) -> Iterator[tuple[str, str]]:
        if self.has_light(state) and state.is_carrying(state.roles.lamp):
            yield self.light_off_command, self.light_on_command

    @override
    def find_affected_rooms(self, items: Collection[int]) -> Collection[int]:
        return {*self._affected_rooms[item] for item in items}

    @cached_property
    def _affected_rooms(self) -> Mapping[int, Collection[int]]:
        return map_affected_rooms(self._tables)

    @override
    def list_survival_commands(self, state: S) -> Commands:
        if not state.question and not state.is_over:
            for list_commands in state.hooks[hooks.LIST_SURVIVAL_COMMANDS]:
                if commands := list_commands(state, self._commands.spell_command):
                    return cast(Commands, commands)
        return ()

    # Reading a state

    @override
    def list_room_items(self, state: S) -> Sequence[int]:
        items = state.room_items[state.room]
        liquid = state.current_room.liquid
        return (*items, liquid) if liquid else items

    @override
    def has_light(self, state: S) -> bool:
        return lamp.is_lamp_in_state(state, lamp.ON)

    @override
    def is_followed(self, state: S) -> bool:
        return True in state.dwarves_following

    @override
    def has_died(self, state: S) -> bool:
        return state.question == endgame.REINCARNATION_QUESTION or (state.is_over and state.death_count > 0)

    @override
    def has_interruption(self, state: S) -> bool:
        return state.question == hints.OFFER_QUESTION

    @override
    def get_load(self, state: S) -> int:
        return state.carried_count

    @override
    def get_light_left(self, state: S) -> int:
        return state.lamp_life

    @override
    def get_phase(self, state: S) -> Phase:
        if state.is_closed or state.is_over:
            return Phase.FINAL
        return Phase.CLOSING if state.is_closing else Phase.MAIN

    @override
    def get_countdown(self, state: S) -> int | None:
        if state.unseen_treasure_count or state.is_closed or not state.has_item(state.roles.dynamite):
            return None
        return state.turns_to_closing + state.turns_to_closed

    @override
    def get_flags(self, state: S) -> frozenset[str]:
        return frozenset(self.rules.list_recorded_keys(state))

    @override
    def get_signature(self, state: S) -> Hashable:
        locations = state.item_locations[: self.rules.item_count]
        if self.weapon is not None and locations[self.weapon] != CARRIED:  # the first dwarf throws it anywhere
            locations[self.weapon] = NOWHERE
        puzzle_keys = [handler(state) for handler in state.hooks[hooks.ON_STATE_KEY]]
        status = state.room, state.question, state.is_over, state.is_closing, self.get_countdown(state)
        return *status, state.rule_records, *puzzle_keys, *locations, *state.item_states

    @override
    def locate_adversaries(self, state: S) -> Hashable:
        return state.dwarf_activity_level, *state.dwarf_rooms

    @override
    def classify_adversaries(self, state: S) -> Hashable:
        has_met_dwarf = state.dwarf_activity_level >= dwarves.ENCOUNTERED
        is_followed_by_dwarf = True in state.dwarves_following[: pirate.PIRATE]
        return has_met_dwarf, is_followed_by_dwarf

    # The relaxed game

    @override
    def relax_state(self, state: S, rng: BranchingRng) -> S:
        state = state.copy()
        state.rng = rng
        hints.disable_hints(state, state)
        dwarves.disable_dwarves(state)
        if state.lamp_life > 0:
            state.lamp_life = ENDLESS_LAMP_LIFE
        if self.weapon is not None and not state.is_carrying(self.weapon):
            state.destroy_item(self.weapon)
        state.refresh_hooks()
        return state

    @override
    def teleport_player(self, state: S, room: int) -> None:
        state.move_player(room)
        state.was_dark = False
        state.output_paragraphs = []
        description.list_items(state)
        state.pending_item = 0
        if self.event_rooms:
            state.run_hook(hooks.ON_RESTORE)  # marks the arrival as complete
        if state.current_room.is_deep:
            state.dwarf_activity_level = dwarves.ACTIVE

    @override
    def place_item(self, state: S, item: int, location: int, item_state: int) -> None:
        state.move_both_ends(item, location, MOVABLE)
        state.item_states[item] = item_state
        state.carried_count = min(state.item_locations.count(CARRIED), MAX_PLACED_LOAD)

    # Following another program

    def list_substitutes(self) -> Substitutes:
        """Return, by hook handler, the handler that abstract states run instead."""
        return AbstractDwarves(self.rules.initial_state).list_substitutes()

    @cached_property
    def _abstract_tables(self) -> WoodsTables[WoodsState]:
        return self._tables.replace_handlers(self.list_substitutes())

    @override
    def abstract_state(self, state: S) -> None:
        state.tables = self._abstract_tables
        state.refresh_hooks()

    @override
    def normalize_state(self, state: S) -> None:
        """Reset the visit count of a room that has one description, because each path through a maze leaves another.

        The 430 reads the count of the first room, so that one is kept.
        """
        room = state.current_room
        if room.short_description == room.long_description and state.room != state.landmarks.start:
            state.visit_counts[state.room] = 0

    @override
    def list_arrivals(self) -> Iterator[Arrival]:
        yield from super().list_arrivals()
        for death_count in range(1, endgame.count_lives(self.rules.cave) + 1):
            yield Arrival(NOWHERE, self._tables.messages.get(endgame.get_death_message(death_count), ""))

    @override
    def force_arrival(self, state: S, arrival: Arrival) -> str:
        state.output_paragraphs = []
        state.question = ""
        self.pass_turn(state)
        state.second_previous_room = state.previous_room
        state.previous_room = state.room
        would_be_brief = state.visit_counts[arrival.room] % state.long_description_interval != 0
        if arrival.is_brief != would_be_brief:
            state.visit_counts[arrival.room] = 1 if arrival.is_brief else 0
        movement.enter_room(state, arrival.room)
        state.pending_item = state.pending_verb = 0
        state.was_dark = state.is_dark()
        return "\n\n".join(state.output_paragraphs)


def _can_meet_adversary(state: StandardState) -> bool:
    return state.current_room.is_deep and state.room not in state.dwarf_free_rooms and not state.is_closing


def _meet_pirate(state: StandardState) -> None:
    """Bring the pirate to the player's room, if he has not brought his chest into play yet.

    He rarely comes to a room with one plain exit, so a plan must not wait for him there.
    """
    has_several_exits = len(set(state.current_room.direct_exits.values())) > 1
    if has_several_exits and _can_meet_adversary(state) and state.item_locations[state.roles.chest] == NOWHERE:
        state.output_paragraphs = []
        state.encounter_pirate()


def _meet_dwarf(state: StandardState) -> None:
    """Bring a dwarf to the player's room for the next command. `relax_state` removes him."""
    if _can_meet_adversary(state):
        dwarves.place_disabled_dwarf(state)
