"""A complete engine that shares nothing with the editions: it has no items, questions or numbered sections.

A file starts with the line TOY. Each other line is one of:

    room NUMBER TEXT           the player starts in the first
    exit ROOM WORD ROOM
    bell ROOM TEXT             RING scores a point there, once; each attempt has an even chance

The game ends when every bell has rung.
"""

from typing import override

from advent.editions.spec import EditionSpec
from advent.engine.fields import declare_table
from advent.engine.rng import Rng
from advent.engine.rules import Rules, WordLists
from advent.engine.state import GameState, build_state_class
from advent.errors import AdventError
from advent.model.cave import Cave, Room, Text
from advent.model.landmarks import Landmarks
from advent.model.travel import ALWAYS, ANY_MOTION, DestinationKind, TravelRule, group_by_room, link_travel_rules
from advent.model.vocabulary import Vocabulary, Word, WordKind

HEADER = "TOY\n"
RING = "ring"
RING_PERCENT = 50


class ToyRng(Rng):
    MODULUS = 65537
    MULTIPLIER = 75

    @classmethod
    def get_valid_states(cls):
        return range(1, cls.MODULUS)

    def draw_integer(self, limit):
        self.state = self.state * self.MULTIPLIER % self.MODULUS
        return self.state % limit


class ToyState(GameState):
    has_rung: list[bool] = declare_table("has_rung", "room", in_state_key=True)


STATE_CLASS = build_state_class(ToyState)


class ToyRules(Rules[ToyState]):
    def __init__(self, cave, instrumentation):
        self.cave = cave
        self.rng_type = instrumentation.wrap_rng(ToyRng)
        self.room_count = max(cave.rooms) + 1
        self.max_score = len(cave.messages)
        self.initial_state = STATE_CLASS()
        self.initial_state.rng = ToyRng(1)
        self.initial_state.room = cave.landmarks.start
        self.initial_state.has_rung = [False] * self.room_count
        self._motions = {word.text.lower(): word.number for word in cave.vocabulary}
        self._bells = {room: instrumentation.wrap_text(text.text, text) for room, text in cave.messages.items()}
        self._exits = {
            room: link_travel_rules(rules, lambda rule: instrumentation.wrap_condition(rule, ALWAYS.is_satisfied))
            for room, rules in group_by_room(cave.travel_rules).items()
        }

    @override
    def run_opening(self, state):
        return self._enter_room(state, state.room)

    @override
    def process_command(self, state, line):
        state.turn_count += 1
        word = line.strip().lower()
        if word == RING:
            return self._ring_bell(state)
        step = self._exits.get(state.room, {}).get(self._motions.get(word))
        if step and step.is_satisfied(state):
            return self._enter_room(state, step.rule.destination)
        return "Nothing happens."

    def _enter_room(self, state, room):
        state.room = room
        state.described_rooms |= 1 << room
        return self.describe_room(state)

    def _ring_bell(self, state):
        if state.room not in self._bells or not state.rng.draw_percent_chance(RING_PERCENT):
            return "Silence."
        state.has_rung[state.room] = True
        state.is_over = self.compute_score(state) == self.max_score
        return self._bells[state.room]

    @override
    def compute_score(self, state):
        return state.has_rung.count(True)

    @override
    def describe_room(self, state):
        return self.cave.rooms[state.room].long.text

    @override
    def list_words(self):
        return WordLists(motions=list(self._motions), verbs=[RING], nouns=[])

    @override
    def has_word(self, word):
        return word.lower() in (RING, *self._motions)


class ToySpec(EditionSpec):
    name = "toy"
    has_known_program = True

    @override
    def matches_structure(self, file):
        return file.text.startswith(HEADER)

    @override
    def parse_cave(self, file, is_requested):
        rooms = {}
        bells = {}
        words = {}
        exits = []
        for line_number, line in enumerate(file.text.splitlines()[1:], start=2):
            match line.split():
                case ["room", number, *text]:
                    rooms[int(number)] = Room(int(number), Text(" ".join(text), line_number), is_lit=True)
                case ["bell", room, *text]:
                    bells[int(room)] = Text(" ".join(text), line_number)
                case ["exit", room, spelling, destination]:
                    new_word = Word(spelling.upper(), WordKind.MOTION, ANY_MOTION + 1 + len(words), line_number)
                    motions = (words.setdefault(spelling, new_word).number,)
                    kind = DestinationKind.ROOM
                    exits.append(TravelRule(int(room), motions, ALWAYS, kind, int(destination), line_number, line))
                case _:
                    raise AdventError.from_location(file.path, line_number, "expected room, exit or bell")
        return Cave(
            file.path,
            file.text,
            self.name,
            frozendict(rooms),
            tuple(exits),
            Vocabulary(words.values()),
            messages=frozendict(bells),
            landmarks=Landmarks(start=next(iter(rooms))),
        )

    @override
    def create_rules(self, cave, instrumentation):
        return ToyRules(cave, instrumentation)
