"""The 440 without thirst, tide or thieves, and with an owl that always hears, for the planner."""

from collections.abc import Container, Hashable, Iterable, Iterator
from typing import Any, override

from advent.editions.lupi440 import owl, sewer
from advent.editions.lupi440.constants import (
    CELLAR,
    CELLAR_WINDOW,
    DRY_SHORE,
    DWARF_HOME,
    FLOODED_SHORE,
    FLY,
    HOOT,
    LOOT_ROOM,
    MIST,
    RIDE,
    TIDAL_ROOMS,
)
from advent.editions.lupi440.state import THIEF_COUNT
from advent.editions.lupi440.thirst import CHALICE_ROOMS
from advent.editions.woods.analysis.relaxation import WoodsRelaxation
from advent.editions.woods.constants import DRINK, DROP, FILL, THROW
from advent.editions.woods.rules import WoodsRules
from advent.editions.woods.verbs import liquids
from advent.engine.relaxation import Phrase, ScriptedRng
from advent.model.travel import NOWHERE

HARMLESS_COUNT = -1_000_000  # for thirst and for the tide
LAST_CROSSING_TIDE = -sewer.SAFE_TIDE - len(TIDAL_ROOMS)  # while it rises
DRINKING_THIRST = 250  # from it, a player with a full load survives 70 moves
URGENT_THIRST = 600

_SCATTERING_ROOMS = frozenset({MIST, CELLAR, CELLAR_WINDOW, *sewer.DRAINED_ROOMS})


class Lupi440Relaxation(WoodsRelaxation):
    def __init__(self, rules: WoodsRules) -> None:
        super().__init__(rules)
        self._relaxed_tables = rules.tables.replace_handlers(
            {owl.answer_hoot: _hear_hoot, owl.fly_to_roost: owl.hide_owl}
        )
        self._hoot_verb, *_ = (self._verbs.pop(verb, "") for verb in (HOOT, FLY, RIDE))
        water, rooms = rules.initial_state.roles.water, rules.tables.rooms
        self._drinking_rooms = {room for room in rules.cave.rooms if rooms[room].liquid == water} - {*CHALICE_ROOMS}
        self._releasing_verbs = {self._verbs.get(verb) for verb in (DROP, THROW)}

    @override
    def relax_state(self, state: Any, rng: ScriptedRng) -> Any:
        state = super().relax_state(state, rng)
        state.tables, state.dwarf_loot = self._relaxed_tables, [0] * THIEF_COUNT
        state.thirst = state.tide = HARMLESS_COUNT
        _remove_unobtainable_items(state)
        if state.room == FLOODED_SHORE:
            state.move_player(DRY_SHORE)
        state.refresh_hooks()
        return state

    @override
    def list_phrases(self, state: Any, items: Iterable[int], with_intransitive: bool) -> Iterator[Phrase]:
        """A drop that moves an item elsewhere would be a new world to explore, for each item."""
        if state.is_in_room(state.roles.troll):  # the eggs are the only toll that can be recovered
            items = [item for item in items if item == state.roles.eggs or item not in self.treasures]
        for phrase in super().list_phrases(state, items, with_intransitive):
            if state.room not in _SCATTERING_ROOMS or phrase[0].partition(" ")[0] not in self._releasing_verbs:
                yield phrase
        if state.room == CELLAR and (lamp := self.nouns.get(state.roles.lamp)):  # a drop that changes no location
            yield f"{self.drop_verb} {lamp}", f"{self.take_verb} {lamp}"

    @override
    def list_incantations(self, state: Any) -> Iterator[Phrase]:
        yield from super().list_incantations(state)
        if state.is_reachable(state.roles.spider):
            yield self.light_commands[0], self._hoot_verb, self.light_commands[1]

    @override
    def get_signature(self, state: Any) -> Hashable:
        _remove_unobtainable_items(state := state.copy())
        return super().get_signature(state)

    @override
    def get_upkeep(self, state: Any) -> Phrase:
        if state.question or state.is_over:
            return ()
        if state.room in (FLOODED_SHORE, DRY_SHORE) and LAST_CROSSING_TIDE < state.tide < sewer.SAFE_TIDE:
            return (self.idle_move,) * int(sewer.SAFE_TIDE - state.tide)
        roles = state.roles
        # A plan leaves no turn to spare before the closing.
        min_thirst = DRINKING_THIRST if self.get_countdown(state) is None else URGENT_THIRST
        if state.thirst < min_thirst or state.current_room.liquid != roles.water:
            return ()
        if state.room in CHALICE_ROOMS and state.is_carrying(roles.chalice):
            return ()
        drink = f"{self._verbs.get(DRINK)} {self.nouns.get(roles.water)}"
        if state.is_reachable(roles.bottle) and liquids.get_bottle_liquid(state) == roles.water:  # a drink empties it
            return drink, f"{self._verbs.get(FILL)} {self.nouns.get(roles.bottle)}"
        return (drink,)

    @override
    def list_upkeep_rooms(self, state: Any) -> Container[int]:
        return self._drinking_rooms if state.thirst > URGENT_THIRST else ()


def _hear_hoot(state: owl.OwlState) -> None:
    state.emit_message(owl.react_to_hoot(state))
    owl.hide_owl(state)


def _remove_unobtainable_items(state: owl.OwlState) -> None:
    state.move_item(state.roles.owl, NOWHERE)
    for item in state.room_items[DWARF_HOME] + state.room_items[LOOT_ROOM]:
        state.destroy_item(item)
