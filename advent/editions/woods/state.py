"""The core's part of a game's state, and the operations that every rule performs on it.

A puzzle adds its own fields in a subclass. A variant changes a behaviour by overriding its method.
"""

from typing import ClassVar

from advent import a5
from advent.editions.common.item_state import WEST_COUNT_BEFORE_TIP, ItemState
from advent.editions.woods import messages as msg
from advent.editions.woods.hooks import Hook, HookTable
from advent.editions.woods.messages import MessageId
from advent.editions.woods.roles import Roles
from advent.editions.woods.tables import CompiledRoom, ParsedWord, WoodsTables
from advent.editions.woods.texts import fill_template
from advent.engine.fields import declare_attribute, declare_variable
from advent.model.landmarks import Landmarks
from advent.model.travel import CARRIED, NOWHERE

BEFORE_FIRST_ROOM = -1
UNSEEN = -1  # the state of a treasure that has not been found
REJECTION_VARIETY_PERCENT = 20


class WoodsState(ItemState):
    # The FORTRAN compiler evaluated both operands of AND and OR, so a draw happens even where it decides nothing.
    evaluates_eagerly: ClassVar[bool] = True
    truncates_numbers: ClassVar[bool] = False  # to the width of their % code
    points_for_finding: ClassVar[int] = 0  # a treasure

    tables: WoodsTables[WoodsState] = declare_attribute()
    hooks: HookTable = declare_attribute()  # the active handlers
    roles: Roles = declare_attribute()
    landmarks: Landmarks = declare_attribute()
    max_score: int = declare_attribute(0)
    current_room: CompiledRoom = declare_attribute()
    word: ParsedWord = declare_attribute(ParsedWord(""))  # the one being dispatched
    next_word: ParsedWord | None = declare_attribute()

    previous_room: int = declare_variable("player.previous_room", BEFORE_FIRST_ROOM, refers_to="room")
    # After a death, this is where the player's items fall.
    second_previous_room: int = declare_variable("player.second_previous_room", BEFORE_FIRST_ROOM, refers_to="room")
    carried_count: int = declare_variable("player.load", 0)
    was_dark: bool = declare_variable("player.was_dark", False)  # at the last prompt
    death_count: int = declare_variable("player.deaths", 0, in_state_key=True)
    has_quit: bool = declare_variable("player.quit", False)
    long_description_interval: int = declare_variable("description_interval", 5, valid_values=range(1, 1 << 31))

    previous_item: int = declare_variable("parser.previous_item", 0, refers_to="item")
    question: str = declare_variable("question.name", "", in_state_key=True)
    question_message: int = declare_variable("question.message", 0)

    unseen_treasure_count: int = declare_variable("treasures.unseen", 0)
    # A rule destroyed them while they were unseen, so `unseen_treasure_count` leaves them out.
    forfeited_treasures: list[int] = declare_variable("treasures.forfeited", [], refers_to="item", in_state_key=True)
    is_closing: bool = declare_variable("phase.closing", False, in_state_key=True)
    is_closed: bool = declare_variable("phase.closed", False, in_state_key=True)
    # The key of each TOML rule that scores or runs once, and whether it has run.
    rule_records: tuple[tuple[str, bool], ...] = declare_variable(
        "rules.records", (), refers_to="rule", in_state_key=True
    )
    # The last turn in which the rules that repeat were tried. A question can cause several prompts in one turn.
    last_repetition_turn: int = declare_variable("rules.repetition_turn", 0)

    # Output. A method that returns SILENCE can be returned as a rule's reply.

    def emit_message(self, message: MessageId) -> None:
        if text := self.tables.messages.get(message):
            self.output_paragraphs.append(text)

    def emit_template(self, message: MessageId, *values: int | str) -> MessageId:
        truncates = self.truncates_numbers and message not in self.tables.cave.replies
        return self.emit_text(fill_template(self.tables.templates.get(message, ""), *values, truncates=truncates))

    def emit_item_text(self, item: int, index: int) -> MessageId:
        texts = self.tables.item_texts[item]
        return self.emit_text(texts[index] if 0 <= index < len(texts) else "")

    def emit_text(self, text: str) -> MessageId:
        if text:
            self.output_paragraphs.append(text)
        return msg.SILENCE

    def ask_question(self, question: str, message: int) -> MessageId:
        """Send the next line to the answer handler that is registered for `question`."""
        self.question, self.question_message = question, message
        self.emit_message(message)
        return msg.SILENCE

    def run_hook[**P](self, hook: Hook[P, None], *arguments: P.args, **keywords: P.kwargs) -> None:
        for handler in self.hooks[hook]:
            handler(self, *arguments, **keywords)

    def refresh_hooks(self) -> None:
        self.hooks = self.tables.hook_tables[tuple([is_active(self) for is_active in self.tables.hook_predicates])]

    def draw_chance_if(self, condition: bool, percent: int) -> bool:
        """Evaluate `condition AND chance` as the original's compiler did."""
        return (condition or self.evaluates_eagerly) and self.rng.draw_percent_chance(percent) and condition

    # The player and the items

    def move_player(self, room: int) -> None:
        self.room, self.current_room = room, self.tables.rooms[room]

    def move_item(self, item: int, destination: int) -> None:
        if item < self.tables.item_count:
            source = self.item_locations[item]
            self.item_locations[item] = destination
            if source == CARRIED:
                self.carried_count -= 1
            if destination == CARRIED:
                self.carried_count += 1
            self.update_room_items(item, source, destination)

    def move_second_end(self, item: int, destination: int) -> None:
        if item < self.tables.item_count:
            source, self.second_locations[item] = self.second_locations[item], destination
            self.update_room_items(item, source, destination)

    def move_both_ends(self, item: int, first_destination: int, second_destination: int) -> None:
        self.move_item(item, first_destination)
        self.move_second_end(item, second_destination)

    def move_to_list_front(self, item: int) -> None:
        self.move_both_ends(item, self.item_locations[item], self.second_locations[item])

    def drop_item(self, item: int) -> None:
        self.move_item(item, self.room)

    def destroy_item(self, item: int) -> None:
        self.move_item(item, NOWHERE)

    def set_item_state(self, item: int, item_state: int) -> None:
        """A variant may observe this, so the rules for the lamp, the grate and the repository must call it."""
        self.item_states[item] = item_state

    def discover_treasure(self, treasure: int, item_state: int = 0) -> None:
        self.item_states[treasure] = item_state
        if treasure in self.forfeited_treasures:
            self.forfeited_treasures.remove(treasure)
        else:
            self.unseen_treasure_count -= 1
        if not self.unseen_treasure_count:
            self.refresh_hooks()

    def has_item(self, item: int) -> bool:
        """Return whether `item` is in the cave, and not the placeholder of a role."""
        return item < self.tables.item_count

    def list_inventory_names(self) -> list[str]:
        names = self.tables.item_names
        return [name for item in self.list_held_items() if (name := names[item])]

    # Behaviours that puzzles and variants override

    is_reachable = ItemState.is_present

    def list_belonging_names(self) -> list[str]:
        """Return the names of all that the player has, for a front end."""
        return self.list_inventory_names()

    def is_dark(self) -> bool:
        return not self.current_room.source.is_lit

    def list_held_items(self) -> list[int]:
        """Return the items that INVENTORY lists."""
        return self.list_carried_items()

    def count_carried_items(self) -> int:
        """Return what `carried_count` tracks."""
        return len(self.list_carried_items())

    def matches_word(self, word: ParsedWord, spelling: str) -> bool:
        """Return whether `word` is the one that the program knows as `spelling`."""
        return word.key == spelling[: a5.WORD_LENGTH]

    def matches_synonym(self, word: ParsedWord, spelling: str) -> bool:
        """The `matches_word` of a program that compares meanings."""
        entry = self.tables.words.get(a5.make_lookup_key(spelling))
        return entry is not None and (word.kind, word.number) == (entry.kind, entry.number)

    def count_west(self) -> None:
        self.west_count += 1
        if self.west_count == WEST_COUNT_BEFORE_TIP:
            self.emit_message(msg.TYPE_W)

    def prompt_for_verb(self, item: int) -> MessageId:
        self.has_partial_command = True
        return self.emit_template(msg.DO_WHAT_WITH, self.word.echo)

    def map_unearned_points(self) -> dict[int, int]:
        return {}

    def resolve_unknown_word(self, word: ParsedWord) -> ParsedWord:
        """Return `word` with any meaning that it has in this game alone."""
        return word

    def reject_unknown_word(self, word: ParsedWord) -> MessageId:
        """The reply also overwrites a pending verb's default reply."""
        says_what = self.rng.draw_percent_chance(REJECTION_VARIETY_PERCENT)
        is_baffled = self.rng.draw_percent_chance(REJECTION_VARIETY_PERCENT)
        self.default_reply = msg.DONT_UNDERSTAND if is_baffled else msg.WHAT if says_what else msg.UNKNOWN_WORD
        return self.default_reply

    def reject_long_command(self) -> None:
        """Reply to a line of more than two words, which not every tokenizer can return."""


def decode_item_state(item_state: int) -> int:
    """In the repository an item's state is stored as -1 - state, which hides it until it has been taken."""
    return item_state if item_state >= 0 else -1 - item_state
