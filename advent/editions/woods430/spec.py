"""The 430, as the loader and the reports see it."""

from typing import Any

from advent.editions.common.spec import get_standard_sections
from advent.editions.woods.spec import WoodsSpec, has_template_codes
from advent.editions.woods350.spec import Woods350Spec
from advent.editions.woods430.constants import VERBS
from advent.engine.rng import STATE_COUNT, Woods1995Rng
from advent.formats.data_file import DataFile
from advent.formats.sectioned.dialect import STANDARD_SECTIONS, RoomBits
from advent.model.cave import Cave
lazy from advent.editions.woods.analysis.inference import find_initial_rooms
lazy from advent.editions.woods.variant import WoodsVariant
lazy from advent.editions.woods430.reservoir import MAGIC_WORD_PATTERN
lazy from advent.editions.woods430.search import Woods430Model
lazy from advent.editions.woods430.state import Roles430
lazy from advent.editions.woods430.variant import VARIANT


class Woods430Spec(WoodsSpec):
    name = "woods430"
    dialect = Woods350Spec.dialect._replace(
        tab_is_one_space=True, room_bits=RoomBits(no_back=4), first_hint_bit=11, hint_bit_offset=10, has_sounds=True
    )
    verbs = VERBS
    table_limits = frozendict(
        {
            "room number": 185,
            "travel entries": 883,
            "words": 329,
            "message number": 277,
            "object number": 100,
            "hint number": 20,
            "ranks": 12,
            "turn penalties": 5,
            "machine words of text": 12500,
        }
    )

    def get_variant(self) -> WoodsVariant:
        return VARIANT

    def create_search_model(self, compiled_rules: Any, goal: str | None, /) -> Woods430Model:
        return Woods430Model(compiled_rules, goal)

    def convert_seed_command(self, number: int) -> int:
        """Open Adventure's generator returns its state before it steps, so the seed is one draw before `number`."""
        return Woods1995Rng.from_seed(number).skip_draws(STATE_COUNT - 1).state

    def find_magic_words(self, text: str) -> set[str]:
        return set(MAGIC_WORD_PATTERN.findall(text.upper()))

    def matches_structure(self, file: DataFile) -> bool:
        sections = get_standard_sections(file)
        last_sections = STANDARD_SECTIONS.sounds, STANDARD_SECTIONS.penalties
        return sections is not None and sections.max_section_number in last_sections

    def accepts_structure(self, file: DataFile) -> bool:
        """The sounds and the penalties are optional, but the messages with % codes are not."""
        return self.matches_structure(file) or (
            Woods350Spec().matches_structure(file) and has_template_codes(file, self.dialect)
        )

    def get_last_required_section(self, file: DataFile) -> int:
        return STANDARD_SECTIONS.penalties

    def list_transfers(self, cave: Cave) -> list[tuple[int, int]]:
        """The rug flies between the cavity, which replaces the urn, and the sapphire's room."""
        ledge = find_initial_rooms(cave, Roles430.sapphire)[0]
        rooms = [*find_initial_rooms(cave, role) for role in (Roles430.urn, Roles430.cavity)]
        flights = [(room, ledge) for room in rooms if room in cave.rooms and ledge in cave.rooms]
        return [*super().list_transfers(cave), *flights, *((end, start) for start, end in flights)]

    def list_entry_rooms(self, cave: Cave) -> list[int]:
        """The rug flies to the sapphire's room."""
        return [*super().list_entry_rooms(cave), find_initial_rooms(cave, Roles430.sapphire)[0]]
