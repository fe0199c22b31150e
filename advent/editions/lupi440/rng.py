"""The generator of the 440, which adds a checksum of the game's state to its own at each draw."""

from advent.engine.rng import Rng

MODULUS = 173


class Lupi440Rng(Rng):
    __slots__ = ()

    @classmethod
    def get_valid_states(cls) -> range:
        return range(MODULUS)

    def draw_integer(self, limit: int) -> int:
        total = self.state + self.checksum
        self.state = total % MODULUS
        return total % limit

    def discard_draw(self) -> None:
        self.state = (self.state + self.checksum) % MODULUS
