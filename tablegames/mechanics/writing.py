"""Writing more cards between rounds (X1)."""

from collections.abc import Mapping

from msgspec import Meta

from tablegames.engine import SeatId, house_rule

WRITES_EACH = 2
WRITES_RULE = house_rule(
    "Cards written in play",
    "X1",
    1,
    5,
    "The most that each player may add, with writing between rounds.",
    beyond_bots="People would write new cards. Bots never do.",
)


def option(cards: str) -> Meta:
    """For the set-up's switch. `cards` is what the game calls them: "rooms"."""
    return Meta(
        title=f"Write {cards} between rounds",
        description="Each player may add more during play, one at a time.",
    )


def may_write(written: Mapping[SeatId, int], most: int) -> tuple[SeatId, ...]:
    """X1: those who have not yet added all their cards."""
    return tuple(seat for seat, count in written.items() if count < most)
