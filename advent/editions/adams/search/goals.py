"""What a search must achieve: a given text, the storing of every treasure, or a winning ending."""

import re
from collections.abc import Sequence

from advent.editions.adams import default_messages
from advent.editions.adams.database import Database
from advent.editions.adams.opcodes import CONDITIONS_BY_NAME
from advent.editions.adams.rules import list_treasures
from advent.editions.adams.search.facts import ItemAt, LineRun, PlayerAt
from advent.editions.adams.search.lines import Condition, Line, list_all_parts
from advent.editions.adams.search.locations import ANY_ROOM
from advent.editions.adams.search.planning_graph import RelaxedFact
from advent.editions.adams.state import FLAG_COUNT, AdamsState, AdamsTables
from advent.engine.search_model import normalize_text

_VICTORY_PATTERN = re.compile(
    r"\b(congrat|well done|w[io]n\b(?!')|winner|victor|hurra|hoora|fantastic|bravo|success|succeeded|"
    r"completed|accomplished|solved|survived|you'?ve done it|(you|i) (did|made) it)",
    re.IGNORECASE,
)
_DEFEAT_PATTERN = re.compile(
    r"\b(dead|died?\b|death|lost|lose|fail|killed|suffocat|drown|ruined|too late|sorry)", re.IGNORECASE
)


class GoalAnalysis:
    def __init__(self, tables: AdamsTables, lines: Sequence[Line], goal_text: str | None) -> None:
        """`goal_text` is normalized, or None for a win."""
        self._tables = tables
        self._database = tables.database
        self._parts = list_all_parts(lines)
        self._goal_text = goal_text
        self._printing_lines = [part for part in self._parts if self._prints_goal(part)]
        self._treasures = list_treasures(self._database)
        self.is_treasure_hunt = 0 < self._database.treasures <= len(self._treasures)
        self._winning_lines = [] if self.is_treasure_hunt else _find_winning_lines(self._database, lines)

    def list_goal_facts(self) -> tuple[list[RelaxedFact], list[RelaxedFact]]:
        """Return the facts that must all hold, and the alternatives of which one must hold too.

        If no line, room or item has the goal text, these are the facts of a win.
        """
        text_facts = self._list_text_facts()
        if text_facts:
            return [], text_facts
        if not self.is_treasure_hunt:
            return [], [LineRun(line) for line in self._winning_lines]
        score_lines = [part for part in self._parts if part.has_result("score") and not part.is_fatal]
        treasury = self._database.treasury
        return [ItemAt(item, treasury) for item in self._treasures], [LineRun(line) for line in score_lines]

    def is_useful(self, line: Line) -> bool:
        """Return whether running `line` could reach the goal, or change the world without ending the game."""
        if self._goal_text is not None and not self._printing_lines:
            return True  # any reply may have the text
        if any(part in self._printing_lines or part in self._winning_lines for part in line.list_parts()):
            return True
        return bool(line.list_effects()) and not line.has_result("game_over")

    def is_winning_ending(self, state: AdamsState, reply: str) -> bool:
        """Return whether a game without treasures, which has ended in `state` with `reply`, is won."""
        reply = normalize_text(reply)
        if normalize_text(default_messages.DEAD) in reply:
            return False
        return any(self._has_run(line, state, reply) for line in self._winning_lines)

    def _has_run(self, line: Line, state: AdamsState, reply: str) -> bool:
        """Return whether `reply` has the messages of `line` or, if it has none, whether its conditions hold."""
        messages = line.list_messages(self._database)
        if messages:
            return all(normalize_text(message) in reply for message in messages)
        return all(_is_satisfied(condition, state) for condition in line.conditions)

    def _list_text_facts(self) -> list[RelaxedFact]:
        """Return the facts that show the goal text, as a message or in a room's description."""
        facts: list[RelaxedFact] = [LineRun(line) for line in self._printing_lines]
        facts += [PlayerAt(room) for room, heading in enumerate(self._tables.headings) if self._contains_goal(heading)]
        facts += [ItemAt(item, ANY_ROOM) for item, name in enumerate(self._tables.names) if self._contains_goal(name)]
        return facts

    def _prints_goal(self, line: Line) -> bool:
        return self._contains_goal(" ".join(line.list_messages(self._database)))

    def _contains_goal(self, text: str) -> bool:
        return self._goal_text is not None and self._goal_text in normalize_text(text)


def _is_satisfied(condition: Condition, state: AdamsState) -> bool:
    operand = condition.operand % FLAG_COUNT if condition.tests_flag else condition.operand
    return bool(CONDITIONS_BY_NAME[condition.name].execute(state, operand))


def _find_winning_lines(database: Database, lines: Sequence[Line]) -> list[Line]:
    """Return the parts that end the game without a death: those that announce a victory, or else no defeat.

    The format does not say which ending wins, so this judges by structure and text.
    """
    in_last_room = Condition("at", len(database.rooms) - 1)  # where the dead go
    victories = []
    non_defeats = []
    for head in lines:
        for part in head.list_parts():
            if not part.has_result("game_over") or part.has_result("die") or head.has_result("die"):
                continue
            conditions = {*head.conditions, *part.conditions}
            if not conditions:  # QUIT
                continue
            text = " ".join(head.list_messages(database) + part.list_messages(database))
            if _VICTORY_PATTERN.search(text):
                victories.append(part)
            if not _DEFEAT_PATTERN.search(text) and conditions != {in_last_room}:
                non_defeats.append(part)
    clear_victories = [part for part in victories if part in non_defeats]
    return clear_victories or victories or non_defeats
