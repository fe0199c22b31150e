"""Recovers the text that a terminal displayed from a raw capture, such as that of script(1)."""

import re

ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[ -/]*[0-~])|[\r\0\a]")

# A line editor can send a carriage return before it sets the column. Reading the file has made that a newline.
_CURSOR_MOVEMENT = re.compile(r"\n?\x1b\[(?P<column>\d{1,4})G|\x1b\[(?P<distance>\d{0,4})D|\x08")


def remove_control_sequences(text: str) -> str:
    """Return `text` without escape sequences, and without the characters that the cursor moved back over."""
    finished_lines = []
    line: list[str] = []
    offset = 0
    for movement in _CURSOR_MOVEMENT.finditer(text):
        before, newline, after = ESCAPE_SEQUENCE.sub("", text[offset : movement.start()]).rpartition("\n")
        if newline:
            finished_lines.append("".join(line) + before + newline)
            line.clear()
        line += after
        del line[_compute_column(movement, len(line)) :]
        offset = movement.end()
    return "".join([*finished_lines, *line, ESCAPE_SEQUENCE.sub("", text[offset:])])


def _compute_column(movement: re.Match[str], column: int) -> int:
    """Return the zero-based column of the cursor after `movement`, which starts at `column`."""
    if movement["column"]:
        return max(int(movement["column"]) - 1, 0)
    distance = int(movement["distance"] or 1)
    return max(column - distance, 0)
