"""Logs that other programs wrote: detects how a file marks its input, or that it is a script."""

import re
from itertools import pairwise

import attrs

from advent import fileio
from advent.errors import AdventError
from advent.game import Game
from advent.replay import prompt_templates, prompts, scripts, system_output, terminal
from advent.replay.game_text import GameText, normalize_text
from advent.replay.prompts import ADAMS_PROMPT, DEFAULT_PROMPT, DOCTEST_PROMPT, KNOWN_PROMPTS, NO_PROMPT
from advent.transcripts.reader import DIRECTIVE, INPUT, LOOSE_INPUT, Transcript, Turn, parse_transcript

_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0e-\x1f]")
_DOCTEST_LINE = re.compile(rf"^[ \t]*{DOCTEST_PROMPT} ", re.MULTILINE)
_PYTHON_SETUP = re.compile(r"import \w+|from \w+ import .*|(adventure\.)?play\(.*\)")
_PYTHON_CALL = re.compile(r"(\w+)\((\w*)\)")


def parse_log(text: str, path: str, game: Game, prompt: str | None, loose: bool) -> Transcript:
    """Parse a log or a script that has no directives. `game` is a new game, and a `prompt` of None is detected."""
    game_text = GameText(game)
    text = terminal.remove_control_sequences(text)
    text, notices = system_output.split_at_interruption(text, path, game_text)
    if prompt is None:
        transcript = _parse_with_detected_prompt(text, path, game_text, loose)
    else:
        transcript = _parse_with_prompt(text, path, game_text, prompt)
    transcript = attrs.evolve(transcript, notices=(*transcript.notices, *notices))
    if transcript.is_script:
        return transcript
    transcript = _remove_final_prompt(transcript)
    if prompt is None:
        transcript = prompts.remove_status_lines(transcript, game_text)
    transcript = system_output.merge_launch_commands(transcript, game_text)
    return scripts.extract_seed(transcript)


def _parse_with_detected_prompt(text: str, path: str, game_text: GameText, loose: bool) -> Transcript:
    prompt = prompts.detect_prompt(text.split("\n"), game_text)
    if prompt in (None, DEFAULT_PROMPT):
        return _parse_with_known_prompt(text, path, loose) or _parse_unmarked_input(text, path, game_text)
    if prompt == NO_PROMPT:
        return _parse_unmarked_input(text, path, game_text)
    transcript = _parse_with_prompt(text, path, game_text, prompt)
    if prompt in KNOWN_PROMPTS:
        return transcript
    if not transcript.has_replies:  # the prompts were the bullets or the numbers of a script
        return _parse_unmarked_input(text, path, game_text)
    notice = f"{path}:{transcript.turns[1].line}: input is read as with --prompt {prompt!r}; prompts are not compared"
    return attrs.evolve(transcript, notices=(notice,))


def _parse_with_prompt(text: str, path: str, game_text: GameText, prompt: str) -> Transcript:
    if prompt == NO_PROMPT:
        return _parse_echoed_log(split_log_lines(text, path), path, game_text)
    if prompt in KNOWN_PROMPTS:
        transcript = _parse_prompted_log(text, path, prompt)
    else:
        lines = text.split("\n")
        transcript = _build_transcript(lines, path, prompts.find_commands(lines, prompt, game_text))
    _reject_unused_prompt(transcript, prompt)
    return transcript


def _reject_unused_prompt(transcript: Transcript, prompt: str) -> None:
    if len(transcript.turns) == 1:
        raise AdventError.from_location(transcript.path, 1, f"no line starts with --prompt {prompt!r}")


def _remove_final_prompt(transcript: Transcript) -> Transcript:
    """Remove the prompt at which the log stops, since no line was sent there."""
    *turns, last_turn = transcript.turns
    if turns and not last_turn.command and not last_turn.reply.strip():
        return attrs.evolve(transcript, turns=turns)
    return transcript


