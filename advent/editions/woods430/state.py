"""The roles that the 430 adds."""

from advent.editions.woods.roles import Role, Roles
from advent.editions.woods.state import WoodsState


class Roles430(Roles):
    amber = Role("AMBER")
    blood = Role("BLOOD")
    cavity = Role("CAVITY")
    jade = Role("JADE")
    ogre = Role("OGRE")
    reservoir = Role("RESERVOIR")
    ruby = Role("RUBY")
    sapphire = Role("SAPPHIRE")
    sign = Role("SIGN")
    urn = Role("URN")
    volcano = Role("VOLCANO")


class Woods430State(WoodsState):
    truncates_numbers = True

    roles: Roles430
