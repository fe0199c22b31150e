"""A treasure scores when it is found, and more when it lies intact in the building."""

from typing import ClassVar, override

from advent.editions.woods import hooks
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import DISCOVERY_CAUSE, RuleSet
from advent.editions.woods.state import WoodsState
from advent.engine.fields import declare_variable

POINTS_FOR_MAGAZINE = 1
RESTRAINED = 1  # the state of the rug under the dragon, and of the chain on the bear


class TreasureState(WoodsState):
    points_for_finding: ClassVar[int] = 2
    lost_treasure_count: int = declare_variable("treasures.lost", 0)

    def lose_treasure(self) -> None:
        """Record that an unseen treasure can no longer be reached."""
        self.lost_treasure_count += 1

    def get_treasure_value(self, treasure: int) -> int:
        chest = self.roles.chest
        return 12 if treasure < chest else 14 if treasure == chest else 16

    def compute_treasure_points(self, treasure: int) -> int:
        item_state = self.item_states[treasure]
        if item_state == 0 and self.item_locations[treasure] == self.landmarks.building:
            return self.get_treasure_value(treasure)
        return self.points_for_finding if item_state >= 0 else 0

    @override
    def map_unearned_points(self) -> dict[int, int]:
        return {
            item: points
            for item in self.tables.treasures
            if (points := self.get_treasure_value(item) - self.compute_treasure_points(item))
        }


rules = RuleSet("treasures", TreasureState)
rules.add_score_term(
    "treasures",
    lambda state: sum(map(state.compute_treasure_points, state.tables.treasures)),
    lambda state: sum(map(state.get_treasure_value, state.tables.treasures)),
)
rules.add_score_term(
    "leaving the magazine",
    lambda state: POINTS_FOR_MAGAZINE * (state.item_locations[state.roles.magazine] == state.landmarks.magazine),
    lambda state: POINTS_FOR_MAGAZINE * state.has_item(state.roles.magazine),
)
rules.declare_uses(roles=(Roles.chest, Roles.magazine), landmarks=("building", "magazine"))
for role in Roles.rug, Roles.chain:
    rules.declare_state(role, RESTRAINED, DISCOVERY_CAUSE)


@rules.register_hook(hooks.ON_DISCOVERY)
def restrain_treasure(state: WoodsState, treasure: int) -> None:
    if treasure in (state.roles.rug, state.roles.chain):
        state.item_states[treasure] = RESTRAINED
