"""A Gymnasium environment for any playable game. Importing this module registers `advent/Cave-v0`."""

import os
import string
from collections.abc import Sequence
from functools import partial
from typing import Any

import gymnasium
from gymnasium.spaces import Text
from gymnasium.vector.utils import read_from_shared_memory

from advent import catalog, loader
from advent.editions.registry import get_rules
from advent.engine.instrumentation import NO_INSTRUMENTATION
from advent.engine.rules import MAX_COMMAND_LENGTH
from advent.game import Game
from advent.model.cave import Cave

MAX_REPLY_LENGTH = 20_000


class _ReplySpace(Text):
    """Gymnasium reads a plain Text's shared memory only once, so an async vector would never see a reply."""


@read_from_shared_memory.register(_ReplySpace)
class _SharedReplyView(Sequence[str]):
    def __init__(self, space: Text, shared_memory: Any, n: int = 1) -> None:
        self._read_replies = partial(read_from_shared_memory.dispatch(Text), space, shared_memory, n)
        self._environment_count = n

    def __len__(self) -> int:
        return self._environment_count

    def __getitem__(self, index: Any) -> Any:
        return self._read_replies()[index]

    def __deepcopy__(self, memo: object) -> Any:
        return self._read_replies()


class AdventEnv(gymnasium.Env[str, str]):
    """An action is a command, an observation is the reply, and the reward is the change in score."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 - Gymnasium's own convention
    game: Game

    def __init__(
        self,
        game: str | os.PathLike[str] | Cave = catalog.DEFAULT_GAME,
        render_mode: str | None = None,
        *,
        valid_commands: bool = False,
    ) -> None:
        """With `valid_commands`, `info` holds the result of `Game.useful_commands` under that key."""
        self._lists_commands = valid_commands
        self.cave = game if isinstance(game, Cave) else loader.load(game)
        self._valid_seeds = get_rules(self.cave, NO_INSTRUMENTATION).rng_type.get_valid_states()
        self.render_mode = render_mode
        texts = [*(text.text for text in self.cave.list_texts()), *(word.text for word in self.cave.vocabulary)]
        used_characters = "".join({*string.printable, *"".join([*texts, *self.cave.replies.values()])})
        characters = "".join(sorted({*used_characters, *used_characters.upper(), *used_characters.lower()}))
        self.observation_space = _ReplySpace(MAX_REPLY_LENGTH, min_length=0, charset=characters)
        self.action_space = Text(MAX_COMMAND_LENGTH, min_length=0, charset=characters)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        super().reset(seed=seed)
        random_seed = self._valid_seeds[int(self.np_random.integers(len(self._valid_seeds)))]
        self.game = Game(self.cave, random_seed if seed is None else seed)
        self._score = self.game.score
        return self.game.output, self._build_info()

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        reply, previous_score = self.game.send(action), self._score
        self._score = self.game.score
        return reply, float(self._score - previous_score), self.game.over, False, self._build_info()

    def render(self) -> Any:
        return self.game.output if self.render_mode else None

    def _build_info(self) -> dict[str, Any]:
        game = self.game
        info = {"seed": game.seed, "score": self._score, "room": game.room, "turns": game.turns}
        return (
            info
            | {"inventory": game.inventory}
            | ({"valid_commands": game.useful_commands()} if self._lists_commands else {})
        )


gymnasium.register("advent/Cave-v0", entry_point="advent.gym:AdventEnv")
