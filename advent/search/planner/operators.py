"""What discovery records: the moves between rooms, and the commands that change the world."""

from collections.abc import Iterable

import attrs

from advent.engine.branching import BranchPath
from advent.engine.cave_model import Commands
from advent.engine.state import CaveState
from advent.search.planner.effects import Effect
from advent.search.planner.simulator import Event


@attrs.frozen(eq=False)
class KnownMove:
    source: int
    commands: Commands
    path: BranchPath  # the draws with which it leads to `destination`
    destination: int
    cost: float  # in turns


@attrs.frozen(cache_hash=True)
class CarriedItems:
    """Items that one command has left the player carrying, such as a bird in its cage."""

    states: frozendict[int, int] = frozendict()  # by item

    @classmethod
    def from_state(cls, state: CaveState, items: Iterable[int]) -> CarriedItems:
        return cls(frozendict({item: state.item_states[item] for item in sorted(items)}))


@attrs.frozen
class Preconditions:
    """The items that the player has brought to a room."""

    carried: tuple[CarriedItems, ...] = ()
    dropped: tuple[int, ...] = ()

    def list_carried_items(self) -> set[int]:
        return {*group.states for group in self.carried}

    def list_items(self) -> set[int]:
        return self.list_carried_items().union(self.dropped)

    def omit_carried(self, omitted: CarriedItems) -> Preconditions:
        return Preconditions(tuple(group for group in self.carried if group != omitted), self.dropped)

    def omit_dropped(self, omitted: int) -> Preconditions:
        return Preconditions(self.carried, tuple(item for item in self.dropped if item != omitted))


@attrs.define(eq=False)  # never modified, but a frozen class is slower to instantiate
class Action:
    """Commands to type, after a chance event if they need one."""

    commands: Commands
    event: Event = None


@attrs.define(eq=False)
class Operator:
    """One effect, and the ways to achieve it."""

    effect: Effect
    event: Event
    preconditions: Preconditions
    product: CarriedItems  # what it leaves the player carrying
    cause: Operator | None  # what changed the world before it was found
    works_anywhere: bool = False
    commands_by_room: dict[int, Commands] = attrs.Factory(dict)
    # The same effect between a setup and its reversal, for a player whose condition prevents the plain commands.
    wrapped_commands_by_room: dict[int, Commands] = attrs.Factory(dict)


@attrs.frozen(eq=False)
class ProbeLocation:
    """A room in one version of the world."""

    world: CaveState
    room: int
    cause: Operator | None = None  # what has changed since the room was first probed
