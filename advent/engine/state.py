"""The state that every game has, and the construction of an edition's state class."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, ClassVar, Literal, Self

from advent.engine.fields import Field, declare_attribute, declare_table, declare_variable
from advent.engine.rng import Rng
from advent.model.travel import CARRIED

VALID_ITEM_STATES = range(-10, 10)

type Request = Literal["", "save", "restore"]


class GameState:
    """Fields hold plain data, so a state is cheap to copy. Instantiate the result of `build_state_class`."""

    fields: ClassVar[Mapping[str, Field]]  # by attribute name
    min_item_location: ClassVar[int] = CARRIED  # WORN, in an edition that has wearing

    rng: Rng = declare_attribute(is_mutable=True)
    room: int = declare_attribute(0, in_state_key=True)
    turn_count: int = declare_attribute(0)
    is_over: bool = declare_attribute(False, in_state_key=True)
    request: Request = declare_attribute("")  # what the last command asked the front end to do
    described_rooms: int = declare_attribute(0)  # bit n is set once the description of room n has been printed
    is_room_unseen: bool = declare_variable("player.is_room_unseen", False)  # darkness hid the last description
    item_locations: list[int] = declare_table("location", "item", refers_to="room", in_state_key=True)

    def __init__(self) -> None:
        for name, field in self.fields.items():
            setattr(self, name, field.default.copy() if isinstance(field.default, list | dict) else field.default)

    def copy(self) -> Self:
        raise NotImplementedError  # generated

    def get_key(self, item_count: int) -> tuple[Hashable, ...]:
        """Return the values of the fields that are declared `in_state_key`, without the placeholder items."""
        raise NotImplementedError  # generated

    def list_described_rooms(self) -> list[int]:
        return [room for room, bit in enumerate(reversed(f"{self.described_rooms:b}")) if bit == "1"]

    def is_carrying(self, item: int) -> bool:
        return self.item_locations[item] == CARRIED

    def list_carried_items(self) -> list[int]:
        # Few items are carried, so searching in C is several times faster than a comprehension.
        item, locations = -1, self.item_locations
        return [item := locations.index(CARRIED, item + 1) for _ in range(locations.count(CARRIED))]


class CaveState(GameState):
    """The state of a game that has a travel table. These are the fields that its conditions read."""

    # MOVABLE, FIXED, or the second room of an item that spans two
    second_locations: list[int] = declare_table("second_location", "item", refers_to="room", in_state_key=True)
    item_states: list[int] = declare_table("state", "item", valid_values=VALID_ITEM_STATES, in_state_key=True)
    room_items: list[tuple[int, ...]] = declare_table("items", "room", refers_to="item")


def build_state_class[StateT: GameState](*bases: type[StateT]) -> type[StateT]:
    """Return a class with a slot for each field of `bases`. Where their methods conflict, the earlier base wins."""
    leaves = [base for base in dict.fromkeys(bases) if not any(base in other.__mro__[1:] for other in bases)]
    fields = {
        name: field
        for base in leaves
        for ancestor in reversed(base.__mro__)
        for name, field in vars(ancestor).items()
        if isinstance(field, Field)
    }
    # Straight-line code, as attrs generates for __init__, is six times faster than a loop over the fields.
    assignments = [f"new.{name} = self.{name}{'.copy()' * field.is_mutable}" for name, field in fields.items()]
    key_parts = [
        f"tuple(self.{name}{'[:item_count]' * (field.indexed_by == 'item')})" if field.is_mutable else f"self.{name}"
        for name, field in fields.items()
        if field.in_state_key
    ]
    namespace = {
        "__slots__": tuple(fields),
        "fields": frozendict(fields),
        "copy": _compile_method("copy", ["new = object.__new__(type(self))", *assignments, "return new"]),
        "get_key": _compile_method("get_key", [f"return {', '.join(key_parts)}"], "item_count"),
    }
    return type(leaves[0].__name__, tuple(leaves), namespace)


def _compile_method(name: str, statements: list[str], parameters: str = "") -> Callable[..., Any]:
    namespace: dict[str, Callable[..., Any]] = {}
    exec("\n    ".join([f"def {name}(self, {parameters}):", *statements]), namespace)
    return namespace[name]
