"""A bot's luck for one move."""

from random import Random


class Whims(Random):
    """`Random(name)`, seeded at its first use. That costs more than a move, and many use none."""

    def __init__(self, name: str) -> None:
        self._unsown = name
        self.gauss_next = None

    def random(self) -> float:
        if self._unsown:
            self._sow()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        if self._unsown:
            self._sow()
        return super().getrandbits(k)

    def _sow(self) -> None:
        self.seed(self._unsown)
        self._unsown = ""
