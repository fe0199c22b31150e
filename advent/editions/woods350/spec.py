"""The 350, as the loader and the reports see it."""

from collections.abc import Iterable

from advent.editions.common.spec import get_standard_sections, has_only_crowther_sections
from advent.editions.woods.constants import TROLL_BRIDGE, VERBS_OF_350
from advent.editions.woods.spec import WoodsSpec, has_template_codes
from advent.engine.instrumentation import Instrumentation
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS, WOODS_DIALECT
from advent.formats.sectioned.line_formats import CommaFormat
from advent.formats.sectioned.travel_encoding import has_condition_field
from advent.model.cave import Cave
from advent.model.travel import DestinationKind, TravelRule
lazy from advent.editions.woods.rules import WoodsRules
lazy from advent.editions.woods.variant import WoodsVariant
lazy from advent.editions.woods350.hours.rules import HoursRules
lazy from advent.editions.woods350.variant import VARIANT


class Woods350Spec(WoodsSpec):
    name = "woods350"
    dialect = WOODS_DIALECT
    verbs = VERBS_OF_350
    supports_hours = True
    table_limits = frozendict(
        {
            "room number": 150,
            "travel entries": 748,
            "words": 299,
            "message number": 205,
            "object number": 100,
            "hint number": 20,
            "ranks": 11,
            "machine words of text": 9650,
        }
    )

    def get_variant(self) -> WoodsVariant:
        return VARIANT

    def create_rules(self, cave: Cave, instrumentation: Instrumentation) -> WoodsRules:
        if cave.hours:
            return HoursRules(self.get_variant(), cave, instrumentation)
        return super().create_rules(cave, instrumentation)

    def list_unused_variables(self, cave: Cave, keys: Iterable[str]) -> list[str]:
        return [] if cave.hours else [key for key in keys if key.startswith("hours.")]

    def matches_structure(self, file: DataFile) -> bool:
        sections = get_standard_sections(file)
        return (
            sections is not None
            and sections.max_section_number < STANDARD_SECTIONS.sounds
            and not has_only_crowther_sections(sections)
        )

    def describe_departure(self, cave: Cave, rule: TravelRule) -> str:
        if (rule.destination_kind, rule.destination) == (DestinationKind.SPECIAL, TROLL_BRIDGE):
            return "if the bridge falls under the bear, the original tests object 0; advent tests the spices"
        return super().describe_departure(cave, rule)

    def get_last_required_section(self, file: DataFile) -> int:
        """Ports omit the wizard's messages. A file with % codes may be a truncated 430."""
        return STANDARD_SECTIONS.penalties if has_template_codes(file, self.dialect) else STANDARD_SECTIONS.hints


class DecusSpec(Woods350Spec):
    """The DECUS ports, whose parsers compare four letters. Their files are played with the 350's rules and parser."""

    word_length = 4

    def matches_structure(self, file: DataFile) -> bool:
        if file.sections is None or not isinstance(file.sections.format, CommaFormat):
            return False
        travel = file.sections[STANDARD_SECTIONS.travel]
        table = [travel.format.split_fields(line) for _, line in travel.records]
        return has_condition_field(table) and super().matches_structure(file)
