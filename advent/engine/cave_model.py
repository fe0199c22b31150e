"""What a search may ask of a game whose moves come from a travel table, and whose items have numbered states."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import override

from advent.engine.search_model import Arrival, SearchModel
from advent.engine.state import CaveState

type Commands = tuple[str, ...]


class CaveModel[S: CaveState = CaveState](SearchModel[S], ABC):
    nouns: Mapping[int, str]  # by item
    verbs: Sequence[str]  # a word for each verb, apart from those that quit, save or read the clock
    take_verb: str
    drop_verb: str
    null_move = ""  # describes the room again, by its short description if that is due
    light_source: int | None = None
    weapon: int | None = None  # the item that kills a creature which follows the player
    attack_command = ""  # throws the weapon

    @override
    def list_verb_commands(self, state: S) -> Iterable[str]:
        items = [*state.list_carried_items(), *self.list_room_items(state)]
        return [*self.verbs, *(*self.list_item_commands(item) for item in items)]

    @override
    def should_repeat(self, command: str, has_drawn: bool) -> bool:
        """Return whether `command` is the idle one. Creatures draw in most turns, so a draw says nothing of it."""
        return command == self.idle_command

    def list_item_commands(self, item: int) -> list[str]:
        """Return each of `verbs` with the noun of `item`, or nothing if it has none."""
        if item not in self.nouns:
            return []
        return [f"{verb} {self.nouns[item]}" for verb in self.verbs]

    def list_room_items(self, state: S) -> Sequence[int]:
        """Return the items that lie in the player's room, or are features of it."""
        return state.room_items[state.room]

    @abstractmethod
    def has_light(self, state: S) -> bool:
        """Return whether the light source is on, and is carried or in the player's room."""

    @abstractmethod
    def is_followed(self, state: S) -> bool:
        """Return whether a creature follows the player. It may block a move."""

    @override
    def is_fatal(self, state: S, reply: str) -> bool:
        return self.has_died(state) or super().is_fatal(state, reply)

    def has_died(self, state: S) -> bool:
        """Return whether the player has just died."""
        return False

    def has_interruption(self, state: S) -> bool:
        """Return whether the game asks a question that no command has caused, and that "no" dismisses."""
        return False

    def list_survival_commands(self, state: S) -> Commands:
        """Return what the player should do now for a need such as thirst. The commands change no item."""
        return ()

    def list_survival_rooms(self, state: S) -> Container[int]:
        """Return the rooms in which `list_survival_commands` meets a need, once that is urgent."""
        return ()

    @override
    def list_arrivals(self) -> Iterator[Arrival]:
        for room in self.rules.cave.rooms.values():
            if room.long and not room.is_forced:
                yield Arrival(room.number, room.long.text)
                if room.short:
                    yield Arrival(room.number, room.short.text, is_brief=True)
