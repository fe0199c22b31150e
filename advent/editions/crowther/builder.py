"""Compiles a cave into the tables and the initial state of Crowther's game."""

from advent.editions.common.limits import MAX_ROOM_COUNT, get_item_table_size
from advent.editions.crowther.builtin_tables import build_room
from advent.editions.crowther.constants import AXE, ROAD
from advent.editions.crowther.state import CompiledRoom, CrowtherState, CrowtherTables
from advent.editions.crowther.verbs import VERBS
from advent.engine.instrumentation import Instrumentation
from advent.engine.lazy_table import LazyTable
from advent.engine.rng import FortranRng
from advent.engine.state import build_state_class
from advent.model.cave import Cave, Text
from advent.model.travel import ConditionTest, TravelRule, group_by_room, link_travel_rules

_STATE_CLASS = build_state_class(CrowtherState)


def build_tables(cave: Cave, instrumentation: Instrumentation) -> CrowtherTables:
    travel_rules = group_by_room(cave.travel_rules)

    def compile_text(text: Text | None) -> str:
        return instrumentation.wrap_text(text.text, text) if text else ""

    def compile_condition(rule: TravelRule) -> ConditionTest:
        return instrumentation.wrap_condition(rule, rule.condition.is_satisfied)

    def compile_room(number: int) -> CompiledRoom:
        room = cave.rooms.get(number) or build_room(number)
        exits = link_travel_rules(travel_rules.get(number, []), compile_condition)
        long, short = compile_text(room.long), compile_text(room.short or room.long)
        return CompiledRoom(long, short, exits, room.is_lit, room.is_forced)

    def compile_item_texts(item: int) -> tuple[str, str]:
        initial, changed = cave.items[item].states if item in cave.items else (None, None)
        return compile_text(initial), compile_text(changed)

    return CrowtherTables(
        rooms=LazyTable(compile_room),
        item_texts=[*map(compile_item_texts, range(get_item_table_size(cave, AXE)))],
        messages={number: compile_text(text) for number, text in cave.messages.items() if number},
        words=cave.vocabulary.build_index(),
        verb_rules={number: instrumentation.wrap_rule(verb.rule) for number, verb in VERBS.items()},
    )


def create_initial_state(cave: Cave, tables: CrowtherTables) -> CrowtherState:
    state = _STATE_CLASS()
    state.tables, state.rng, state.room = tables, FortranRng(1), ROAD
    state.allocate_tables(len(tables.item_texts), MAX_ROOM_COUNT + 1)
    for item in reversed(list(cave.items.values())):
        state.move_item(item.number, item.location)
        state.second_locations[item.number] = item.second_location
    return state
