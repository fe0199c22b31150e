"""Divides a route into hints, and words each one's clue from the game's own texts."""

from collections.abc import Sequence

import attrs

from advent.analysis.phrases import collapse_whitespace, name_description
from advent.engine.cave_model import Commands
from advent.engine.search_model import SearchModel
from advent.engine.state import CaveState, GameState
from advent.engine.treasure_hunt_model import TreasureHuntModel
from advent.hints.spelling import Speller
from advent.hints.verification import RouteTurn

LONG_WAIT_COUNT = 10  # idle turns; fewer only avoid a dwarf or an unlucky draw


@attrs.frozen
class Hint:
    clue: str  # what to think about, or why there is no hint
    commands: Commands = ()


class ClueWriter:
    def __init__(self, model: SearchModel) -> None:
        self._rules = model.rules
        self._treasure_hunt: TreasureHuntModel | None = model if isinstance(model, TreasureHuntModel) else None
        self._speller = Speller(model.rules)

    def write_hint(self, turns: Sequence[RouteTurn]) -> Hint:
        """Return the hint for `turns` up to the first that achieves something, and the rest of that room's actions."""
        achievements = (index for index, turn in enumerate(turns) if self._is_achievement(turn))
        clue_length = 1 + next(achievements, len(turns) - 1)
        achievement = turns[clue_length - 1]
        command_count = clue_length
        if achievement.after.room == achievement.before.room:
            while command_count < len(turns) and turns[command_count].after.room == achievement.after.room:
                command_count += 1
        commands = tuple(self._speller.spell_command(turn) for turn in turns[:command_count])
        return Hint(self._write_clue(turns[:clue_length]), commands)

    def _is_achievement(self, turn: RouteTurn) -> bool:
        if self._has_scored(turn):
            return True
        if self._is_move(turn):
            return False
        # In a treasure hunt, an item also appears when a dwarf throws his axe.
        has_created_item = not self._treasure_hunt and bool(turn.list_created_items())
        return has_created_item or bool(self._list_changed_items(turn))

    def _has_scored(self, turn: RouteTurn) -> bool:
        return self._rules.compute_score(turn.after) > self._rules.compute_score(turn.before)

    def _is_move(self, turn: RouteTurn) -> bool:
        return turn.after.room != turn.before.room and not self._rules.has_pending_question(turn.before)

    def _list_room_items(self, state: GameState) -> Sequence[int]:
        if self._treasure_hunt and isinstance(state, CaveState):
            return self._treasure_hunt.list_room_items(state)
        return [item for item, location in enumerate(state.item_locations) if location == state.room]

    def _is_incidental(self, turn: RouteTurn) -> bool:
        """Return whether `turn` of a treasure hunt is idle, or a drop that removes nothing from the room."""
        if not self._treasure_hunt:
            return False
        verb, _, _ = turn.command.partition(" ")
        if verb == self._treasure_hunt.drop_verb:
            return set(turn.list_destroyed_items()).isdisjoint(self._list_room_items(turn.before))
        return verb in (self._treasure_hunt.idle_command, self._treasure_hunt.idle_move)

    def _list_changed_items(self, turn: RouteTurn) -> list[int]:
        """Return the named items within reach that `turn` has changed, other than by a drop. Obstacles come first."""
        if self._is_incidental(turn):
            return []
        before = turn.before
        changed_states = turn.list_changed_states()
        items = []
        for item in *self._list_room_items(before), *before.list_carried_items():
            has_moved = turn.after.item_locations[item] not in (before.item_locations[item], before.room)
            if self._name_item(item) and (has_moved or item in changed_states):
                items.append(item)
        return items

    def _write_clue(self, turns: Sequence[RouteTurn]) -> str:
        """Return the clue for the last of `turns`, which the others lead to."""
        start = turns[0].before
        last = turns[-1]
        is_at_start = start.room == last.before.room == last.after.room
        if is_at_start and last.before.is_room_unseen and not last.after.is_room_unseen:
            return "It is dark. Think about where light could come from."
        commands = [turn.command for turn in turns]
        if self._treasure_hunt and commands.count(self._treasure_hunt.idle_command) >= LONG_WAIT_COUNT:
            return "Something will happen if you let time pass."
        if self._is_move(last):
            return f"There is more to find beyond {self._name_last_known_room(turns)}."
        if self._has_scored(last):
            for item in last.before.list_carried_items():
                if last.after.item_locations[item] == last.after.room:
                    return f"Think about where {self._name_item(item)} belongs."
        return self._write_item_clue(turns)

    def _write_item_clue(self, turns: Sequence[RouteTurn]) -> str:
        start = turns[0].before
        last = turns[-1]
        is_room_known = last.before.room == start.room or last.before.room in start.list_described_rooms()
        preposition = "at" if is_room_known else "somewhere beyond"
        location = f"{preposition} {self._name_last_known_room(turns)}"
        items = self._list_changed_items(last)
        if not items:
            return f"There is something to do {location}."
        item = items[0]
        if start.is_carrying(item):
            return f"Think about what you could do with {self._name_item(item)} {location}."
        if last.after.is_carrying(item) and not last.before.is_carrying(item):
            return f"You will want {self._name_item(item)}, {location}."
        return f"Think about {self._name_item(item)}, {location}."

    def _name_item(self, number: int) -> str:
        """Return the item's name in quotes and without a treasure's asterisks, or "" if it has none."""
        item = self._rules.cave.items.get(number)
        if item is None or item.name is None:
            return ""
        name = collapse_whitespace(item.name.text.replace("*", " ")).strip('."')
        return f'"{name}"' if name else ""

    def _name_last_known_room(self, turns: Sequence[RouteTurn]) -> str:
        """Return the name of the last room of `turns` whose description the player had read before them."""
        described_rooms = turns[0].before.list_described_rooms()
        for turn in reversed(turns):
            room = self._rules.cave.rooms.get(turn.before.room)
            if room and room.long and room.number in described_rooms:
                return f'"{name_description((room.short or room.long).text)}"'
        return "this room"
