"""The list of editions. A spec is imported only when it is first needed."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from advent.editions.spec import EditionSpec
from advent.engine.instrumentation import NO_INSTRUMENTATION, Instrumentation
from advent.engine.rules import Rules
from advent.model.cave import Cave
lazy from advent import worker_pool
lazy from advent.editions.adams.spec import AdamsSpec
lazy from advent.editions.crowther.spec import CrowtherSpec
lazy from advent.editions.its448.spec import Its448Spec
lazy from advent.editions.lupi440.spec import Lupi440Spec
lazy from advent.editions.relatives.funadv import FunAdvSpec
lazy from advent.editions.relatives.long import Long501Spec, Long751Spec, LongFamilySpec, McDonald551Spec
lazy from advent.editions.relatives.roberts import Roberts665Spec
lazy from advent.editions.relatives.spec import RelativeSpec
lazy from advent.editions.woods350.spec import DecusSpec, Woods350Spec
lazy from advent.editions.woods430.spec import Woods430Spec
lazy from advent.engine.search_model import SearchModel

type SpecTable = dict[str, Callable[[], EditionSpec]]  # the lambdas keep the imports lazy

# The editions that users can request, by name.
EDITIONS: SpecTable = {
    "crowther": lambda: CrowtherSpec(),
    "woods350": lambda: Woods350Spec(),
    "woods430": lambda: Woods430Spec(),
    "its448": lambda: Its448Spec(),
    "lupi440": lambda: Lupi440Spec(),
    "adams": lambda: AdamsSpec(),
}

# The games that are only detected. The last entry accepts every sectioned file.
_RELATIVES: SpecTable = {
    "decus": lambda: DecusSpec(),
    "smit370": lambda: FunAdvSpec(),
    "mcdo551": lambda: McDonald551Spec(),
    "long501": lambda: Long501Spec(),
    "long751": lambda: Long751Spec(),
    "robe665": lambda: Roberts665Spec(),
    "long_family": lambda: LongFamilySpec(),
    "other": lambda: RelativeSpec(),
}


def register_edition(spec_type: type[EditionSpec]) -> None:
    """Add an edition from outside this package to EDITIONS, here and in every worker that starts later.

    A worker imports `spec_type` by its name, so it must be defined at the top level of a module.
    """
    EDITIONS[spec_type.name] = spec_type
    worker_pool.INITIALIZERS.append(partial(register_edition, spec_type))


def list_detection_order() -> list[str]:
    """Return the key of each spec. One that refines another, by accepting some of the same files, precedes it."""
    # The 350 and its port are first, so that loading the most common file imports no other edition.
    return list(dict.fromkeys(("decus", "woods350", *EDITIONS, *_RELATIVES)))


def get_spec_by_key(key: str) -> EditionSpec:
    create_spec = EDITIONS.get(key) or _RELATIVES[key]
    return create_spec()


def get_spec(cave: Cave) -> EditionSpec:
    return get_spec_by_key(cave.spec_key or cave.edition)


@lru_cache(maxsize=64)
def get_rules(cave: Cave, instrumentation: Instrumentation = NO_INSTRUMENTATION, /) -> Rules[Any]:
    """Return the rules of `cave`, which are compiled once for all its games."""
    return get_spec(cave).create_rules(cave, instrumentation)


def create_search_model(rules: Rules[Any], goal: str | None = None) -> SearchModel:
    """Return a new model for a search that varies its estimates, or that has a `goal`."""
    return get_spec(rules.cave).create_search_model(rules, goal)


@lru_cache(maxsize=64)
def get_search_model(rules: Rules[Any]) -> SearchModel:
    """Return the shared model of `rules`, whose goal is a win."""
    return create_search_model(rules)
