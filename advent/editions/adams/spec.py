"""Scott Adams databases, as the loader and the reports see them."""

from collections.abc import Iterator, Mapping

from advent.editions.spec import EditionSpec
from advent.engine.instrumentation import Instrumentation
from advent.errors import AdventError
from advent.formats.data_file import DataFile
from advent.model.cave import Cave, Diagnostic
from advent.model.vocabulary import Word
lazy from advent.editions.adams import (
    analysis,
    conversion,
    dat_format,
    item_words,
    references,
    rules,
    summary,
    typed_words,
)
lazy from advent.editions.adams.scottkit import compiler
lazy from advent.editions.adams.search.model import AdamsModel
lazy from advent.editions.references import RuleDescription, RuleSummary


def get_analysis(cave: Cave) -> analysis.DatabaseAnalysis:
    if not isinstance(cave.program, analysis.DatabaseAnalysis):
        raise AdventError(f"{cave.path}: this is a {cave.edition} file, not a Scott Adams database or its source")
    return cave.program


class AdamsSpec(EditionSpec):
    name = "adams"
    has_room_window = True
    ends_session_on_save = False
    has_known_program = True
    derives_travel_rules = True

    def matches_structure(self, file: DataFile) -> bool:
        return file.is_source or file.is_database

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave:
        parse = compiler.compile_source if file.is_source else dat_format.parse_database
        database = parse(file.text, file.path)
        return conversion.convert_to_cave(database, file.path, file.text, self.name)

    def describe_rules(self, cave: Cave) -> RuleDescription:
        return references.describe_rules(get_analysis(cave))

    def create_rules(self, cave: Cave, instrumentation: Instrumentation) -> rules.AdamsRules:
        return rules.AdamsRules(cave, instrumentation)

    def create_search_model(self, compiled_rules: rules.AdamsRules, goal: str | None, /) -> AdamsModel:
        return AdamsModel(compiled_rules, goal)

    def match_words(self, cave: Cave, text: str) -> list[Word]:
        return typed_words.match_words(cave, text)

    def list_entry_rooms(self, cave: Cave) -> list[int]:
        return get_analysis(cave).list_entry_rooms()

    def find_surface_candidates(self, cave: Cave) -> set[int]:
        """Darkness is a flag of the game, so light does not identify the surface."""
        return set()

    def list_action_lines(self, cave: Cave) -> list[int]:
        return get_analysis(cave).list_action_lines()

    def describe_global_moves(self, cave: Cave) -> list[str]:
        return get_analysis(cave).describe_global_moves()

    def is_global_move(self, cave: Cave, words: list[str], destination: int) -> bool:
        return typed_words.is_global_move(cave, get_analysis(cave), words, destination)

    def summarize_tables(self, cave: Cave) -> Mapping[str, object]:
        return summary.summarize_tables(get_analysis(cave))

    def summarize_rules(self, cave: Cave) -> list[RuleSummary]:
        return summary.summarize_actions(get_analysis(cave).database)

    def find_defects(self, cave: Cave) -> Iterator[Diagnostic]:
        for code, line, message in get_analysis(cave).find_errors():
            yield "error", code, line, None, message
        yield from item_words.find_unmatched_words(get_analysis(cave))
