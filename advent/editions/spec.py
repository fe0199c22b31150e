"""What the loader, the reports and the seed search may ask about an edition.

Every default claims as little as possible, so an edition overrides only what is known about its program.
A spec module is imported whenever its edition is considered: it imports rules and analysis lazily.
"""

from collections.abc import Collection, Container, Iterable, Mapping
from typing import Any

from advent.engine.instrumentation import Instrumentation
from advent.engine.rules import MAX_COMMAND_LENGTH, Rules
from advent.errors import AdventError
from advent.formats.data_file import DataFile
from advent.model.cave import Cave, Diagnostic
from advent.model.travel import OpaqueCondition, TravelRule
from advent.model.vocabulary import Word
lazy from advent.editions.references import RuleDescription, RuleSummary
lazy from advent.engine.search_model import SearchModel

# A routine's destination, or None if the player stays, and the conditions that the routine tests.
type RoutineExit = tuple[int | None, tuple[OpaqueCondition, ...]]


class EditionSpec:
    name: str  # the value of `Cave.edition`

    # Reading

    def matches_structure(self, file: DataFile) -> bool:
        """Return whether `file` has this edition's sections. `parse_cave` may still reject its content."""
        raise NotImplementedError

    def accepts_structure(self, file: DataFile) -> bool:
        """Return whether a user may request this edition for `file`."""
        return self.matches_structure(file)

    def validate_structure(self, file: DataFile) -> None:
        """Raise AdventError if `file` is incomplete."""

    def parse_cave(self, file: DataFile, is_requested: bool) -> Cave | None:
        """Return the cave, or None if the content is another game's and this edition was not requested."""
        raise NotImplementedError

    def resolve_cave_rules(self, cave: Cave) -> Cave:
        """Return `cave` with those fields of its [[rules]] set that depend on the edition's verbs and items."""
        return cave

    # Play

    opening_answer = ""  # declines the opening question; empty if the game asks none
    supports_seed_search = False  # the generator is a LinearRng, or has few states
    supports_config = False  # it reads the TOML file beside the data file
    supports_cave_rules = False  # it plays the [[rules]] of a TOML file
    supports_hours = False  # it applies the [hours] of a TOML file
    has_room_window = False  # the original shows the room apart from the replies
    supports_replies = False  # it prints the [replies] of a TOML file
    ends_session_on_save = True

    def convert_seed_command(self, number: int) -> int:
        """Return the seed that `seed N` selects in a log or a script, where N is `number`."""
        return number

    def find_magic_words(self, text: str) -> set[str]:
        """Return each word of `text`, in upper case, whose letters could be the first draws of a game."""
        return set()

    def create_rules(self, cave: Cave, instrumentation: Instrumentation) -> Rules[Any]:
        raise AdventError(
            f"{cave.path}: this game can be mapped but not played, because its puzzles are in a program "
            "that advent does not have; try advent map, or name its rules with --edition if it needs no other program"
        )

    def list_unused_variables(self, cave: Cave, keys: Iterable[str]) -> list[str]:
        """Return those `keys` of a save's variables that belong to a setting which the TOML file no longer has."""
        return []

    declares_all_effects = False  # `describe_rules` and `list_transfers` omit nothing, so proofs may rest on them

    def describe_rules(self, cave: Cave) -> RuleDescription | None:
        """Return what the rules refer to in `cave` and what they do to its items, or None if that is unknown."""
        return None

    def create_search_model(self, rules: Any, goal: str | None, /) -> SearchModel[Any]:
        """Return what the searches need to know about `rules`, which are this spec's own."""
        return SearchModel(rules, goal)

    # Vocabulary

    word_length = MAX_COMMAND_LENGTH  # the number of letters that the parser compares; by default, all
    has_a5_codes = False  # reports show each word as the PDP-10 packs it
    has_single_word_table = False  # so a word hides a later one of another kind that has the same lookup key
    has_fixed_numbers = False  # the program knows verbs and messages by number, so renumbering them changes play
    verbs: Container[int] | None = None  # None if the parser is unknown

    def make_lookup_key(self, word: str) -> str:
        return word[: self.word_length].rstrip(" ")

    def match_words(self, cave: Cave, text: str) -> list[Word]:
        """Return the entries that the parser does not distinguish from `text`, which is in upper case."""
        key = self.make_lookup_key(text)
        return [word for word in cave.vocabulary if word.text == text or self.make_lookup_key(word.text) == key]

    def list_reused_spellings(self, cave: Cave) -> Iterable[int]:
        """Return the line numbers of the words that the rules find although an earlier word has the same key."""
        return ()

    # Travel

    has_known_program = False  # otherwise it may move the player in ways that the file does not show
    requires_travel_rules = False  # the original stops in a room that has none
    repeats_motion_when_forced = False  # a forced room also matches the motion that led into it
    kills_when_forced_without_exit = False
    can_reverse_moves = False  # BACK returns to the previous room even if no exit leads there
    no_fallback_departure = ""  # how advent departs from the original if a condition fails and no rule follows
    no_rules_departure = ""  # the same, for a room with no travel rules
    forced_loop_departure = ""  # the same, for forced moves that never end
    routine_descriptions: Mapping[int, str] = frozendict()  # by destination number
    fall_through_routines: Container[int] = ()  # these end by trying the next rule, as if their condition had failed

    def find_intercepted_motions(self, cave: Cave) -> frozenset[int]:
        """Return the motions that the program handles before it consults the travel table."""
        return frozenset()

    def resolve_routine(self, cave: Cave, routine: int, room: int) -> RoutineExit | None:
        """Return where `routine` leads from `room`, or None if that is unknown."""
        return None

    def describe_departure(self, cave: Cave, rule: TravelRule) -> str:
        """Return how advent departs from the original program when `rule` applies, or "" if it does not."""
        return ""

    def describe_arrival(self, cave: Cave, room: int) -> str:
        """Return what the program may do to a player who arrives in `room`, or "" if it only describes the room."""
        return ""

    def find_light_source(self, cave: Cave) -> int | None:
        """Return the item without which a dark room cannot be lit, if the cave has one."""
        return None

    def is_row_order_significant(self, cave: Cave, room: int) -> bool:
        """Return whether the order of the travel rules of `room` affects more than the outcomes of its motions."""
        return False

    def list_entry_rooms(self, cave: Cave) -> list[int]:
        """Return the rooms that the rules put the player in, other than by an exit."""
        return [cave.landmarks.start]

    def list_transfers(self, cave: Cave) -> list[tuple[int, int]]:
        """Return the source and destination of each move that a built-in puzzle makes, other than by an exit."""
        return []

    def list_implicit_items(self, cave: Cave) -> list[int]:
        """Return the items that can be present without having a location, such as liquids."""
        return []

    def find_surface_candidates(self, cave: Cave) -> set[int]:
        """Return the rooms that are on the surface if they connect to the start through one another."""
        return {number for number, room in cave.rooms.items() if room.is_lit}

    def list_repository_rooms(self, cave: Cave) -> Iterable[int]:
        return ()

    # Actions: rules that the data file itself holds

    # The file has no travel table: travel rules derive from the actions, and a motion may be a whole command.
    derives_travel_rules = False

    def list_action_lines(self, cave: Cave) -> list[int]:
        return []

    def describe_global_moves(self, cave: Cave) -> list[str]:
        """Describe the moves that belong to no one room."""
        return []

    def is_global_move(self, cave: Cave, words: list[str], destination: int) -> bool:
        """Return whether the upper-case `words` lead to `destination` by an action that is no travel rule."""
        return False

    def summarize_tables(self, cave: Cave) -> Mapping[str, object]:
        """Return by name the entries that `advent diff` compares, beyond the fields of Cave."""
        return {}

    def summarize_rules(self, cave: Cave) -> list[RuleSummary]:
        """Return the actions of the data file, or the rules of the TOML file, in their order."""
        return []

    def get_refusal_key(self, motion: int) -> object:
        """Return a value that is equal for motions which get the same reply where no exit has them."""
        return None

    # Checks

    table_limits: Mapping[str, int] = frozendict()  # of the original; analysis/checks/limits.py measures each key

    def list_used_landmarks(self, cave: Cave) -> Collection[str] | None:
        """Return the names of the landmarks that affect play in `cave`, or None if that is unknown."""
        return None

    def find_defects(self, cave: Cave) -> Iterable[Diagnostic]:
        """Run the checks that apply only to this edition."""
        return ()
