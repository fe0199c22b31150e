"""What Woods changed in the core and in the puzzles of the 350."""

from typing import override

from advent.editions.woods import messages as msg
from advent.editions.woods.constants import EXTINGUISH, LIGHT
from advent.editions.woods.messages import MessageId
from advent.editions.woods.puzzles import bird, dragon, dwarves, hints, lamp, pirate, plant, plover, vase
from advent.editions.woods.puzzles.hints import HintCondition
from advent.editions.woods.roles import Roles
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.state import WoodsState
from advent.editions.woods.tables import ParsedWord
from advent.editions.woods.verbs import combat, locks
from advent.editions.woods430 import aviary, ogre
from advent.editions.woods430.state import Roles430
from advent.engine.fields import declare_variable
from advent.model.travel import CARRIED, NOWHERE

GO_COUNT_BEFORE_TIP = 10
CLUE_COST, INSTRUCTIONS_COST = 10, 5


class Message:
    TWO_WORDS_ONLY = 53
    BEYOND_YOUR_POWER = 146
    DONT_KNOW_WORD = 254
    GO_IS_OPTIONAL = 276


class RevisedState(
    hints.HintState, combat.CombatState, pirate.PirateState, dragon.DragonState, plant.PlantState, vase.VaseState
):
    evaluates_eagerly = False  # C short-circuits
    anger_per_feeding = 2
    dead_dragon_state, dragon_death_text = 1, 3
    plant_growth = frozendict({0: (1, 3), 1: (2, 4), 2: (0, 5)})
    hint_conditions = frozendict(
        {
            1: HintCondition(locks.is_locked_out),
            2: HintCondition(aviary.is_scaring_bird, keeps_count=True),
            3: HintCondition(bird.is_blocked_by_snake),
            4: HintCondition(hints.is_lost_in_maze),
            5: HintCondition(plover.has_missed_dark_room),
            6: HintCondition(lambda state: True),  # Witt's End
            7: HintCondition(lambda state: state.dwarf_activity_level == dwarves.INACTIVE),  # the urn
            8: HintCondition(hints.is_trail_unmarked, keeps_count=True),  # the forest
            9: HintCondition(ogre.needs_dwarf, keeps_count=True),
            10: HintCondition(aviary.is_only_jade_unseen),
        }
    )

    go_count: int = declare_variable("counts.go", 0)

    @override
    def is_reachable(self, item: int) -> bool:
        """The second end of an item counts too."""
        location = self.item_locations[item]
        return location == CARRIED or location == self.room or self.second_locations[item] == self.room

    matches_word = WoodsState.matches_synonym

    @override
    def reject_unknown_word(self, word: ParsedWord) -> MessageId:
        return self.emit_template(Message.DONT_KNOW_WORD, word.echo)

    @override
    def reject_long_command(self) -> None:
        self.emit_message(Message.TWO_WORDS_ONLY)

    @override
    def leave_hint_rooms(self) -> None:
        """The counts are kept."""

    @override
    def get_fixed_costs(self) -> tuple[int, int]:
        return CLUE_COST, INSTRUCTIONS_COST

    @override
    def lose_treasure(self) -> None:
        """Lost treasures are not counted."""

    @override
    def surface_without_light(self) -> None:
        """The game goes on."""

    @override
    def draw_axe_hit(self) -> bool:
        return self.rng.draw_integer(7) >= self.dwarf_activity_level

    @override
    def is_treasure_nearby(self) -> bool:
        """The pyramid counts, even where the pirate would not steal it."""
        return any(map(self.is_reachable, self.tables.treasures))

    @override
    def place_chest(self) -> None:
        """The message is placed only the first time."""
        if self.item_locations[self.roles.chest] == NOWHERE:
            super().place_chest()

    @override
    def drop_filled_vase(self, vase: int) -> MessageId:
        self.drop_item(vase)
        return msg.SILENCE


rules = RuleSet("revisions", RevisedState, Message)
rules.require_texts(None, 0, Message.DONT_KNOW_WORD)
rules.add_default_item(LIGHT, Roles.lamp, lambda state: lamp.is_lamp_in_state(state, lamp.OFF) and state.lamp_life >= 0)
rules.add_default_item(EXTINGUISH, Roles.lamp, lambda state: lamp.is_lamp_in_state(state, lamp.ON))
rules.add_fixed_reply(EXTINGUISH, Roles.dragon, Message.BEYOND_YOUR_POWER)
rules.add_fixed_reply(EXTINGUISH, Roles430.volcano, Message.BEYOND_YOUR_POWER)
rules.declare_uses(
    roles=(Roles.chest,),
    landmarks=("also_outside", "also_shallow", "forest"),
    withdrawn_messages=(msg.DONT_UNDERSTAND, msg.UNKNOWN_WORD, msg.WHAT, lamp.Message.NO_POINT_WANDERING),
)


@rules.register_rewriter("GO", is_exact=True)
def count_go(state: RevisedState) -> None:
    state.go_count += 1
    if state.go_count == GO_COUNT_BEFORE_TIP:
        state.emit_message(Message.GO_IS_OPTIONAL)
