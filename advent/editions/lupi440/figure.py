"""A little figure brings a clue to a player who has stopped finding treasure."""

from advent.editions.lupi440 import thieves
from advent.editions.lupi440.state import Roles440
from advent.editions.woods.puzzles import door, fissure
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import UNSEEN
from advent.engine.fields import declare_variable

VISIT_INTERVAL = 40  # descriptions
VISITED_ROOMS = range(20, 151)
FISSURE_CLUE, CHALICE_CLUE = 229, 239  # each uses up a visit, but the restored program does not print it


class Message:
    EGGS_CLUE = 268


class FigureState(thieves.ThiefState):
    descriptions_since_visit: int = declare_variable("figure.descriptions", 0)
    unseen_count_at_visit: int = declare_variable("figure.unseen_treasures", 0)
    used_clues: tuple[int, ...] = declare_variable("figure.clues", ())


rules = RuleSet("figure", FigureState, Message)
rules.declare_uses(roles=(Roles.fissure, Roles440.chalice, Roles.door))


def attempt_visit(state: FigureState) -> None:
    if state.is_closing or state.was_dwarf_present or state.room not in VISITED_ROOMS:
        return
    if state.unseen_treasure_count == state.unseen_count_at_visit and not state.is_dark():
        _give_clue(state)
    state.unseen_count_at_visit, state.descriptions_since_visit = state.unseen_treasure_count, 0


def _give_clue(state: FigureState) -> None:
    roles = state.roles
    for clue, item, item_state in (
        (FISSURE_CLUE, roles.fissure, fissure.UNBRIDGED),
        (CHALICE_CLUE, roles.chalice, UNSEEN),
        (Message.EGGS_CLUE, roles.door, door.OILED),
    ):
        if state.item_states[item] == item_state and clue not in state.used_clues:
            state.used_clues += (clue,)
            if clue == Message.EGGS_CLUE:
                state.emit_message(clue)
            return
