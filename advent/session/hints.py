"""`/hint`: the clue first, and the commands when the same clue would be repeated."""

from advent.game import Game
lazy from advent.hints.advisor import Advisor


class HintSession:
    def __init__(self) -> None:
        self._advisor: Advisor | None = None  # created at the first request, which imports the solver
        self._last_clue = ""

    def request_hint(self, game: Game) -> str:
        if not self._advisor or self._advisor.cave is not game.cave:
            self._advisor = Advisor(game.cave)
        hint = self._advisor.find_hint(game)
        is_repeated = hint.clue == self._last_clue
        self._last_clue = hint.clue
        if not hint.commands:
            return hint.clue
        return f"Try: {', '.join(hint.commands)}" if is_repeated else f"{hint.clue} Another /hint gives the commands."
