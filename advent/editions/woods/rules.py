"""A variant of Woods's game behind the `Rules` interface."""

from collections.abc import Hashable

from advent.editions.woods import builder, description, endgame, hooks, turn
from advent.editions.woods import messages as msg
from advent.editions.woods.state import UNSEEN, WoodsState
from advent.editions.woods.variant import WoodsVariant
from advent.editions.woods.verbs import meta
from advent.engine.fields import validate_value
from advent.engine.instrumentation import Instrumentation
from advent.engine.rules import Rules, WordLists
from advent.model.cave import Cave
lazy from advent.editions.common.commands import select_canonical_words
lazy from advent.engine.rule_records import match_records


class WoodsRules(Rules[WoodsState]):
    process_command = staticmethod(turn.process_command)
    compute_score = staticmethod(endgame.compute_score)
    describe_room = staticmethod(description.preview_room)

    def __init__(self, variant: WoodsVariant, cave: Cave, instrumentation: Instrumentation) -> None:
        self.variant, self.cave = variant, cave
        self.rng_type = instrumentation.wrap_rng(variant.rng_type)
        self.initial_state = builder.create_initial_state(cave, variant, instrumentation)
        self.tables = self.initial_state.tables
        self.item_count, self.room_count = self.tables.item_count, len(self.initial_state.room_items)
        self.max_score, self.points_for_finding = self.initial_state.max_score, self.initial_state.points_for_finding

    def itemize_max_score(self) -> dict[str, int]:
        return endgame.itemize_max_score(self.initial_state)

    def itemize_score(self, state: WoodsState) -> dict[str, int]:
        return endgame.itemize_points(state, lambda term: term.compute_points(state))

    def map_unearned_points(self, state: WoodsState) -> dict[int, int]:
        return state.map_unearned_points()

    def run_opening(self, state: WoodsState) -> str:
        state.output_paragraphs = []
        state.run_hook(hooks.ON_NEW_GAME)
        if not state.question:
            state.ask_question(meta.INSTRUCTIONS_QUESTION, msg.WELCOME)
        return "\n\n".join(state.output_paragraphs)

    def restore_state(self, state: WoodsState) -> None:
        validate_value("parser.verb", state.pending_verb, {0, *self.tables.verbs})
        validate_value("question.name", state.question, {"", *self.tables.answer_handlers})
        if _list_keys(state) != _list_keys(self.initial_state):
            state.rule_records = match_records(state.rule_records, self.cave.rules)
        state.move_player(state.room)
        state.run_hook(hooks.ON_RESTORE)
        state.refresh_hooks()

    def repair_state(self, state: WoodsState) -> None:
        state.rebuild_room_items()
        state.carried_count = state.count_carried_items()
        if state.question not in self.tables.answer_handlers:
            state.question = ""
        if state.pending_verb not in self.tables.verbs:
            state.pending_verb = 0
        state.run_hook(hooks.ON_REPAIR, self.initial_state)
        # Equal counts show that no treasure is new, so one that is carried but unseen was taken in the dark.
        if not state.is_closing and state.unseen_treasure_count != self._count_unseen_treasures(state):
            for treasure in filter(state.is_carrying, self.tables.treasures):  # it may not have been a treasure
                state.item_states[treasure] = max(state.item_states[treasure], 0)
            state.unseen_treasure_count = self._count_unseen_treasures(state)
        state.refresh_hooks()

    def _count_unseen_treasures(self, state: WoodsState) -> int:
        treasures = self.tables.treasures
        return sum(state.item_states[item] == UNSEEN and item not in state.forfeited_treasures for item in treasures)

    def list_inventory(self, state: WoodsState) -> list[str]:
        return state.list_belonging_names()

    def list_recorded_keys(self, state: WoodsState) -> list[str]:
        return [key for key, has_run in state.rule_records if has_run]

    def has_pending_question(self, state: WoodsState) -> bool:
        return bool(state.question)

    def list_words(self) -> WordLists:
        return select_canonical_words(self.tables.words.values())

    def has_word(self, word: str) -> bool:
        return any(key in self.tables.words for key, _ in self.tables.tokenize_line(word)[:1])

    def get_state_key(self, state: WoodsState) -> Hashable:
        return state.get_key(self.item_count), *[handler(state) for handler in state.hooks[hooks.ON_STATE_KEY]]


def _list_keys(state: WoodsState) -> list[str]:
    return [key for key, _ in state.rule_records]
