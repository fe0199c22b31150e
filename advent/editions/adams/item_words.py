"""Finds the items that GET and DROP cannot name, because no typed noun matches their word."""

from collections.abc import Iterator

from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.database import DROP, GET, SYNONYM_PREFIX, Database
from advent.editions.adams.opcodes import OperandKind
from advent.editions.adams.turn import MAX_WORD_LENGTH
from advent.model.cave import Diagnostic

_VERB_NAMES = frozendict({GET: "GET", DROP: "DROP"})
_OPERATIONS_BY_VERB = frozendict({GET: ("get", "superget"), DROP: ("drop", "put")})


def find_unmatched_words(analysis: DatabaseAnalysis) -> Iterator[Diagnostic]:
    """Yield a warning for each item whose word never matches, unless its own actions replace both verbs."""
    database = analysis.database
    noun_numbers = database.index_words(database.nouns)
    # The interpreter maps the typed noun to its main word, and compares that with the item's word.
    main_words = {
        spelling: database.truncate_word(database.nouns[number].text) for spelling, number in noun_numbers.items()
    }
    matched_words = {main_word for spelling, main_word in main_words.items() if _can_type(spelling)}
    moved_items = {verb: _collect_moved_items(analysis, verb) for verb in _VERB_NAMES}
    for number, item in enumerate(database.items):
        if item.word in (None, "", SYNONYM_PREFIX):  # the format's ways to give an item no word
            continue
        word = database.truncate_word(item.word)
        verb_names = [name for verb, name in _VERB_NAMES.items() if number not in moved_items[verb]]
        if word not in matched_words and verb_names:
            cause = _describe_cause(word, main_words, database)
            message = f"{' and '.join(verb_names)} cannot name item {number} ({item.name}): its word {word!r} {cause}"
            yield "warning", "unmatched-item-word", item.line, None, message


def _can_type(spelling: str) -> bool:
    return spelling.split() == [spelling] and len(spelling) <= MAX_WORD_LENGTH


def _collect_moved_items(analysis: DatabaseAnalysis, verb: int) -> set[int]:
    """Return the items that an action for `verb`, GET or DROP, moves as that verb does."""
    items = set()
    for group in analysis.action_groups:
        if group.action.verb != verb:
            continue
        for operation, operands in group.list_all_results():
            if operation.name in _OPERATIONS_BY_VERB[verb]:
                items.add(operands[operation.operand_kinds.index(OperandKind.ITEM)])
    return items


def _describe_cause(word: str, main_words: dict[str, str], database: Database) -> str:
    if word not in main_words:
        return f"is no noun, in the {database.word_length} letters that count"
    if not _can_type(word):
        return f"cannot be typed, since a noun has no blanks and at most {MAX_WORD_LENGTH} letters"
    return f"is a synonym; use the main word, {main_words[word]!r}"
