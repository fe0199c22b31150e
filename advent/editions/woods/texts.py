"""Compiles a cave's texts."""

from collections.abc import Callable, Mapping
from functools import cache

from advent.editions.common.constants import NO_SUCH_VERB_TEXT
from advent.editions.woods import messages as msg
from advent.editions.woods.messages import MessageId
from advent.editions.woods.variant import WoodsVariant
from advent.engine.lazy_table import LazyTable
from advent.errors import AdventError
from advent.model.cave import Cave, Text

ITEM_TEXT_COUNT = 24  # more than any state or sound can index

type TextCompiler = Callable[[Text | None], str]


def resolve_replies(cave: Cave, variant: WoodsVariant) -> dict[str, int | str]:
    """Return each stock reply's text or message number, with the cave's own wording applied."""
    defaults = {msg.NO_SUCH_VERB: NO_SUCH_VERB_TEXT, **variant.replies}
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
