"""Manual moves: how a table applies a card's free text, in any game, with every step logged."""

from typing import Annotated

import msgspec

from tablegames.engine import Move, SeatId


class Adjust(Move):
    """Change one of a player's numbers. Each game lists its counters, and keeps them in range."""

    whose: SeatId
    counter: Annotated[str, msgspec.Meta(max_length=20)]
    change: Annotated[int, msgspec.Meta(ge=-20, le=20)]


class Applied(Move):
    """The free text has been carried out, and play goes on."""
