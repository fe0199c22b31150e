"""Extracts a reply from another program's output: removes terminal escapes, the prompt and the echoed command."""

import re

import attrs

from advent.replay.terminal import ESCAPE_SEQUENCE
from advent.transcripts.reader import unescape_reply

_PROMPT = re.compile(r".{0,24}[>?:*$%#\]] *")
_LEADING_PROMPT = re.compile(r"\A(>(?!>) ?)+")
_TRAILING_PROMPT_LINE = re.compile(r"(?<=\n)> ?\n\Z")
_DIRECTIVE_LINE = re.compile(r"^#!.*\n?", re.MULTILINE)


def decode_output(output: bytes) -> str:
    return ESCAPE_SEQUENCE.sub("", output.decode(errors="replace"))


@attrs.define
class ReplyFilter:
    """Learns the prompt and whether input is echoed from the replies that it sees."""

    prompt: str = ""
    has_echo: bool | None = None
    is_transcript: bool = False  # as piped `advent play` prints

    def ends_with_prompt(self, text: str) -> bool:
        return bool(self.prompt) and text.rstrip(" ").endswith(self.prompt)

    def extract_reply(self, text: str, command: str | None) -> str:
        """Return the reply to `command`, or the opening if it is None."""
        last_line = text.rpartition("\n")[2]
        if not self.ends_with_prompt(text) and _PROMPT.fullmatch(last_line):
            self.prompt = last_line.strip()
        if self.ends_with_prompt(text):
            text = text.rstrip(" ").removesuffix(self.prompt)
        text = _TRAILING_PROMPT_LINE.sub("", text)
        self.is_transcript |= command is None and text.startswith("#!")
        text = _DIRECTIVE_LINE.sub("", text).lstrip("\n")
        if command is not None:
            if not self.prompt:  # a prompt that was not flushed arrives with the next reply
                text = _LEADING_PROMPT.sub("", text)
            text = self._remove_echo(text, command.strip().casefold())
        if self.is_transcript:
            text = unescape_reply(text)
        return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")

    def _remove_echo(self, text: str, command: str) -> str:
        first_line, _, remainder = text.partition("\n")
        typed = first_line.strip().removeprefix(self.prompt).strip().casefold()
        if self.has_echo is None and command:
            self.has_echo = typed == command
        return remainder if typed == command and (self.has_echo or not command) else text
