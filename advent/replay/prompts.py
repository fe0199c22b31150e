"""Finds the prompts of a log, which may vary with the room, the score or the turn."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import attrs

from advent.replay import prompt_templates, scripts
from advent.replay.game_text import ANSWERS, GameText
from advent.replay.prompt_templates import MAX_TEXT_LENGTH, NUMBER, TEXT
from advent.transcripts.reader import Transcript

NO_PROMPT = ""
DEFAULT_PROMPT = ">"
DOCTEST_PROMPT = ">>>"
ADAMS_PROMPT = "Tell me what to do ?"  # ScottFree's and ScottKit's
KNOWN_PROMPTS = DEFAULT_PROMPT, DOCTEST_PROMPT, ADAMS_PROMPT

_PROSE_ENDINGS = (":", "?", ".", "!")
_NOTE_MARKERS = ("#", "//", "--")
_COMMAND = re.compile(r"\w[\w' -]*+")
_PROMPTED_LINE = re.compile(rf"(.{{0,{MAX_TEXT_LENGTH}}}(?:[^\w\s',-]|(?<!\w)-|\d(?=\s)))\s*+({_COMMAND.pattern})")
_ANSWER_LINE = re.compile(r"\W*+(\w+)")
_STATUS_SYMBOL = re.compile(r"""[^\w\s.,:;!?'"-]""")


@attrs.frozen
class PromptedLine:
    prompt: str
    command: str


def detect_prompt(lines: list[str], game_text: GameText) -> str | None:
    """Return the prompt or template that precedes the most commands, or None if no line has a command."""
    groups: dict[str, list[PromptedLine]] = {prompt: [] for prompt in (*KNOWN_PROMPTS, NO_PROMPT)}  # these win a tie
    for line in _split_lines(lines, game_text):
        groups.setdefault(_classify_prompt(line.prompt), []).append(line)
    has_known_prompt = any(groups[prompt] for prompt in KNOWN_PROMPTS)
    scores = {}
    for key, group in groups.items():
        commands = [line.command.casefold() for line in group if game_text.has_command(line.command)]
        may_be_prose = has_known_prompt and key not in KNOWN_PROMPTS and key.endswith(_PROSE_ENDINGS)
        min_command_count = 2 if may_be_prose else 1
        if len(commands) >= min_command_count:
            # Questions often have a prompt of their own, so their answers only break a tie.
            scores[key] = sum(command not in ANSWERS for command in commands), len(commands)
    best_key = max(scores, key=scores.__getitem__, default=None)
    if best_key is None or best_key in (*KNOWN_PROMPTS, NO_PROMPT):
        return best_key
    prompts = [line.prompt for line in _remove_prose(groups[best_key])]
    return prompt_templates.infer_template(prompts)


def _split_lines(lines: list[str], game_text: GameText) -> Iterator[PromptedLine]:
    """Yield each line that could be input, split into its prompt and its command."""
    for line in map(str.strip, lines):
        if not line:
            continue
        match = _PROMPTED_LINE.fullmatch(line)
        bare_command = scripts.strip_note(line)
        is_bare = game_text.has_command(bare_command) and (not match or match[1].endswith(_NOTE_MARKERS))
        if is_bare and (line.islower() or not game_text.has_line(line)):
            yield PromptedLine(NO_PROMPT, bare_command)
        elif match and (match[1] in KNOWN_PROMPTS or not game_text.has_line(line)):
            yield PromptedLine(match[1], match[2])


def _classify_prompt(prompt: str) -> str:
    """Return a key that the variants of one prompt share: its first and last symbols."""
    if prompt in (*KNOWN_PROMPTS, NO_PROMPT):
        return prompt
    if prompt.endswith(ADAMS_PROMPT):
        return ADAMS_PROMPT
    first, last = ("word" if character.isalnum() else character for character in (prompt[0], prompt[-1]))
    return f"{first} {last}"


def _remove_prose(lines: list[PromptedLine]) -> list[PromptedLine]:
    """Return `lines` without those such as "You see: Lamp", if most commands are in lower case."""
    lowercase_counts = Counter(line.command[0].islower() for line in set(lines))
    if lowercase_counts[False] > lowercase_counts[True]:
        return lines
    return [line for line in lines if line.command[0].islower() or not line.prompt.endswith(_PROSE_ENDINGS)]


def find_commands(lines: list[str], template: str, game_text: GameText) -> dict[int, str]:
    """Return the commands that follow a prompt which fits `template`, by line index."""
    pattern = re.compile(rf"\s*+({prompt_templates.build_pattern(template)})(?!(?<=>)>)\s*+(.*)")
    matches = {
        index: PromptedLine(prompt_templates.replace_numbers(match[1]), match[2].rstrip())
        for index, line in enumerate(lines)
        if (match := pattern.fullmatch(line))
    }
    if TEXT in template:
        matches = _remove_output(matches, lines, game_text)
    if not matches:
        return {}
    commands = _find_answers(lines, game_text)
    commands |= {index: line.command for index, line in matches.items()}
    return dict(sorted(commands.items()))


def _remove_output(matches: dict[int, PromptedLine], lines: list[str], game_text: GameText) -> dict[int, PromptedLine]:
    """Return the `matches` whose prompt precedes a command somewhere, since output can fit free text too."""
    matches = {index: line for index, line in matches.items() if not game_text.has_line(lines[index])}
    input_lines = _remove_prose([line for line in matches.values() if _is_typed(line.command)])
    prompts = {line.prompt for line in input_lines}
    text_line_count = len("\n".join(lines).rstrip().split("\n"))

    def is_final_prompt(index: int, line: PromptedLine) -> bool:
        if line.command or index != text_line_count - 1:
            return False
        is_terminated = index + 1 < len(lines)  # output ends with a newline, and a pending prompt does not
        return not (is_terminated and line.prompt.endswith(_PROSE_ENDINGS))

    return {index: line for index, line in matches.items() if line.prompt in prompts or is_final_prompt(index, line)}


def _is_typed(text: str) -> bool:
    """Return whether `text` has the form of a command. Only one in lower case may end like a sentence."""
    return bool(_COMMAND.fullmatch(text.rstrip(".!?") if text.islower() else text))


def _find_answers(lines: list[str], game_text: GameText) -> dict[int, str]:
    """Return the answers to questions, which many programs read without the usual prompt, by line index."""
    return {
        index: match[1]
        for index, line in enumerate(lines)
        if (match := _ANSWER_LINE.fullmatch(line.strip()))
        and match[1].casefold() in ANSWERS
        and not game_text.has_line(line)
    }


def remove_status_lines(transcript: Transcript, game_text: GameText) -> Transcript:
    """Remove the first line of a two-line prompt from the end of each reply, with a notice."""
    template = _infer_status_template(transcript, game_text)
    if not template:
        return transcript
    pattern = re.compile(prompt_templates.build_pattern(template))
    turns = []
    for turn in transcript.turns:
        reply, last_line = _split_last_line(turn.reply)
        is_status_line = pattern.fullmatch(last_line) and not game_text.has_line(last_line)
        turns.append(attrs.evolve(turn, reply=reply) if is_status_line else turn)
    notice = f"{transcript.path}:1: the line {template!r} above each input is read as a prompt, and is not compared"
    return attrs.evolve(transcript, turns=turns, notices=(*transcript.notices, notice))


def _infer_status_template(transcript: Transcript, game_text: GameText) -> str | None:
    """Return the template of a varying line that is above every command, and that the game cannot print."""
    lines = [
        _split_last_line(turn.reply)[1]
        for turn, next_turn in pairwise(transcript.turns)
        if game_text.has_command(next_turn.command) and next_turn.command.casefold() not in ANSWERS
    ]
    if len(set(lines)) < 2 or not all(lines) or any(map(game_text.has_line, lines)):
        return None
    template = prompt_templates.infer_template(lines)
    is_status_line = NUMBER in template or _STATUS_SYMBOL.search(template.replace(TEXT, ""))
    return template if is_status_line else None


def _split_last_line(reply: str) -> tuple[str, str]:
    other_lines, _, last_line = reply.rstrip().rpartition("\n")
    return other_lines.rstrip("\n"), last_line.strip()
