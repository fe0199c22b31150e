"""The parts of a database that a Cave has no field for, as `advent diff` compares them."""

from collections import Counter
from functools import cached_property
from itertools import starmap

from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.database import ANY_NOUN, AUTOMATIC, Database
from advent.editions.adams.opcodes import OperandKind
from advent.editions.references import END_OF_TURN_EVENT, RuleSummary


class _UnambiguousAnalysis(DatabaseAnalysis):
    """Formats actions so that items, or rooms, with the same text are told apart."""

    @cached_property
    def operand_texts(self) -> dict[OperandKind, list[str]]:
        texts = DatabaseAnalysis(self.database).operand_texts
        return texts | {kind: _number_repetitions(texts[kind]) for kind in (OperandKind.ITEM, OperandKind.ROOM)}


def summarize_tables(analysis: DatabaseAnalysis) -> dict[str, object]:
    database = analysis.database
    entries: dict[str, object] = {
        "most carried": database.max_load,
        "treasures": database.treasures,
        "word length": database.word_length,
        "light time": database.light_time,
        "treasury": database.treasury,
        "dialect": analysis.dialect,
    }
    names = _number_repetitions([item.name for item in database.items])
    for name, item in zip(names, database.items, strict=True):
        if item.word is not None:
            entries[f'word of "{name}"'] = database.truncate_word(item.word)
    return entries


def summarize_actions(database: Database) -> list[RuleSummary]:
    """Return a summary of each action. An action has no identity apart from its content, so its label is all of it."""
    analysis = _UnambiguousAnalysis(database)
    summaries = []
    for action, conditions, results, continuations in analysis.action_groups:
        lines = starmap(analysis.format_line, [(conditions, results), *continuations])
        label = f"action {analysis.format_command(action)}, {'; then '.join(lines)}"
        if action.verb == AUTOMATIC:
            summaries.append(RuleSummary(label, "", END_OF_TURN_EVENT))
        else:
            noun = None if action.noun == ANY_NOUN else analysis.get_word(database.nouns, action.noun)
            summaries.append(RuleSummary(label, "", analysis.get_word(database.verbs, action.verb), noun))
    return summaries


def _number_repetitions(texts: list[str]) -> list[str]:
    """Return `texts` with a count after the second and each later use of the same one."""
    counts: Counter[str] = Counter()
    numbered_texts = []
    for text in texts:
        counts[text] += 1
        numbered_texts.append(f"{text} ({counts[text]})" if counts[text] > 1 else text)
    return numbered_texts
