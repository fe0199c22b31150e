"""The 440 behind the `Rules` interface."""

from typing import Any, override

from advent.editions.lupi440 import dialogue
from advent.editions.woods import turn
from advent.editions.woods.rules import WoodsRules
from advent.editions.woods.state import WoodsState


class Lupi440Rules(WoodsRules):
    @staticmethod
    @override
    def process_command(state: Any, line: str) -> str:
        if not state.rng.checksum:  # the generator is new, or a copy
            state.update_checksum()
        if state.question:
            line = dialogue.translate_answer(state, line)
        elif not state.turn_count:
            dialogue.detect_wizard(state, line)
        return turn.process_command(state, line)

    @override
    def run_opening(self, state: WoodsState) -> str:
        state.output_paragraphs = []
        dialogue.ask_about_continuation(state)
        return "\n\n".join(state.output_paragraphs)
