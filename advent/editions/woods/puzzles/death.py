"""Reincarnation. The player returns to the building, and his items lie where he was last safe."""

from advent.editions.woods import endgame, movement
from advent.editions.woods import messages as msg
from advent.editions.woods.hooks import Hook
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.model.travel import NOWHERE

POINTS_PER_LIFE = 10

BEFORE_REINCARNATION = Hook[[], None]()
# The player's items have fallen, and he is about to be moved to the building.
ON_REINCARNATION = Hook[[], None]()


class DeathState(WoodsState):
    def drop_item_at_death(self, item: int) -> None:
        self.move_item(item, max(self.second_previous_room, NOWHERE))


rules = RuleSet("death", DeathState)
rules.add_score_term(
    "surviving",
    lambda state: POINTS_PER_LIFE * (endgame.count_lives(state.tables.cave) - state.death_count),
    lambda state: POINTS_PER_LIFE * endgame.count_lives(state.tables.cave),
)
rules.declare_uses(messages=(msg.OK,), landmarks=("building",))


@rules.register_answer_handler(endgame.REINCARNATION_QUESTION)
def reincarnate_player(state: DeathState, is_yes: bool) -> None:
    state.emit_message(endgame.get_death_message(state.death_count) + 1 if is_yes else msg.OK)
    if not is_yes or state.death_count >= endgame.count_lives(state.tables.cave):
        endgame.end_game(state)
        return
    state.run_hook(BEFORE_REINCARNATION)
    for item in reversed(state.list_carried_items()):
        state.drop_item_at_death(item)
    state.run_hook(ON_REINCARNATION)
    state.move_player(state.landmarks.building)
    state.previous_room = state.room
    movement.redescribe_room(state)
