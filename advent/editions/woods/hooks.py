"""The points of a turn at which puzzles run, in the order in which a turn reaches them.

A handler takes the state and then the hook's parameters. Handlers run in the order of the variant's
rule sets. A module may declare hooks of its own, as `closing` does.

A handler that is rarely needed is registered with an `is_active` predicate, so that other turns do not
pay for a call. Code that changes such a predicate's value calls `state.refresh_hooks()`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any


class Hook[**P, R]:
    """Identifies a hook. `P` and `R` are its handlers' further parameters and their result."""


type Handlers = Sequence[Callable[..., Any]]

# The turn has been counted.
BEFORE_COMMAND = Hook[[], None]()
# Time passes. The first result other than None skips the later handlers, and True also cancels the command.
ON_TICK = Hook[[], bool | None]()
# The player is about to enter the given room. True blocks the move.
BEFORE_MOVE = Hook[[int], bool]()
# The player has moved, or failed to. True skips the description, as after a death.
AFTER_MOVE = Hook[[], bool]()
BEFORE_DESCRIPTION = Hook[[], None]()
# A room that is not forced has been described. Its items are listed next.
AFTER_DESCRIPTION = Hook[[], None]()
# The given treasure is listed for the first time.
ON_DISCOVERY = Hook[[int], None]()
# The command is done. True means that the handler has asked a question; the hook runs again after the answer.
BEFORE_PROMPT = Hook[[], bool | None]()

# Once for a cave, on the state that every new game copies.
ON_SETUP = Hook[[], None]()
# Once for a game, before its opening question. It may draw, or ask another question instead.
ON_NEW_GAME = Hook[[], None]()
# The game has ended, with the given score and maximum.
BEFORE_FINAL_SCORE = Hook[[int, int], None]()
# A save has been read, and the cave has been edited since. The parameter is a new game's state.
ON_REPAIR = Hook[[Any], None]()
# A save has been read. Handlers validate their own fields.
ON_RESTORE = Hook[[], None]()
# The result joins the state key.
ON_STATE_KEY = Hook[[], object]()
# A probe has been built from the given state (see `SearchModel.create_probe`). Handlers reproduce their part of the
# state key, and disable whatever acts by time or by chance alone.
ON_PROBE = Hook[[Any], None]()

# Only the searches run the next two. A handler takes a function that spells a verb, alone or with an item, and
# returns commands, or none if they do not apply. docs/solving.md lists every handler.
type SpellCommand = Callable[..., str]
# Commands that solve a puzzle in the player's room, and that the planner could not find by itself.
LIST_SOLUTION = Hook[[SpellCommand], tuple[str, ...]]()
# Commands that meet a need which the planner's relaxed game lacks.
LIST_SURVIVAL_COMMANDS = Hook[[SpellCommand], tuple[str, ...]]()


class HookTable:
    """The active handlers. Those of a turn are attributes too, which are faster to read."""

    def __init__(self, handlers: Mapping[Hook[..., Any], Handlers]) -> None:
        self._handlers = handlers
        self.before_command, self.on_tick = self[BEFORE_COMMAND], self[ON_TICK]
        self.before_move, self.after_move = self[BEFORE_MOVE], self[AFTER_MOVE]
        self.before_description, self.after_description = self[BEFORE_DESCRIPTION], self[AFTER_DESCRIPTION]
        self.before_prompt = self[BEFORE_PROMPT]

    def __getitem__(self, hook: Hook[..., Any]) -> Handlers:
        return self._handlers.get(hook, ())

    def replace_handlers(self, substitutes: Mapping[Callable[..., Any], Callable[..., Any]]) -> HookTable:
        """Return a table in which each key of `substitutes` is replaced by its value."""
        return HookTable({hook: [substitutes.get(each, each) for each in self[hook]] for hook in self._handlers})
