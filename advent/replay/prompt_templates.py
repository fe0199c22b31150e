"""Prompt templates: literal text, with placeholders for the parts that vary from turn to turn."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

NUMBER = "{number}"
TEXT = "{text}"
MAX_TEXT_LENGTH = 120  # bounds the backtracking on a long line

_NUMBER_PATTERN = r"(?:(?<![\w-])-)?\d++"
_PADDED_NUMBER = re.compile(rf"(?:(?<=[\[(<])\s++)?{_NUMBER_PATTERN}")
_TOKEN = re.compile(rf"{re.escape(NUMBER)}|{re.escape(TEXT)}|\w+|\s+|.")


def build_pattern(template: str) -> str:
    """Return a regular expression, without groups, for the prompts that fit `template`."""
    return "".join(map(_translate_token, _TOKEN.findall(template)))


def _translate_token(token: str) -> str:
    if token == NUMBER:
        return rf"[ \t]*+{_NUMBER_PATTERN}"
    if token == TEXT:
        return rf".{{0,{MAX_TEXT_LENGTH}}}?"
    if token.isspace():  # a field of fixed width has a varying amount of padding
        return r"[ \t]++"
    return re.escape(token)


def replace_numbers(prompt: str) -> str:
    """Return `prompt` with a placeholder for each number, and single blanks between its words."""
    return " ".join(_PADDED_NUMBER.sub(NUMBER, prompt).split())


def infer_template(prompts: Sequence[str]) -> str:
    """Return a template that fits `prompts`, which must not be empty."""
    counts = Counter(map(replace_numbers, prompts))
    [(usual_prompt, usual_count)] = counts.most_common(1)
    # A single line that has more text before the usual prompt holds output, which must be compared.
    is_constant = usual_count >= max(len(prompts) - 1, 2) and all(prompt.endswith(usual_prompt) for prompt in counts)
    if len(counts) == 1 or is_constant:
        return usual_prompt
    token_lists = [_TOKEN.findall(prompt) for prompt in counts]
    prefix = _find_fixed_prefix(token_lists)
    reversed_remainders = [reversed(tokens[len(prefix) :]) for tokens in token_lists]
    reversed_suffix = _find_fixed_prefix(reversed_remainders)
    return "".join([*prefix, TEXT, *reversed(reversed_suffix)])


def _find_fixed_prefix(token_lists: Sequence[Iterable[str]]) -> list[str]:
    """Return the tokens that start every list, up to the last number or punctuation mark among them."""
    prefix = []
    for tokens in zip(*token_lists, strict=False):
        if len(set(tokens)) > 1:
            break
        prefix.append(tokens[0])
    while prefix and (prefix[-1].isalnum() or prefix[-1].isspace()):  # room names can share words
        prefix.pop()
    return prefix
