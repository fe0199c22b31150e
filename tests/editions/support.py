"""Games of the editions that open with two questions, set up at a chosen position."""

from advent import Game
from advent.model.travel import CARRIED
from tests.support import load_classic


def create_game_in_room(edition, room=1, carried=(), seed=1):
    """Return a game in `room`, with a lit lamp and the items whose roles `carried` names."""
    game = Game(load_classic(edition), seed)
    send_commands(game, "no, no")
    state = game._state
    for role in "lamp", *carried:
        state.move_item(getattr(state.roles, role), CARRIED)
    state.set_item_state(state.roles.lamp, 1)
    state.move_player(room)
    return game


def send_commands(game, commands):
    return [game.send(command) for command in commands.split(", ")][-1]
