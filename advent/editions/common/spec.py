"""What the editions that have Woods's numbering of sections share."""

from advent.editions.spec import EditionSpec
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS
from advent.formats.sectioned.records import SectionedFile
from advent.model.cave import Cave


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


class ColossalCaveSpec(EditionSpec):
    """A program of Crowther's or Woods's that we have."""

    has_known_program = True

    def find_surface_candidates(self, cave: Cave) -> set[int]:
        entrance_rooms = range(cave.landmarks.last_outside + 1, cave.landmarks.first_deep + 1)
        return super().find_surface_candidates(cave).difference(entrance_rooms)
