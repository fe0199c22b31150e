"""The base of the specs that describe one relative's program. docs/file-format.md cites the source lines."""

from collections.abc import Mapping

from advent.editions.common.spec import ROUTINE_NOUNS, WOODS_LANDMARKS
from advent.editions.relatives.routines import Routine, find_item
from advent.editions.relatives.spec import RelativeSpec
from advent.editions.spec import RoutineExit
from advent.formats.data_file import DataFile
from advent.formats.sectioned import travel_encoding
from advent.formats.sectioned.dialect import WOODS_DIALECT, Dialect
from advent.formats.sectioned.parser import CaveParser, parse_vocabulary
from advent.model.cave import Cave, Feature
from advent.model.travel import NOWHERE, DestinationKind
from advent.model.vocabulary import WordKind


class ProgramSpec(RelativeSpec):
    """Accepts a file that has the program's layout and words, and no verb or routine that the program lacks."""

    dialect = WOODS_DIALECT
    encoding: travel_encoding.TravelEncoding | None = travel_encoding.WOODS  # None accepts any encoding and routine
    max_verb: int
    required_items: tuple[str, ...] = ()  # prefixes of the object words that distinguish the program
    routines: Mapping[int, Routine] = frozendict()
    undecoded_routines: tuple[int, ...] = ()
    intercepted_words: tuple[str, ...] = ("BACK", "NULL", "LOOK", "CAVE")
    entry_rooms: tuple[int, ...] = ()  # other than the start, the building, the repository and the dragon's lair
    unknown_features: frozenset[Feature] = frozenset()

    def __init__(self) -> None:
        self.routine_descriptions = {number: routine.description for number, routine in self.routines.items()}
        self.fall_through_routines = {number for number, routine in self.routines.items() if routine.falls_through}

    def matches_structure(self, file: DataFile) -> bool:
        if file.sections is None or super().select_dialect(file).sections != self.dialect.sections:
            return False
        if not file.sections[self.dialect.sections.hints].records:
            return False
        vocabulary = parse_vocabulary(file.sections[self.dialect.sections.vocabulary])
        item_words = [word.text for word in vocabulary if word.kind is WordKind.OBJECT]
        return all(word.number <= self.max_verb for word in vocabulary if word.kind is WordKind.VERB) and all(
            any(word.startswith(prefix) for word in item_words) for prefix in self.required_items
        )

    def select_dialect(self, file: DataFile) -> Dialect:
        return self.dialect

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave | None:
        parser = CaveParser(file, self.select_dialect(file), WOODS_LANDMARKS)
        encoding = parser.detect_encoding(ROUTINE_NOUNS)
        rules = encoding.decode_rules(parser.travel_records)
        routines = {rule.destination for rule in rules if rule.destination_kind is DestinationKind.SPECIAL}
        if self.encoding and (encoding != self.encoding or routines - {*self.routines, *self.undecoded_routines}):
            return None
        return self.build_cave(parser, rules)

    def find_intercepted_motions(self, cave: Cave) -> frozenset[int]:
        motions = cave.vocabulary.build_index(WordKind.MOTION)
        return frozenset(motions[word].number for word in self.intercepted_words if word in motions)

    def resolve_routine(self, cave: Cave, routine: int, room: int) -> RoutineExit | None:
        if (declaration := self.routines.get(routine)) is None:
            return None
        if declaration.find_destination is None:
            return None, ()
        destination = declaration.find_destination(cave, room)
        if destination is None or destination not in cave.rooms:
            return None
        return destination, declaration.list_conditions(cave)

    def list_entry_rooms(self, cave: Cave) -> list[int]:
        rooms = [cave.landmarks.start, cave.landmarks.building, cave.landmarks.repository[0], *self.entry_rooms]
        if (dragon := find_item(cave, "DRAGO")) and dragon.second_location > NOWHERE:
            rooms.append((dragon.location + dragon.second_location) // 2)
        return [room for room in rooms if room in cave.rooms]
