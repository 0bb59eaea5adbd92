"""What an auction does to one card's worth."""

from typing import NamedTuple

from .results import Result, Row, rows_of_wins
from .shares import Share


class _Pair(NamedTuple):
    dealt: Share
    auctioned: Share


class HolderWins(Result, _Pair):
    """How often a card's holder won, each way. It unpacks as `dealt, auctioned`."""

    __slots__ = ()

    def rows(self) -> list[Row]:
        return rows_of_wins("cards are", {"dealt": self.dealt, "auctioned": self.auctioned})
