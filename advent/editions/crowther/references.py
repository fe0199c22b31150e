"""What Crowther's code refers to, and what it does to items. The tests in tests/editions keep it true."""

from collections.abc import Iterator
from typing import NamedTuple

from advent.editions.crowther import constants as code
from advent.editions.crowther import dwarves, movement
from advent.editions.crowther import messages as msg
from advent.editions.crowther.verbs import CHANGED, INITIAL, VERBS
from advent.editions.references import ROOM, Placement, Reference, RuleDescription, StateChange
from advent.model.cave import Cave
from advent.model.travel import NOWHERE
from advent.model.vocabulary import WordKind


class Uses(NamedTuple):
    messages: tuple[int, ...] = ()
    items: tuple[int, ...] = ()
    rooms: tuple[int, ...] = ()
    verbs: tuple[int, ...] = ()
    motions: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()  # of words that are compared by spelling


USES = {
    "opening": Uses((msg.WELCOME, msg.INSTRUCTIONS), rooms=(code.ROAD,)),
    "parser": Uses(
        (msg.FEET_WET, msg.TYPE_W, msg.DONT_UNDERSTAND, msg.UNKNOWN_WORD, msg.WHAT),
        verbs=(code.DUMMY,),
        keys=("ENTER", "STREA", "WATER", "WEST"),
    ),
    "movement": Uses(
        (
            *(msg.FELL_IN_PIT, msg.DONT_UNDERSTAND, msg.NO_MORE_DETAIL, msg.CAVE_IS_DOWNSTREAM, msg.NEED_DETAIL),
            *(msg.CANNOT_FIND, msg.CANNOT_APPLY, *movement.REFUSALS.values(), *movement.MAGIC_REFUSALS.values()),
        ),
        rooms=(code.ABOVE_GRATE,),
        motions=(*code.INTERCEPTED_MOTIONS, *movement.REFUSALS, *movement.MAGIC_REFUSALS),
    ),
    "darkness": Uses((msg.PITCH_DARK,), (code.LAMP,)),
    "hollow voice": Uses((msg.HOLLOW_VOICE,), rooms=(code.Y2,)),
    "steps": Uses(items=(code.STEPS_DOWN, code.STEPS_UP, code.NUGGET)),
    "dwarves": Uses(
        (
            *(msg.DWARF_BLOCKS, msg.FIRST_DWARF, msg.ONE_DWARF, msg.ONE_KNIFE, msg.KNIFE_HITS, msg.KNIFE_MISSES),
            *(msg.ONE_KNIFE_HITS, msg.NO_KNIFE_HITS, msg.DWARF_KILLED, msg.DWARF_DODGES),
        ),
        (code.AXE,),
        (code.HALL_OF_MISTS, *dwarves.ROUTE.values()),
    ),
    "hints": Uses(
        (
            *(msg.CATCHING_BIRD, msg.BIRD_HINT, msg.FIGHTING_SNAKE, msg.SNAKE_HINT),
            *(msg.GETTING_IN, msg.GRATE_HINT, msg.SAY_STRIKE, msg.OK),
        ),
        (code.BIRD, code.ROD, code.SNAKE, code.GRATE),
        (code.BIRD_CHAMBER, code.HALL_OF_MOUNTAIN_KING, code.ABOVE_GRATE),
    ),
    "GRATE as a motion": Uses(
        items=(code.GRATE,),
        rooms=(*code.NEAR_GRATE_OUTSIDE, *code.NEAR_GRATE_INSIDE),
        motions=(code.DEPRESSION, code.ENTRANCE),
    ),
    "take": Uses(
        (msg.OK, msg.CANNOT_BE_SERIOUS, msg.BIRD_AFRAID, msg.BIRD_NEEDS_CAGE),
        (code.KNIFE, code.BIRD, code.ROD, code.CAGE),
        verbs=(code.TAKE,),
    ),
    "drop": Uses(
        (msg.OK, msg.SNAKE_DRIVEN_OFF), (code.KNIFE, code.BIRD, code.SNAKE), (code.HALL_OF_MOUNTAIN_KING,), (code.DROP,)
    ),
    "locks": Uses(
        (
            *(msg.NO_LOCK_HERE, msg.HAS_NO_LOCK, msg.CANNOT_UNLOCK_KEYS, msg.CANNOT_LOCK),
            *(msg.ALREADY_UNLOCKED, msg.GRATE_UNLOCKED, msg.GRATE_LOCKED, msg.ALREADY_LOCKED),
        ),
        (code.KEYS, code.GRATE, code.GRATE_FROM_BELOW, code.CAGE),
        (code.ABOVE_GRATE, code.BELOW_GRATE),
        (code.LOCK, code.UNLOCK),
    ),
    "lamp": Uses((msg.LAMP_ON, msg.LAMP_OFF), (code.LAMP,), verbs=(code.LIGHT, code.EXTINGUISH)),
    "strike": Uses(items=(code.FISSURE,), verbs=(code.STRIKE,)),
    "attack": Uses((msg.NOTHING_TO_ATTACK, msg.BIRD_KILLED, msg.OK), (code.SNAKE, code.BIRD), verbs=(code.ATTACK,)),
    "eat": Uses((msg.EATEN,), (code.FOOD,), verbs=(code.EAT,)),
    "water": Uses((msg.BOTTLE_DRAINED, msg.CANNOT_POUR), (code.WATER,), verbs=(code.DRINK, code.POUR)),
    "rub": Uses((msg.PECULIAR,), (code.LAMP,), verbs=(code.RUB,)),
    "nothing": Uses((msg.OK,), verbs=(code.NOTHING,)),
}

