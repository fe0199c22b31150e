"""What the planner may ask of a treasure hunt.

It plans in a relaxed game, which has no adversaries, no questions that interrupt, and light that never runs out.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from enum import IntEnum, auto

from advent.engine.branching import BranchingRng
from advent.engine.cave_model import CaveModel, Commands
from advent.engine.state import CaveState

INTACT = 0  # the state in which a treasure scores; it is negative until the treasure has been seen
LIT = 1  # a state of the light source


class Phase(IntEnum):
    MAIN = auto()
    CLOSING = auto()
    FINAL = auto()  # the cave has closed, or the game is over


class TreasureHuntModel[S: CaveState = CaveState](CaveModel[S]):
    treasures: Sequence[int]
    deposit_room: int
    event_rooms: Sequence[int]  # where something happens on arrival
    idle_command: str  # takes a turn in which nothing moves
    idle_move: str  # takes a turn in which adversaries move
    light_on_command: str
    light_off_command: str
    # What an adversary does by chance, and a plan may depend on. Each is applied in the player's room.
    chance_events: Sequence[Callable[[S], None]]

    # The relaxed game

    @abstractmethod
    def relax_state(self, state: S, rng: BranchingRng) -> S:
        """Return a copy of `state` in the relaxed game."""

    @abstractmethod
    def teleport_player(self, state: S, room: int) -> None:
        """Put the player in `room`, and let him see what is there."""

    @abstractmethod
    def place_item(self, state: S, item: int, location: int, item_state: int) -> None:
        """Make `item` portable and put it at `location`, whatever the load limit."""

    @abstractmethod
    def get_load(self, state: S) -> int:
        """Return the number of items that count towards the load limit."""

    @abstractmethod
    def get_light_left(self, state: S) -> int:
        """Return the turns for which the light source can still be on."""

    @abstractmethod
    def get_phase(self, state: S) -> Phase: ...

    @abstractmethod
    def get_countdown(self, state: S) -> int | None:
        """Return the turns until the final phase, once they are being counted."""

    @abstractmethod
    def get_flags(self, state: S) -> frozenset[str]:
        """Return the names of the lasting changes that no item shows, such as a word that has been learned."""

    # What to try

    @abstractmethod
    def list_moves(self, room: int) -> Sequence[str]:
        """Return one command for each distinct exit of `room`."""

    @abstractmethod
    def list_variable_moves(self, room: int) -> Sequence[str]:
        """Return those of the moves whose result may depend on the state."""

    @abstractmethod
    def list_item_actions(self, state: S, items: Iterable[int]) -> Iterable[str]:
        """Return the commands on `items` that could change the world."""

    @abstractmethod
    def list_intransitive_actions(self) -> Sequence[str]:
        """Return the verbs that could change the world when typed alone."""

    @abstractmethod
    def list_special_actions(self, state: S) -> Iterable[Commands]:
        """Return the commands of the cave's own rules, and the solutions that its puzzles declare."""

    @abstractmethod
    def list_setups(self, state: S) -> Iterable[tuple[str, str]]:
        """Return each command that changes the player's condition, such as darkness, with the one that undoes it."""

    @abstractmethod
    def find_affected_rooms(self, items: Collection[int]) -> Collection[int]:
        """Return the rooms in which a variable move or a special action may depend on one of `items`."""

    def resolve_command(self, state: S, command: str) -> str:
        """Return what to type in `state` for a plan's `command`, which may stand for a word that differs by game."""
        return command

    # Comparing the real game with the relaxed one

    @abstractmethod
    def get_signature(self, state: S) -> Hashable:
        """Return what a real game and its relaxed copy agree on while both follow the same plan."""

    @abstractmethod
    def locate_adversaries(self, state: S) -> Hashable: ...

    @abstractmethod
    def classify_adversaries(self, state: S) -> Hashable:
        """Return a coarse summary of where the adversaries are, so that a search can keep some of each kind."""
