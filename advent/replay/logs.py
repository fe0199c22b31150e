"""Logs that other programs wrote: detects how a file marks its input, or that it is a script."""

import re
from collections import Counter
from itertools import pairwise

import attrs

from advent import fileio
from advent.errors import AdventError
from advent.game import Game
from advent.replay import scripts
from advent.transcripts.reader import DIRECTIVE, INPUT, LOOSE_INPUT, Transcript, Turn, parse_transcript

DOCTEST_PROMPT = ">>>"
ADAMS_PROMPT = "Tell me what to do ?"  # ScottFree's and ScottKit's

_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0e-\x1f]")
_PROMPTED_LINE = re.compile(r"(.*[?:>*$%\]])\s*(\w[\w' ]*)")
_DOCTEST_LINE = re.compile(rf"^[ \t]*{DOCTEST_PROMPT} ", re.MULTILINE)
_PYTHON_SETUP = re.compile(r"import \w+|from \w+ import .*|(adventure\.)?play\(.*\)")
_PYTHON_CALL = re.compile(r"(\w+)\((\w*)\)")


def parse_marked_input(text: str, path: str, prompt: str | None, loose: bool) -> Transcript | None:
    """Parse a file that has a header, or input after `prompt` or a known prompt. Return None for any other."""
    padded_text = f"\n{text}"
    has_header = bool(DIRECTIVE.search(text))
    if prompt:
        transcript = _parse_prompted_log(text, path, prompt)
        if len(transcript.turns) == 1:
            raise AdventError.from_location(path, 1, f"no line starts with --prompt {prompt!r}")
    elif INPUT.search(padded_text):
        is_strict = not loose or text.lstrip().startswith("#!")
        transcript = parse_transcript(text, path, INPUT if is_strict else LOOSE_INPUT)
    elif _DOCTEST_LINE.search(text):
        transcript = _parse_prompted_log(text, path, DOCTEST_PROMPT)
    elif ADAMS_PROMPT in text:
        transcript = _parse_prompted_log(text, path, ADAMS_PROMPT)
    elif match := LOOSE_INPUT.search(padded_text):
        if not loose:
            line_number = padded_text.count("\n", 0, match.end())
            raise AdventError.from_location(
                path, line_number, "an input line must start with > and a space; or use --loose"
            )
        transcript = parse_transcript(text, path, LOOSE_INPUT)
    elif has_header:
        transcript = parse_transcript(text, path)
    else:
        return None
    return transcript if transcript.seed is not None else scripts.extract_seed(transcript)


def _parse_prompted_log(text: str, path: str, prompt: str) -> Transcript:
    if prompt == ADAMS_PROMPT:  # it can follow a message on the same line
        text = re.sub(rf"(?<=\S) *(?={re.escape(prompt)})", "\n", text)
    input_pattern = re.compile(rf"\n[ \t]*{re.escape(prompt)}[ \t]*(.*)")
    if prompt == DOCTEST_PROMPT:
        return _convert_doctest(parse_transcript(text.replace("<BLANKLINE>", ""), path, input_pattern))
    return parse_transcript(text, path, input_pattern)


def _convert_doctest(transcript: Transcript) -> Transcript:
    """Translate python-adventure's Python statements: `take(lamp)` is a command, and `play()` prints the opening."""
    opening, *turns = transcript.turns
    while turns and _PYTHON_SETUP.fullmatch(turns[0].command):
        opening = attrs.evolve(opening, reply=f"{opening.reply}\n{turns.pop(0).reply}".strip("\n"))
    for turn in turns:
        if call := _PYTHON_CALL.fullmatch(turn.command):
            turn.command = " ".join(call.groups()).strip()
    return attrs.evolve(transcript, turns=[opening, *turns])


