"""Plays a search's commands on a copy of the real game, and keeps the part that is safe and makes progress."""

from collections.abc import Iterator, Sequence

import attrs

from advent.engine.cave_model import Commands
from advent.engine.search_model import DEAD_END_DISTANCE, SearchModel
from advent.engine.state import CaveState, GameState
from advent.engine.treasure_hunt_model import INTACT, TreasureHuntModel
from advent.model.travel import NOWHERE


@attrs.frozen(eq=False)
class RouteTurn:
    before: GameState
    command: str
    after: GameState
    reply: str

    def list_changed_states(self) -> list[int]:
        """Return the items whose state has changed. Only the items of a `CaveState` have one."""
        if not isinstance(self.before, CaveState) or not isinstance(self.after, CaveState):
            return []
        pairs = enumerate(zip(self.before.item_states, self.after.item_states, strict=True))
        return [item for item, (old_state, new_state) in pairs if old_state != new_state]

    def list_created_items(self) -> list[int]:
        pairs = enumerate(zip(self.before.item_locations, self.after.item_locations, strict=True))
        return [item for item, (source, destination) in pairs if source == NOWHERE and destination != NOWHERE]

    def list_destroyed_items(self) -> list[int]:
        pairs = enumerate(zip(self.before.item_locations, self.after.item_locations, strict=True))
        return [item for item, (source, destination) in pairs if source != NOWHERE and destination == NOWHERE]


@attrs.frozen(eq=False)
class Route:
    turns: Sequence[RouteTurn]
    is_win: bool = False
    points: int = 0  # gained
    shows_new_room: bool = False

    def get_rank(self) -> tuple[bool, int, bool, int]:
        """Return a key that is higher for a better route. A new room counts only where no points do."""
        return self.is_win, self.points, self.shows_new_room and not self.points, -len(self.turns)


class Verifier:
    def __init__(self, model: SearchModel) -> None:
        self.model = model
        self.rules = model.rules
        self._treasures = {number for number, item in self.rules.cave.items.items() if item.is_treasure}

    def play_commands(self, state: GameState, commands: Commands) -> Iterator[RouteTurn]:
        for command in commands:
            after = state.copy()
            reply = self.rules.process_command(after, command)
            yield RouteTurn(state, command, after, reply)
            state = after

    def verify_route(self, start: GameState, commands: Commands) -> Route | None:
        """Return the best prefix of `commands`, if one wins, raises the score or shows a new room. So no hint loops."""
        start_score = self.rules.compute_score(start)
        max_distance = self._estimate_distance(start) + DEAD_END_DISTANCE
        best_route = Route(())
        turns: tuple[RouteTurn, ...] = ()
        lost_treasures: set[int] = set()
        for turn in self.play_commands(start, commands):
            if self.model.is_fatal(turn.after, turn.reply) and not self._ends_with_gain(turn):
                break
            if self._is_destructive(turn):
                break
            turns = *turns, turn
            created_treasures = self._treasures.intersection(turn.list_created_items())
            lost_treasures -= created_treasures
            if not created_treasures:  # otherwise a treasure that vanishes has been transformed
                lost_treasures |= self._treasures.intersection(turn.list_destroyed_items())

            route = Route(
                turns,
                is_win=self.model.is_won(turn.after, turn.reply),
                points=self.rules.compute_score(turn.after) - start_score,
                shows_new_room=turn.after.described_rooms != start.described_rooms,
            )
            if route.get_rank() > best_route.get_rank():
                is_last = route.is_win or turn.after.is_over
                if is_last or (not lost_treasures and self._estimate_distance(turn.after) < max_distance):
                    best_route = route
        return best_route if best_route.turns else None

    def find_light_command(self, state: GameState) -> RouteTurn | None:
        """Return a turn that shows the player a dark room without moving him."""
        for command in self.model.list_commands(state):
            (turn,) = self.play_commands(state, (command,))
            shows_room = turn.after.room == state.room and not turn.after.is_room_unseen
            if shows_room and not self.model.is_fatal(turn.after, turn.reply):
                return turn
        return None

    def _estimate_distance(self, state: GameState) -> int:
        return self.model.estimate_distance(state).distance

    def _ends_with_gain(self, turn: RouteTurn) -> bool:
        """Return whether `turn` plays the ending of a treasure hunt whose full score is already lost."""
        model = self.model
        if not isinstance(model, TreasureHuntModel) or model.has_died(turn.after):
            return False
        return self.rules.compute_score(turn.after) > self.rules.compute_score(turn.before)

    def _is_destructive(self, turn: RouteTurn) -> bool:
        """Return whether dropping an item has destroyed it, or has damaged a treasure."""
        model = self.model
        if not isinstance(model, TreasureHuntModel) or not isinstance(turn.after, CaveState):
            return False
        damaged_items = [item for item in turn.list_changed_states() if turn.after.item_states[item] > INTACT]
        items = {*turn.list_destroyed_items(), *self._treasures.intersection(damaged_items)}
        return any(turn.command == f"{model.drop_verb} {model.nouns.get(item)}" for item in items)
