"""Logs as other programs would write them."""

import advent

GAME = "saltmarrow"
SEED = 7
COMMANDS = ("no", "in", "take lamp", "frobnicate", "out", "north", "inventory", "quit", "yes")
ROOM_NAMES = {1: "Quay", 2: "Cart Track", 3: "Pay Office"}


def render_log(prompt, commands=COMMANDS, answer_prompt=None):
    """Return a log whose input follows `prompt`, a format string with the fields room, name, score and turn."""
    game = advent.Game(advent.load(GAME), SEED)
    entries = [game.output]
    for command in commands:
        template = answer_prompt if game.asking and answer_prompt is not None else prompt
        fields = {"room": game.room, "name": ROOM_NAMES[game.room], "score": game.score, "turn": game.turns * 4}
        entries += [template.format(**fields) + command, game.send(command)]
    return "\n".join(entries) + "\n"
