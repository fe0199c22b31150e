"""What the variants of Woods's game share, as the loader and the reports see them."""

from collections.abc import Container, Iterable
from typing import Any

import attrs

from advent.editions.common.spec import ROUTINE_NOUNS, WOODS_LANDMARKS, ColossalCaveSpec
from advent.editions.spec import RoutineExit
from advent.editions.woods.constants import PLOVER_TRANSPORT, SAY, TIGHT_PASSAGE, TROLL_BRIDGE
from advent.engine.instrumentation import Instrumentation
from advent.formats.data_file import DataFile
from advent.formats.sectioned import travel_encoding
from advent.formats.sectioned.dialect import Dialect
from advent.formats.sectioned.parser import CaveParser, parse_vocabulary, validate_sections
from advent.model.cave import Cave, Diagnostic
from advent.model.travel import DestinationKind, TravelRule
from advent.model.vocabulary import WordKind
lazy from advent.editions.references import RuleDescription, RuleSummary
lazy from advent.editions.woods import movement, rules, variant
lazy from advent.editions.woods.analysis import cave_rules, inference, references, requirements
lazy from advent.editions.woods.search.model import WoodsModel
lazy from advent.model.cave_rules import NO_OBJECT, CaveRule, CommandTrigger

_MAX_UNKNOWN_CODE_COUNT = 3  # a port may add this many verbs and routines; a file with more is another game


def has_template_codes(file: DataFile, dialect: Dialect) -> bool:
    """Return whether the messages have % codes, which only the 430 expands."""
    return any("%W" in line for _, line in file.require_sections()[dialect.sections.messages].records)


class WoodsSpec(ColossalCaveSpec):
    dialect: Dialect
    verbs: Container[int]
    supports_seed_search = True
    supports_cave_rules = True
    supports_replies = True
    requires_travel_rules = True
    no_fallback_departure = "the original stops; advent says that there is no way"
    no_rules_departure = "the original stops in a room with no travel rows; advent refuses every motion"
    routine_descriptions = frozendict(
        {
            TIGHT_PASSAGE: "the tight passage: through it with nothing but the emerald",
            PLOVER_TRANSPORT: "drop the emerald, then go by the next row",
            TROLL_BRIDGE: "the troll's bridge",
        }
    )

    def get_variant(self) -> variant.WoodsVariant:
        raise NotImplementedError

    def get_last_required_section(self, file: DataFile) -> int:
        raise NotImplementedError

    def has_nouns(self, file: DataFile, *spellings: str) -> bool:
        """Return whether the vocabulary of `file` has an object word for each of `spellings`."""
        vocabulary = parse_vocabulary(file.require_sections()[self.dialect.sections.vocabulary])
        return {self.make_lookup_key(word.text) for word in vocabulary if word.kind is WordKind.OBJECT} >= {*spellings}

    def validate_structure(self, file: DataFile) -> None:
        validate_sections(file.require_sections(), self.dialect.sections, self.get_last_required_section(file))

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave | None:
        parser = CaveParser(file, self.dialect, WOODS_LANDMARKS)
        encoding = travel_encoding.WOODS if is_requested else parser.detect_encoding(ROUTINE_NOUNS)
        if encoding.condition_multiplier != travel_encoding.WOODS.condition_multiplier:
            return None
        travel_rules = encoding.decode_rules(parser.travel_records)
        if is_requested:
            return parser.parse_cave(self.name, travel_rules)
        routines = {rule.destination for rule in travel_rules if rule.destination_kind is DestinationKind.SPECIAL}
        routines.difference_update(self.routine_descriptions)
        # A TOML file marks an author's cave, whose verbs are for its rules. Several unknown routines mark a relative.
        words = () if file.has_config and len(routines) <= 1 else parser.vocabulary
        verbs = {word.number for word in words if word.kind is WordKind.VERB and word.number not in self.verbs}
        if routines and len(routines) + len(verbs) > _MAX_UNKNOWN_CODE_COUNT:
            return None
        # Every known relative has travel routines of its own. Without them, a default reply defines a verb.
        cave = parser.parse_cave(self.name, travel_rules)
        return cave if sum(not cave.verb_defaults.get(verb) for verb in verbs) <= _MAX_UNKNOWN_CODE_COUNT else None

    def describe_rules(self, cave: Cave) -> RuleDescription:
        return references.RuleDescriber(cave, self.get_variant()).describe_rules()

    def describe_global_moves(self, cave: Cave) -> list[str]:
        return cave_rules.describe_moves(cave)

    def summarize_rules(self, cave: Cave) -> list[RuleSummary]:
        return cave_rules.summarize_rules(cave)

    def get_refusal_key(self, motion: int) -> object:
        return movement.MAGIC_REFUSALS.get(motion) or movement.REFUSALS.get(motion)

    def is_row_order_significant(self, cave: Cave, room: int) -> bool:
        """Return whether dwarves can be in `room`. Each draws his next room from the rows, in their order."""
        return room >= cave.landmarks.first_deep and inference.has_dwarves(cave)

    def create_rules(self, cave: Cave, instrumentation: Instrumentation) -> rules.WoodsRules:
        return rules.WoodsRules(self.get_variant(), cave, instrumentation)

    def create_search_model(self, compiled_rules: Any, goal: str | None, /) -> WoodsModel[Any]:
        return WoodsModel(compiled_rules, goal)

    def list_reused_spellings(self, cave: Cave) -> Iterable[int]:
        return inference.list_reused_spellings(cave, self.get_variant().roles_type)

    def find_intercepted_motions(self, cave: Cave) -> frozenset[int]:
        return inference.find_intercepted_motions(cave)

    def resolve_routine(self, cave: Cave, routine: int, room: int) -> RoutineExit | None:
        return inference.resolve_routine(cave, routine, room)

    def describe_departure(self, cave: Cave, rule: TravelRule) -> str:
        is_routine = rule.destination_kind is DestinationKind.SPECIAL
        return self.no_fallback_departure if is_routine and rule.destination not in self.routine_descriptions else ""

    def list_entry_rooms(self, cave: Cave) -> list[int]:
        return inference.list_entry_rooms(cave)

    def list_transfers(self, cave: Cave) -> list[tuple[int, int]]:
        return inference.list_transfers(cave)

    def resolve_cave_rules(self, cave: Cave) -> Cave:
        def mark_password(rule: CaveRule) -> CaveRule:
            match rule.trigger:
                case CommandTrigger(WordKind.VERB, verb, item) if verb == SAY and item > NO_OBJECT:
                    # A liquid can be present without an entry in `cave.items`.
                    is_item = item in cave.items or item in self.list_implicit_items(cave)
                    return attrs.evolve(rule, is_password=not is_item)
            return rule

        return attrs.evolve(cave, rules=tuple(map(mark_password, cave.rules)))

    def list_implicit_items(self, cave: Cave) -> list[int]:
        return inference.list_implicit_items(cave)

    def list_repository_rooms(self, cave: Cave) -> Iterable[int]:
        return cave.landmarks.repository

    def list_used_landmarks(self, cave: Cave) -> set[str]:
        return references.RuleDescriber(cave, self.get_variant()).list_used_landmarks()

    def find_defects(self, cave: Cave) -> Iterable[Diagnostic]:
        return requirements.find_defects(cave, self.get_variant())
