"""The rule sets that every variant has, in order of precedence. A variant puts its own before them."""

from typing import Any

from advent.editions.woods.puzzles import (
    bear,
    bird,
    clam,
    closing,
    death,
    door,
    dragon,
    dwarves,
    eggs,
    fissure,
    hints,
    lamp,
    pirate,
    plant,
    plover,
    scenery,
    treasures,
    troll,
    vase,
)
from advent.editions.woods.rule_set import RuleSet
from advent.editions.woods.verbs import combat, food, items, liquids, locks, meta

STANDARD_RULE_SETS: tuple[RuleSet[Any], ...] = (
    *(meta.rules, treasures.rules, hints.rules, death.rules, scenery.rules),
    *(closing.rules, closing.ending_rules),  # its timers run before the lamp's, and its exits block before the dwarves
    *(dwarves.depth_rules, dwarves.rules, pirate.rules),
    *(dragon.rules, troll.rules, bear.rules, combat.rules),  # the order in which a thrown axe finds its target
    *(bird.rules, fissure.rules, locks.rules, lamp.rules),
    *(door.rules, plant.rules, liquids.rules),
    *(food.rules, clam.rules, plover.rules, eggs.rules, vase.rules, items.rules),
)
