"""The outcomes as CSV, in which a spreadsheet evaluates and converts no text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from advent.analysis.descriptions import CaveDescriber
from advent.analysis.exits import Exit, ExitTable, Outcome
from advent.analysis.rule_exits import list_effective_exits
from advent.model.travel import DestinationKind

COLUMNS = ("room", "words", "kind", "to", "probability", "when")
BYTE_ORDER_MARK = "\ufeff"

# Formulas and numbers start with a character other than a letter. Booleans and some dates do not.
_CONVERTIBLE_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)


def render_csv(table: ExitTable, rooms: Iterable[int], is_hexadecimal: bool = False, is_file: bool = False) -> str:
    """If `is_file`, non-ASCII text gets a byte-order mark, without which Excel assumes a legacy code page."""
    format_room_number = "0x{:02X}".format if is_hexadecimal else str  # without 0x, 1E2 would be read as 100
    describer, buffer = CaveDescriber(table.cave, format_room_number), StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(
        (
            format_room_number(room),
            _escape_text(" ".join(room_exit.words)),
            outcome.destination_kind,
            (format_room_number if outcome.destination_kind is DestinationKind.ROOM else str)(outcome.destination),
            f"{float(outcome.probability):.15g}",
            _escape_text(_describe_conditions(describer, room_exit, outcome)),
        )
        for room in rooms
        for room_exit in list_effective_exits(table)[room]
        for outcome in room_exit.outcomes
    )
    document = buffer.getvalue()
    return BYTE_ORDER_MARK + document if is_file and not document.isascii() else document


def _describe_conditions(describer: CaveDescriber, room_exit: Exit, outcome: Outcome) -> str:
    """`words` normally holds synonyms, so an exit whose words form one trigger says so."""
    triggers = [f"rule: {outcome.cave_rule.label}"] if outcome.cave_rule and not room_exit.motions else []
    return " and ".join([*triggers, *map(describer.describe_condition, outcome.conditions)])


def _escape_text(text: str) -> str:
    """Replace semicolons too: some locales split cells at them, and a formula could follow."""
    text = text.replace(";", "\N{FULLWIDTH SEMICOLON}")
    return f"'{text}" if _CONVERTIBLE_TEXT.match(text) else text