def split_log_lines(text: str, path: str) -> list[str]:
    if match := _CONTROL_CHARACTER.search(text):
        line_number = text.count("\n", 0, match.start()) + 1
        raise AdventError.from_location(
            path, line_number, f"control character {match[0]!r}; remove it, or save the file as UTF-8"
        )
    return fileio.split_lines(text, path)


def parse_unmarked_input(lines: list[str], path: str, game: Game, is_log: bool) -> Transcript:
    """Parse a walkthrough, or a log whose input is echoed with no prompt. `game` is a new game."""
    lines = [line.strip("\f") for line in lines]
    opening_length = _find_opening_end(lines, game)
    texts = [text for line in lines[opening_length:] if (text := scripts.strip_note(line))]
    if not is_log:
        _reject_unknown_prompt(lines, path, game)
        is_log = _has_replies(texts, game) or bool(opening_length and not texts)
    if is_log:
        return scripts.extract_seed(_parse_echoed_log(lines, path, game, opening_length))
    return scripts.parse_walkthrough(lines, path, game)


def _find_opening_end(lines: list[str], game: Game) -> int:
    """Return the number of lines up to the last line of the game's opening, or 0 if it is absent."""
    last_line = _normalize_line(game.output.rpartition("\n")[2])
    return next((number for number, line in enumerate(lines, 1) if last_line == _normalize_line(line) != ""), 0)


def _normalize_line(line: str) -> str:
    return "".join(line.casefold().split())


def _reject_unknown_prompt(lines: list[str], path: str, game: Game) -> None:
    """Raise AdventError if more commands follow some prompt than stand alone."""
    prompts = {
        line_number: match[1]
        for line_number, line in enumerate(lines, 1)
        if (match := _PROMPTED_LINE.fullmatch(line.partition("#")[0].strip()))
        and scripts.is_known_command(match[2], game)
    }
    bare_count = sum(scripts.is_known_command(scripts.strip_note(line), game) for line in lines)
    for prompt, count in Counter(prompts.values()).most_common(1):
        if count > bare_count:
            line_number = next(number for number in prompts if prompts[number] == prompt)
            raise AdventError.from_location(
                path, line_number, f"input seems to follow a prompt; if so, use --prompt {prompt!r}"
            )


def _has_replies(texts: list[str], game: Game) -> bool:
    """Return whether at least half of the commands in `texts` are followed by a sentence or by the game's text."""
    game_lines = _collect_game_lines(game)
    followers = [following for text, following in pairwise(texts) if scripts.is_known_command(text, game)]
    reply_count = sum(
        not text.islower() and (not scripts.is_command_shaped(text) or _normalize_line(text) in game_lines)
        for text in followers
        if not scripts.is_known_command(text, game)
    )
    return reply_count > 0 and 2 * reply_count >= len(followers)


def _collect_game_lines(game: Game) -> set[str]:
    """Return the normalized lines of the messages and item names, some of which look like commands."""
    cave = game.cave
    texts = [message.text for message in cave.messages.values()]
    texts += [item.name.text for item in cave.items.values() if item.name]
    return {_normalize_line(line) for text in texts for line in text.split("\n")}


def _parse_echoed_log(lines: list[str], path: str, game: Game, opening_length: int) -> Transcript:
    """Every line is either typed or compared, so a misclassified line causes a failure and never a pass."""
    game_lines = _collect_game_lines(game)
    commands = {
        index: text
        for index, text in enumerate(map(str.strip, lines[opening_length:]), opening_length)
        if scripts.is_command_shaped(text) and (text.islower() or _normalize_line(text) not in game_lines)
    }
    lowercase_commands = {index: text for index, text in commands.items() if text[0].islower()}
    if 2 * len(lowercase_commands) > len(commands):
        commands = lowercase_commands
    turns = [
        Turn(max(start + 1, 1), commands.get(start, ""), "\n".join(lines[start + 1 : end]).strip("\n"))
        for start, end in pairwise([-1, *commands, len(lines)])
    ]
    return Transcript(path, turns)
