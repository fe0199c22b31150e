"""The primitives of a dialogue.

A dialogue is a generator that yields a `Prompt` for each line that it reads. A game stores only the accepted lines and
their times, and runs the generator again from its start for each new line, so its state remains plain data.
"""

import re
from collections.abc import Callable, Generator
from datetime import datetime
from typing import NamedTuple

from advent.editions.common.tokenizer import tokenize_line
from advent.editions.woods import messages as msg
from advent.editions.woods.state import WoodsState
from advent.editions.woods350.hours.texts import WizardMessage, render_opening_hours
from advent.model.cave_hours import MAX_NUMBER, CaveHours

type Dialogue[Result] = Generator[Prompt, str, Result]
type Message = WizardMessage | str

_NUMBERS = range(-MAX_NUMBER, MAX_NUMBER + 1)


class Prompt(NamedTuple):
    text: str
    # Returns the reply to an invalid line, which is then not stored, or None for a valid one.
    find_error: Callable[[str], str | None] = lambda line: None


def parse_word(line: str) -> str:
    """Return the significant letters of the first word, as the parser reads them."""
    return tokenize_line(line)[0][0]


class Speaker:
    """What a dialogue reads and prints. It never changes the game's state."""

    def __init__(self, state: WoodsState, hours: CaveHours, time: datetime) -> None:
        self._tables, self.hours = state.tables, hours
        self.time = time  # of the latest line
        self.paragraphs: list[str] = []
        self.ignores_empty_lines = True

    def get_text(self, message: Message) -> str:
        if isinstance(message, str):
            return message
        text = self._tables.cave.wizard_messages.get(message.number)
        return self._tables.compile_text(text) if text else message.fallback

    def emit_message(self, message: Message) -> None:
        self.paragraphs.append(self.get_text(message))

    def emit_hours(self) -> None:
        self.emit_message(render_opening_hours(self.hours, self.time.date()))

    def read_line(self, message: Message) -> Dialogue[str]:
        return (yield Prompt(self.get_text(message)))

    def read_word(self, message: Message) -> Dialogue[str]:
        return parse_word((yield Prompt(self.get_text(message), lambda line: "" if self._is_ignored(line) else None)))

    def read_yes_or_no(self, message: Message) -> Dialogue[bool]:
        text = self.get_text(message)

        def find_error(line: str) -> str | None:
            if parse_word(line) in ("Y", "YES", "N", "NO"):
                return None
            return "" if self._is_ignored(line) else f"{self._tables.messages[msg.ANSWER_THE_QUESTION]}\n\n{text}"

        return parse_word((yield Prompt(text, find_error))).startswith("Y")

    def read_integer(self, message: Message, valid_values: range = _NUMBERS) -> Dialogue[int]:
        """An empty line is 0, as in FORTRAN."""
        text = self.get_text(message)

        def find_error(line: str) -> str | None:
            if re.fullmatch(r"([-+]?[0-9]+)?", line.strip()) and int(line.strip() or 0) in valid_values:
                return None
            return f"Please give an integer from {valid_values[0]} to {valid_values[-1]}.\n\n{text}"

        return int((yield Prompt(text, find_error)).strip() or 0)

    def _is_ignored(self, line: str) -> bool:
        return self.ignores_empty_lines and not line.strip()
