"""Checks a log against every sequence of draws, and continues past each difference."""

import attrs

from advent.errors import AdventError
from advent.replay import runner, system_output
from advent.replay.comparison import split_reply
from advent.replay.explanation import similarity
from advent.replay.explanation.results import Explanation, Verdict
from advent.replay.explanation.similarity import remove_wording
from advent.replay.explanation.tracker import Tracker
from advent.replay.openings import MIN_OPENING_CONTAINMENT
from advent.replay.runner import Mismatch, ReplayCase


@attrs.define
class AnySeedResult:
    case: ReplayCase  # without the text that was not compared
    compared_count: int = 0  # replies
    mismatches: list[Mismatch] = attrs.Factory(list)
    notices: list[str] = attrs.Factory(list)


def explain_log(case: ReplayCase) -> AnySeedResult:
    if case.transcript.is_script:
        raise AdventError(f"{case.transcript.path}: --any-seed needs replies to compare, and this is a script")
    return _LogChecker(case).check_turns()


class _LogChecker:
    def __init__(self, case: ReplayCase) -> None:
        self.turns = list(case.transcript.turns)
        self.case = attrs.evolve(case, transcript=attrs.evolve(case.transcript, turns=self.turns))
        self.tracker, self.result = Tracker(case.cave), AnySeedResult(self.case)
        self.opening_letters = remove_wording(self.tracker.start_game("").expected)
        self.game_text = case.create_game_text()
        self.first_trailer_index = len(self.turns)  # no earlier turn can be followed by system output alone
        if case.allows_trailer:
            self.first_trailer_index = system_output.find_last_command_index(case.transcript, self.game_text)

    def check_turns(self) -> AnySeedResult:
        for index, turn in enumerate(self.turns):
            if not index:
                self._check_opening()
            elif self.tracker.is_over:
                self.result.mismatches.append(
                    Mismatch(index, "", "the game was already over; the rest is not compared")
                )
                return self.result
            else:
                self._check_turn(index)
                if self.tracker.is_over:  # its ending may have differed from the original's
                    self._remove_trailer(index, self.turns[index].reply)
            if (save := turn.get_save()) is not None:
                with runner.locate_errors(self.case, turn):
                    self.tracker.restore_game(save)
        reasons = [runner.check_end_marker(self.case, state.is_over) for state in self.tracker.states]
        if all(reasons):
            self.result.mismatches.append(Mismatch(index, self.turns[index].reply, reasons[0]))
        return self.result

    def _check_opening(self) -> None:
        opening = self.turns[0]
        explanation = self.tracker.start_game(opening.reply)
        if self.case.is_log:
            if similarity.measure_containment(explanation.expected, opening.reply) < MIN_OPENING_CONTAINMENT:
                if opening.reply.strip():
                    self._add_notice(opening.line, "the text before the first input is no opening, and is not compared")
                return
            if remove_wording(explanation.actual) != remove_wording(opening.reply):
                self._add_notice(opening.line, "the banner above the opening is not compared")
            self.turns[0] = attrs.evolve(opening, reply=explanation.actual)
        self._record_explanation(0, explanation)

    def _remove_trailer(self, index: int, ending: str) -> None:
        """Remove the system output after `ending`, if turn `index` starts with it."""
        if index >= self.first_trailer_index:
            transcript = attrs.evolve(self.case.transcript, notices=())
            transcript = system_output.remove_trailer(transcript, index, ending, self.game_text)
            self.turns[index:] = transcript.turns[index:]
            self.result.notices += transcript.notices

    def _list_endings(self, command: str) -> list[str]:
        """Return the replies to `command` that end the game, the longest first."""
        endings = {outcome.reply for outcome in self.tracker.list_outcomes(command) if outcome.state.is_over}
        return sorted(endings, key=lambda ending: (-len(ending), ending))

    def _check_turn(self, index: int) -> None:
        if index >= self.first_trailer_index:
            for ending in self._list_endings(self.turns[index].command):
                self._remove_trailer(index, ending)
        turn = self.turns[index]
        reply, next_opening = self._split_at_restart(turn.command, turn.reply)
        self.turns[index] = attrs.evolve(turn, reply=reply)
        self._record_explanation(index, self.tracker.explain_turn(turn.command, reply))
        if next_opening:
            self.tracker.start_game(next_opening)
            self._add_notice(turn.line, "a new game begins after this turn; its banner and opening are not compared")

    def _split_at_restart(self, command: str, reply: str) -> tuple[str, str]:
        """Return the reply to `command`, and the text after it if that ends one game and opens another."""
        if self.case.is_log and self.opening_letters and remove_wording(reply).endswith(self.opening_letters):
            endings = set(map(remove_wording, self._list_endings(command)))
            lines, letters = reply.split("\n"), ""
            for line_count, line in enumerate(lines):
                if letters in endings:
                    return "\n".join(lines[:line_count]), "\n".join(lines[line_count:])
                letters += remove_wording(line)
        return reply, ""

    def _record_explanation(self, index: int, explanation: Explanation) -> None:
        self.result.compared_count += 1
        if not any(self.case.matches_reply(index, outcome.reply) for outcome in explanation.outcomes):
            self.result.mismatches.append(Mismatch(index, explanation.expected, _describe_difference(explanation)))

    def _add_notice(self, line: int, text: str) -> None:
        self.result.notices.append(f"{self.case.transcript.path}:{line}: {text}")


def _describe_difference(explanation: Explanation) -> str:
    if explanation.is_explained:
        return "only case, spacing or punctuation differs"
    if explanation.verdict is Verdict.UNKNOWN:
        return "too many draws to try them all; the nearest reply that was tried differs"
    if sorted(split_reply(explanation.expected, loose=True)) == sorted(split_reply(explanation.actual, loose=True)):
        return "the same words in another order"
    if similarity.is_misspelling(explanation.expected, explanation.actual):
        return "possibly a typo"
    return "no draws give this reply; the nearest differs"
