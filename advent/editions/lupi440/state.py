"""The roles that the 440 adds, and the field that several of its puzzles share."""

from advent.editions.woods.puzzles import pirate
from advent.editions.woods.roles import Role, Roles
from advent.editions.woods350.verbs import Woods350State
from advent.engine.fields import declare_variable

THIEF_COUNT = 3


class Roles440(Roles):
    chalice = Role("CHALICE")
    crown = Role("CROWN")
    documents = Role("DOCUMENTS")
    flagstone = Role("FLAGSTONE")
    giant = Role("GIANT")
    globe = Role("GLOBE")
    horn = Role("HORN")
    orb = Role("ORB")
    owl = Role("OWL")
    rats = Role("RATS")
    ruby = Role("RUBY")
    silver = Role("SILVER")
    spider = Role("SPIDER")
    spoon = Role("SPOON")
    tusk = Role("TUSK")
    volcano = Role("VOLCANO")
    web = Role("WEB")


class Lupi440State(Woods350State, pirate.PirateState):
    roles: Roles440

    # The item that each of the first dwarves carries, or 0.
    dwarf_loot: list[int] = declare_variable("dwarves.loot", [0] * THIEF_COUNT, refers_to="item")