def parse_annotated_transcript(text: str, path: str, prompt: str | None, loose: bool) -> Transcript | None:
    """Parse a file that has a header or other directives. Return None for any other."""
    if not DIRECTIVE.search(text):
        return None
    transcript: Transcript | None
    if prompt:
        transcript = _parse_prompted_log(text, path, prompt)
        _reject_unused_prompt(transcript, prompt)
    else:
        transcript = _parse_with_known_prompt(text, path, loose)
    if transcript and transcript.seed is None:
        return scripts.extract_seed(transcript)
    return transcript


def _parse_with_known_prompt(text: str, path: str, loose: bool) -> Transcript | None:
    """Parse a file that has a header, or input after one of KNOWN_PROMPTS. Return None for any other."""
    padded_text = f"\n{text}"
    has_header = bool(DIRECTIVE.search(text))
    if INPUT.search(padded_text):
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
    return transcript


def _parse_prompted_log(text: str, path: str, prompt: str) -> Transcript:
    if prompt == ADAMS_PROMPT:  # it can follow a message on the same line
        text = re.sub(rf"(?<=\S) *(?={re.escape(prompt)})", "\n", text)
    input_pattern = re.compile(rf"\n[ \t]*+{prompt_templates.build_pattern(prompt)}[ \t]*(.*)")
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


def _parse_unmarked_input(text: str, path: str, game_text: GameText) -> Transcript:
    """Parse a walkthrough, or a log whose input is echoed with no prompt."""
    lines = [line.strip("\f") for line in split_log_lines(text, path)]
    opening_length = _find_opening_end(lines, game_text.game)
    texts = [text for line in lines[opening_length:] if (text := scripts.strip_note(line))]
    if _has_replies(texts, game_text) or (opening_length and not texts):
        return _parse_echoed_log(lines, path, game_text)
    return scripts.parse_walkthrough(lines, path, game_text.game)


def _find_opening_end(lines: list[str], game: Game) -> int:
    """Return the number of lines up to the last line of the game's opening, or 0 if it is absent."""
    last_line = normalize_text(game.output.rpartition("\n")[2])
    return next((number for number, line in enumerate(lines, 1) if last_line == normalize_text(line) != ""), 0)


def _has_replies(texts: list[str], game_text: GameText) -> bool:
    """Return whether at least half of the commands in `texts` are followed by a sentence or by the game's text."""
    game = game_text.game
    followers = [following for text, following in pairwise(texts) if scripts.is_known_command(text, game)]
    reply_count = sum(
        not text.islower() and (not scripts.is_command_shaped(text) or game_text.has_line(text))
        for text in followers
        if not scripts.is_known_command(text, game)
    )
    return reply_count > 0 and 2 * reply_count >= len(followers)


def _parse_echoed_log(lines: list[str], path: str, game_text: GameText) -> Transcript:
    """Parse a log whose input has no prompt.

    Every line is either typed or compared, so a misclassified line causes a failure and never a pass.
    """
    lines = [line.strip("\f") for line in lines]
    opening_length = _find_opening_end(lines, game_text.game)
    commands = {
        index: text
        for index, text in enumerate(map(str.strip, lines[opening_length:]), opening_length)
        if scripts.is_command_shaped(text) and (text.islower() or text.isdigit() or not game_text.has_line(text))
    }
    game_commands = [text for text in commands.values() if game_text.has_command(text)]
    lowercase_count = sum(text[0].islower() for text in game_commands)
    if 2 * lowercase_count > len(game_commands):
        commands = {index: text for index, text in commands.items() if text[0].islower()}
    return _build_transcript(lines, path, commands)


def _build_transcript(lines: list[str], path: str, commands: dict[int, str]) -> Transcript:
    """Split `lines` into turns at `commands`, which maps ascending line indexes to the input on those lines."""
    turns = [
        Turn(max(start + 1, 1), commands.get(start, ""), "\n".join(lines[start + 1 : end]).strip("\n"))
        for start, end in pairwise([-1, *commands, len(lines)])
    ]
    return Transcript(path, turns)
