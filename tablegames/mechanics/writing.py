"""Writing more cards between rounds (X1)."""

from collections.abc import Mapping

from msgspec import Meta

from tablegames.engine import SeatId

WRITES_EACH = 2


def option(cards: str) -> Meta:
    """For the set-up's switch. `cards` is what the game calls them: "rooms"."""
    return Meta(
        title=f"Write {cards} between rounds",
        description=f"Each player may add up to {WRITES_EACH} more during play.",
    )


def may_write(written: Mapping[SeatId, int]) -> tuple[SeatId, ...]:
    """X1: those who have not yet added their two cards."""
    return tuple(seat for seat, count in written.items() if count < WRITES_EACH)
