"""Makes the `random` module draw from position.random, so that runs repeat."""
import random
from typing import Any

from ._position import Position


class Random(random.Random):
    """Draws from the current position, unless it has been given a seed of its own."""

    seeded = False

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.seeded = a is not None
        if self.seeded:
            super().seed(a, version)

    def random(self) -> float:
        return super().random() if self.seeded else Position._current.random(2**53) / 2**53

    def getrandbits(self, k: int) -> int:
        if self.seeded or k <= 0:
            return super().getrandbits(k)
        words = [Position._current.random(2**32).to_bytes(4, "big") for _ in range(0, k, 32)]
        return int.from_bytes(b"".join(words), "big") >> -k % 32

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The original makes two numbers at a time, and would carry one over to the next position.
        return super().gauss(mu, sigma) if self.seeded else self.normalvariate(mu, sigma)

    def getstate(self) -> tuple[Any, ...]:
        if not self.seeded:  # a position's stream has no state to give
            self.seed(self.getrandbits(64))
        return super().getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        super().setstate(state)
        self.seeded = True


shared = Random()
shared_generators: list[Any] = [shared]  # numpy has one too


def take_over_random_module() -> None:
    """Its functions are the methods of one hidden generator; `shared` takes that one's place."""
    for name in random.__all__:
        if hasattr(shared, name):
            setattr(random, name, getattr(shared, name))
    setattr(random, "Random", Random)