_EFFECTS: tuple[Placement | StateChange, ...] = (
    *(
        StateChange(item=item, state=state, cause=f"{verb} the grate with the keys", required_items=(code.KEYS,))
        for item in (code.GRATE, code.GRATE_FROM_BELOW)
        for state, verb in ((CHANGED, "unlock"), (INITIAL, "lock"))
    ),
    StateChange(item=code.SNAKE, state=CHANGED, cause="drop the bird near the snake", required_items=(code.BIRD,)),
    StateChange(item=code.FISSURE, state=CHANGED, cause="strike the fissure"),
    StateChange(item=code.LAMP, state=CHANGED, cause="light the lamp"),
    StateChange(item=code.LAMP, state=INITIAL, cause="turn the lamp off"),
    StateChange(item=code.FOOD, state=CHANGED, cause="eat the food"),
    StateChange(item=code.WATER, state=CHANGED, cause="drink the water, or pour anything"),
    Placement(item=code.AXE, room=None, cause="meet the first dwarf"),
    Placement(item=code.BIRD, room=NOWHERE, cause="attack the bird"),
)


def describe_rules(cave: Cave) -> RuleDescription:
    return RuleDescription(tuple(dict.fromkeys(_list_references(cave))), _EFFECTS)


def _list_references(cave: Cave) -> Iterator[Reference]:
    words = cave.vocabulary.build_index()
    for number, verb in VERBS.items():
        if message := verb.default_reply:
            name = "/".join(cave.vocabulary.get_spellings(WordKind.VERB, number)[:2]) or f"verb {number}"
            targets = (WordKind.VERB, number), (WordKind.MESSAGE, message)
            yield Reference("verb-default", f"{name} replies with message {message} by default", targets)
    for name, uses in USES.items():
        for kind, numbers, phrase in (
            (WordKind.MESSAGE, uses.messages, "prints message"),
            (WordKind.OBJECT, uses.items, "uses object"),
            (WordKind.VERB, uses.verbs, "handles verb"),
            (WordKind.MOTION, uses.motions, "tests motion"),
        ):
            yield from (Reference("rule", f"{name}: {phrase} {number}", ((kind, number),)) for number in numbers)
        for room in filter(cave.rooms.__contains__, uses.rooms):
            yield Reference("rule", f"{name}: uses room {room}", ((ROOM, room),), room=room)
        yield from (Reference("rule", f"{name}: recognizes {key}", (words[key],)) for key in uses.keys if key in words)
