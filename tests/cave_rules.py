"""Random [[rules]] for the keep, a small cave, and random games in it."""

import json
from pathlib import Path

from hypothesis import strategies as st

from tests.saves.support import Source

LANDMARKS = "[landmarks]\nbuilding = 2\nlast_outside = 6\nfirst_deep = 12\n"
KEEP = Source("keep.dat", (Path(__file__).parent / "editions/keep.dat").read_text(), LANDMARKS)
OUTSIDE_ROOMS = [1, 2, 3, 4, 5]  # the lever is in the last
MESSAGES = [202, 203]

# The pools are small, so that rules often differ in one value alone.
_rooms = st.sampled_from(OUTSIDE_ROOMS)
_triggers = st.one_of(
    st.fixed_dictionaries({"enter": _rooms}),
    st.fixed_dictionaries({"turns": st.integers(1, 3)}),
    st.fixed_dictionaries(
        {"verb": st.sampled_from(["pull", "push"])},
        optional={
            "object": st.sampled_from(["lever", "lamp", "*"]),
            "when": st.fixed_dictionaries({"room": _rooms | st.lists(_rooms, min_size=1, max_size=3)}),
        },
    ),
)
_texts = st.one_of(
    st.fixed_dictionaries({"say": st.sampled_from(["Click.", "Clang."])}),
    st.fixed_dictionaries({"message": st.sampled_from(MESSAGES)}),
)
_actions = st.fixed_dictionaries(
    {"once": st.booleans()},
    optional={"points": st.sampled_from([1, 10]), "go_to": _rooms, "move": st.fixed_dictionaries({"crown": _rooms})},
)
rule_tables = st.builds(lambda trigger, text, actions: trigger | text | actions, _triggers, _texts, _actions)
rule_lists = st.lists(rule_tables, min_size=1, max_size=12)
COMMANDS = ["north", "south", "east", "west", "pull", "push", "pull lever", "push lever", "pull lamp", "take lamp"]
command_lists = st.lists(st.sampled_from(COMMANDS), min_size=5, max_size=25)


def add_rules(source, tables):
    lines = []
    for table in tables:
        lines += ["[[rules]]", *(f"{key} = {_format_value(value)}" for key, value in table.items())]
    return Source(source.name, source.text, source.config + "\n".join(lines) + "\n")


def _format_value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_format_value(entry)}" for key, entry in value.items()) + "}"
    return json.dumps(value)
