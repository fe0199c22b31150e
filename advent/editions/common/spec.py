"""What the editions that descend from Crowther's game share."""

from advent import a5
from advent.editions.common.limits import MAX_FORCED_MOVE_COUNT
from advent.editions.spec import EditionSpec
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS
from advent.formats.sectioned.records import SectionedFile
from advent.model.cave import Cave
from advent.model.landmarks import Landmarks
from advent.model.vocabulary import WordKind

WOODS_LANDMARKS = Landmarks(
    start=1,
    building=3,
    last_outside=8,
    first_deep=15,
    above_grate=(1, 4, 7),
    below_grate=(10, 11, 12, 13, 14),
    hollow_voice=33,
    dwarves=(19, 27, 33, 44, 64),
    spare_dwarf=18,
    chest=114,
    pirate_message=140,
    tight_passage=(99, 100),
    pearl=105,
    magazine=108,
    repository=(115, 116),
    forest=tuple(range(145, 167)),
    also_outside=(180, 182),
    also_shallow=(179,),
    dwarf_refuge=61,
    horde=16,
)

# The object that each of Woods's travel routines needs. In a file with its word, the number can mean that routine.
ROUTINE_NOUNS = frozendict({301: "EMERA", 302: "EMERA", 303: "TROLL"})


def get_standard_sections(file: DataFile) -> SectionedFile | None:
    """Return the sections of `file`, unless it has none or numbers them in another way."""
    sections = file.sections
    if sections is None or any(
        sections[number].contains_text() for number in (STANDARD_SECTIONS.travel, STANDARD_SECTIONS.room_bits)
    ):
        return None
    return sections


def has_only_crowther_sections(sections: SectionedFile) -> bool:
    """Crowther's file ends with its messages, and numbers no item text 0."""
    if sections.max_section_number > STANDARD_SECTIONS.messages:
        return False
    items = sections[STANDARD_SECTIONS.items]
    return all(items.format.split_number(line)[0] != 0 for _, line in items.records)


class SectionedSpec(EditionSpec):
    """A game whose data file has numbered sections."""

    opening_answer = "NO"
    supports_config = True
    word_length = a5.WORD_LENGTH
    has_a5_codes = True
    has_single_word_table = True
    has_fixed_numbers = True

    def find_light_source(self, cave: Cave) -> int | None:
        word = cave.vocabulary.build_index(WordKind.OBJECT).get("LAMP")
        return word.number if word else None


class ColossalCaveSpec(SectionedSpec):
    """A program of Crowther's or Woods's that we have."""

    has_known_program = True
    declares_all_effects = True
    forced_loop_departure = f"the original hangs in these forced moves; advent stops after {MAX_FORCED_MOVE_COUNT}"

    def find_surface_candidates(self, cave: Cave) -> set[int]:
        entrance_rooms = range(cave.landmarks.last_outside + 1, cave.landmarks.first_deep + 1)
        return super().find_surface_candidates(cave).difference(entrance_rooms)
