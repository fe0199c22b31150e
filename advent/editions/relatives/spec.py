"""Any sectioned file that no other spec accepts. A relative that is better understood gets a subclass."""

from collections.abc import Mapping

import attrs

from advent.editions.common.spec import ROUTINE_NOUNS, WOODS_LANDMARKS, SectionedSpec
from advent.editions.woods430.spec import Woods430Spec
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS, Dialect, SectionMap
from advent.formats.sectioned.parser import CaveParser, validate_sections
from advent.model.cave import Cave, Feature, Item
from advent.model.travel import NotInState, OpaqueCondition, TravelRule

# David Long's games spell out the motions of a travel record.
LONG_DIALECT = Dialect(SectionMap(vocabulary=3, travel=4), spells_out_motions=True)
# FunAdv keeps item locations in extra columns of the vocabulary.
FUNADV_DIALECT = Dialect(SectionMap(item_locations=None, verb_defaults=7, room_bits=8, ranks=9, hints=10))

WORN_STATE = 6  # conditions from 900, which the 448-point game uses for worn items


class RelativeSpec(SectionedSpec):
    name = "other"
    unknown_features: frozenset[Feature] = frozenset(
        {"liquids", "pirate", "back", "hints", "treasures", "verb_defaults", "ranks", "sounds"}
    )

    def matches_structure(self, file: DataFile) -> bool:
        return file.sections is not None

    def select_dialect(self, file: DataFile) -> Dialect:
        sections = file.require_sections()
        if sections[STANDARD_SECTIONS.travel].contains_text():
            return LONG_DIALECT
        if sections[STANDARD_SECTIONS.room_bits].contains_text():
            return FUNADV_DIALECT
        return Dialect(tab_is_one_space=Woods430Spec().matches_structure(file))

    def validate_structure(self, file: DataFile) -> None:
        section_map = self.select_dialect(file).sections
        validate_sections(file.require_sections(), section_map, section_map.hints)

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave | None:
        parser = CaveParser(file, self.select_dialect(file), WOODS_LANDMARKS)
        encoding = parser.detect_encoding(ROUTINE_NOUNS)
        return self.build_cave(parser, encoding.decode_rules(parser.travel_records))

    def build_cave(self, parser: CaveParser, travel_rules: tuple[TravelRule, ...]) -> Cave:
        cave = parser.parse_cave(self.name, travel_rules)
        travel_rules = tuple(self.reinterpret_rule(rule, cave.items) for rule in travel_rules)
        unknown_features = self.unknown_features
        if not any(room.is_lit for room in cave.rooms.values()):
            unknown_features |= {"light"}
        return attrs.evolve(cave, travel_rules=travel_rules, unknown_features=unknown_features)

    def reinterpret_rule(self, rule: TravelRule, items: Mapping[int, Item]) -> TravelRule:
        """Correct a rule that was decoded as Woods's. A test of a high state that the item lacks is unknown."""
        match rule.condition:
            case NotInState(item, state) if state >= WORN_STATE and (
                item not in items or state >= len(items[item].states)
            ):
                text = f"the program's test of object {item} passes (its code is not in the file)"
                return attrs.evolve(rule, condition=OpaqueCondition(text))
        return rule
