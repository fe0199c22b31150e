"""The items that the puzzles know. A cave gives an item a role by having its word."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import Self, overload

from advent import a5
from advent.model.cave import Cave
from advent.model.vocabulary import Word, WordKind


class Role:
    """`Roles.lamp` is the role. `state.roles.lamp` is the number of the item that has it in that game's cave."""

    def __init__(self, word: str, *, is_successor: bool = False) -> None:
        """With `is_successor`, the item is the one numbered after the item that `word` names."""
        self.word, self.is_successor = word, is_successor

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> int: ...
    def __get__(self, instance: object, owner: type) -> Self | int:
        return self  # on a bound instance, a slot hides this descriptor


class Roles:
    """The roles of the 350. An edition adds its own in a subclass."""

    axe = Role("AXE")
    batteries = Role("BATTERIES")
    bear = Role("BEAR")
    bird = Role("BIRD")
    bottle = Role("BOTTLE")
    cage = Role("CAGE")
    chain = Role("CHAIN")
    chasm = Role("CHASM")
    chest = Role("CHEST")
    clam = Role("CLAM")
    coins = Role("COINS")
    door = Role("DOOR")
    dragon = Role("DRAGON")
    dwarf = Role("DWARF")
    dynamite = Role("ROD", is_successor=True)
    eggs = Role("EGGS")
    emerald = Role("EMERALD")
    fissure = Role("FISSURE")
    food = Role("FOOD")
    gold = Role("GOLD")
    grate = Role("GRATE")
    keys = Role("KEYS")
    knife = Role("KNIFE")
    lamp = Role("LAMP")
    magazine = Role("MAGAZINE")
    message = Role("MESSAGE")
    mirror = Role("MIRROR")
    oil = Role("OIL")
    oyster = Role("OYSTER")
    pearl = Role("PEARL")
    pillow = Role("PILLOW")
    plant = Role("PLANT")
    plant_top = Role("PLANT", is_successor=True)
    pyramid = Role("PYRAMID")
    rod = Role("ROD")
    rug = Role("RUG")
    snake = Role("SNAKE")
    spices = Role("SPICES")
    steps = Role("STEPS")
    tablet = Role("TABLET")
    trident = Role("TRIDENT")
    troll = Role("TROLL")
    troll_gone = Role("TROLL", is_successor=True)
    vase = Role("VASE")
    vending_machine = Role("VENDING")
    water = Role("WATER")

    @classmethod
    def list_roles(cls) -> list[Role]:
        members = {name: value for base in reversed(cls.__mro__) for name, value in vars(base).items()}
        return [value for value in members.values() if isinstance(value, Role)]

    @classmethod
    def bind_items(cls, items: dict[Role, int]) -> Self:
        """Return an instance whose attributes are the numbers in `items`."""
        instance: Self = cls._build_slotted_class()()
        for role, item in items.items():
            setattr(instance, role.name, item)
        return instance

    @classmethod
    @cache  # the interpreter specializes an attribute access for one class, so all caves share it
    def _build_slotted_class(cls) -> type[Self]:
        return type(cls.__name__, (cls,), {"__slots__": [role.name for role in cls.list_roles()]})


def resolve_roles(cave: Cave, roles: Iterable[Role], item_count: int) -> dict[Role, int]:
    """Return each role's item. A role that the cave lacks gets a placeholder number, from `item_count` on."""
    nouns, placeholders = cave.vocabulary.build_index(WordKind.OBJECT), count(item_count)
    return {role: _find_item(cave, nouns, role) or next(placeholders) for role in roles}


def _find_item(cave: Cave, nouns: dict[str, Word], role: Role) -> int | None:
    if not (word := nouns.get(key := a5.make_lookup_key(role.word))):
        return None
    if not role.is_successor:
        return word.number
    successor = word.number + 1
    keys = {*map(a5.make_lookup_key, cave.vocabulary.get_spellings(WordKind.OBJECT, successor))}
    return successor if successor in cave.items and (key in keys or not keys) else None
