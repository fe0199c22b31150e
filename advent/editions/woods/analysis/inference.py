"""What the rules do in a cave, derived from their declarations without playing."""

from collections.abc import Iterator

from advent import a5
from advent.editions.common.limits import MAX_ITEM_COUNT
from advent.editions.spec import RoutineExit
from advent.editions.woods.constants import CHANT, PLOVER_TRANSPORT, TIGHT_PASSAGE, TROLL_BRIDGE
from advent.editions.woods.movement import INTERCEPTED_MOTIONS, find_opposite_end
from advent.editions.woods.roles import Role, Roles, resolve_roles
from advent.model.cave import Cave
from advent.model.travel import NOWHERE, CarryingOnly, OpaqueCondition
from advent.model.vocabulary import WordKind
lazy from advent.editions.woods.puzzles import dragon

# The lookup keys that Woods's files have both as a motion and as an item.
_MOTION_AND_ITEM_KEYS = ("STEPS", "RESER")


def _resolve_role(cave: Cave, role: Role) -> int:
    """Return the item that has `role`, or a number above MAX_ITEM_COUNT if the cave lacks it."""
    return resolve_roles(cave, [role], MAX_ITEM_COUNT + 1)[role]


def find_initial_rooms(cave: Cave, role: Role) -> tuple[int, int]:
    """Return the location and second location of the item that has `role`."""
    item = cave.items.get(_resolve_role(cave, role))
    return (item.location, item.second_location) if item else (NOWHERE, NOWHERE)


def has_dwarves(cave: Cave) -> bool:
    return _resolve_role(cave, Roles.dwarf) <= MAX_ITEM_COUNT


def find_intercepted_motions(cave: Cave) -> frozenset[int]:
    motions = cave.vocabulary.build_index(WordKind.MOTION)
    return frozenset(motions[key].number for key in INTERCEPTED_MOTIONS if key in motions)


def resolve_routine(cave: Cave, routine: int, room: int) -> RoutineExit | None:
    if routine == TIGHT_PASSAGE:
        emerald = _resolve_role(cave, Roles.emerald)
        condition = CarryingOnly("carrying nothing but the emerald", emerald)
        return find_opposite_end(room, cave.landmarks.tight_passage), (condition,)
    if routine == TROLL_BRIDGE:
        far_side = find_opposite_end(room, find_initial_rooms(cave, Roles.troll))
        return far_side, (OpaqueCondition("the troll is paid or scared off"),)
    # The emerald is dropped, and the next rule applies as if it had never been carried.
    return (None, ()) if routine == PLOVER_TRANSPORT else None


def list_entry_rooms(cave: Cave) -> list[int]:
    rooms = [cave.landmarks.start, cave.landmarks.building, cave.landmarks.repository[0]]
    return [*rooms, *{lair for _, lair in list_transfers(cave)}]


def list_transfers(cave: Cave) -> list[tuple[int, int]]:
    sides = [side for side in find_initial_rooms(cave, Roles.dragon) if side > NOWHERE]
    return [(side, dragon.find_lair(sides)) for side in sides]


def list_implicit_items(cave: Cave) -> list[int]:
    return [*resolve_roles(cave, [Roles.water, Roles.oil, Roles.dwarf], MAX_ITEM_COUNT + 1).values()]


def list_reused_spellings(cave: Cave, roles_type: type[Roles]) -> Iterator[int]:
    index = cave.vocabulary.build_index()
    successor_keys = {a5.make_lookup_key(role.word) for role in roles_type.list_roles() if role.is_successor}
    for word in cave.vocabulary:
        first = index[key := a5.make_lookup_key(word.text)]
        is_successor = word.kind is WordKind.OBJECT and word.code == first.code + 1 and key in successor_keys
        is_chant_word = (first.kind, first.number, word.kind) == (WordKind.VERB, CHANT, WordKind.MESSAGE)
        is_scenery = (first.kind, word.kind) == (WordKind.MOTION, WordKind.OBJECT) and key in _MOTION_AND_ITEM_KEYS
        if is_successor or is_chant_word or is_scenery:
            yield word.line
