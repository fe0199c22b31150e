"""The sections of the text report that have one entry on each line."""

from collections.abc import Collection, Iterator, Mapping

from advent.analysis.descriptions import CaveDescriber
from advent.analysis.phrases import collapse_whitespace
from advent.maps.sections import itemize_max_score, select_hints, select_items
from advent.model.cave import Cave, Text
from advent.model.vocabulary import WordKind


def _format_text(text: Text) -> str:
    return f"{collapse_whitespace(text.text) or '(silent)'}  [line {text.line}]"


def _format_message(cave: Cave, number: int) -> str:
    if not number:
        return "no message"
    text = cave.messages.get(number)
    return f"message {number}: {_format_text(text) if text else '(not in the file)'}"


def render_messages(messages: Mapping[int, Text]) -> Iterator[str]:
    return (f"{number:5}  {_format_text(text)}" for number, text in messages.items())


def render_locations(describer: CaveDescriber, rooms: Collection[int]) -> Iterator[str]:
    for item in select_items(describer.cave, rooms):
        source = f"  [line {item.line}]" if item.line else ""
        yield f"{item.number:5}  {describer.describe_item(item.number)}: {describer.describe_location(item)}{source}"


def render_hints(describer: CaveDescriber, rooms: Collection[int]) -> Iterator[str]:
    cave = describer.cave
    for number, hint_rooms in select_hints(cave, rooms).items():
        hint = cave.hints[number]
        yield f"{number:5}  turns {hint.turns}, cost {hint.cost}  [line {hint.line}]"
        yield f"       rooms: {', '.join(map(describer.format_room_number, hint_rooms)) or 'none in the file'}"
        yield f"       question: {_format_message(cave, hint.question)}"
        yield f"       answer: {_format_message(cave, hint.answer)}"


def render_score(cave: Cave) -> Iterator[str]:
    if terms := itemize_max_score(cave):
        yield from (f"{points:5}  {name}" for name, points in terms.items())
        yield f"{sum(terms.values()):5}  in total"


def render_ranks(cave: Cave) -> Iterator[str]:
    return (f"{rank.top_score:5}  {_format_text(rank.text)}" for rank in cave.ranks)


def render_verb_defaults(cave: Cave) -> Iterator[str]:
    for verb, message in cave.verb_defaults.items():
        words = ", ".join(cave.vocabulary.get_spellings(WordKind.VERB, verb)) or "(no word)"
        yield f"{verb:5}  {words}: {_format_message(cave, message)}"


def render_penalties(cave: Cave) -> Iterator[str]:
    return (f"{penalty.turns:5}  cost {penalty.points}: {_format_text(penalty.text)}" for penalty in cave.penalties)
