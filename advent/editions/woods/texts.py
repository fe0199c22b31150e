"""Compiles a cave's texts, and fills in the % codes of the 430's text, which the 350's stock replies use too.

%1 to %9 is a number padded to that width, %S a plural ending, and %W, %U, %L and %C a word as read, in upper
case, in lower case or capitalised. Each takes the next value. %! ends the message before its line.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from advent.editions.common.item_state import NO_SUCH_VERB_TEXT
from advent.editions.woods import messages as msg
from advent.editions.woods.messages import MessageId
from advent.engine.lazy_table import LazyTable
from advent.errors import AdventError
from advent.model.cave import Cave, Text

ITEM_TEXT_COUNT = 24  # more than any state or sound can index

_CODE = re.compile(r"%([1-9SPWULCBT])")
_PLURAL_ENDINGS = {"S": "s", "P": "S"}  # %P is ours, for stock replies in capitals
_CASES: dict[str, Callable[[str], str]] = {"W": str, "U": str.upper, "L": str.lower, "C": str.capitalize}

type TextCompiler = Callable[[Text | None], str]


def resolve_replies(cave: Cave, stock_replies: Mapping[str, int | str]) -> dict[str, int | str]:
    """Return each stock reply's text or message number, with the cave's own wording applied."""
    defaults = {msg.NO_SUCH_VERB: NO_SUCH_VERB_TEXT, **stock_replies}
    for name in cave.replies.keys() - defaults.keys():
        expected = ", ".join(sorted(defaults))
        raise AdventError(f"{cave.path}: its .toml file has an unknown reply, {name}; use {expected}")
    return {**defaults, **cave.replies}


def build_message_table(
    cave: Cave, replies: Mapping[str, int | str], compile_text: TextCompiler, compile_reply: Callable[[str], str]
) -> Mapping[MessageId, str]:
    messages: dict[MessageId, str] = {number: compile_text(text) for number, text in cave.messages.items() if number}
    for name, source in replies.items():
        messages[name] = compile_reply(source) if isinstance(source, str) else messages.get(source, "")
    return messages


def build_item_text_table(cave: Cave, compile_text: TextCompiler) -> Mapping[int, tuple[str, ...]]:
    """As in the original, an index past an item's last text continues into the texts of the next item."""

    @cache
    def compile_all_texts() -> tuple[list[str], dict[int, int]]:
        texts: list[str] = []
        start_indexes = {}
        for item in cave.items.values():
            if item.name:
                start_indexes[item.number] = len(texts) + 1
                texts += map(compile_text, (item.name, *item.states))
        return texts + [""] * ITEM_TEXT_COUNT, start_indexes

    def slice_item_texts(item: int) -> tuple[str, ...]:
        texts, start_indexes = compile_all_texts()
        start = start_indexes.get(item, len(texts) - ITEM_TEXT_COUNT)
        return tuple(texts[start : start + ITEM_TEXT_COUNT])

    return LazyTable(slice_item_texts)


@lru_cache(maxsize=1024)  # the dwarves repeat the same few sentences
def fill_template(template: str, *values: int | str, truncates: bool = False) -> str:
    """With `truncates`, a number that is wider than its code loses its leading digits, as in the 430."""
    if "%" not in template:
        return template
    if "%!" in template:
        template = template.partition("%!")[0].rpartition("\n")[0]
    remaining_values = iter(values)
    return _CODE.sub(lambda code: _format_value(code[1], next(remaining_values, None), truncates), template)


def _format_value(code: str, value: int | str | None, truncates: bool) -> str:
    if code.isdigit():
        width = int(code)
        text = str(value if isinstance(value, int) else 0).rjust(width)
        return text[-width:] if truncates else text
    if code in _PLURAL_ENDINGS:
        return "" if value == 1 else _PLURAL_ENDINGS[code]
    return _CASES[code](value) if code in _CASES and isinstance(value, str) else ""
