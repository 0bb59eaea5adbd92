"""How each player's piece looks. `pieces.html` draws it."""

from collections.abc import Mapping
from dataclasses import dataclass

from tablegames.engine import SeatId


@dataclass(frozen=True)
class Token:
    look: int
    """Picks a shape and a colour."""
    letters: str


def tokens(names: Mapping[SeatId, str]) -> dict[SeatId, Token]:
    """Numbers are the last resort, since the boards are full of them."""
    labels = [_label(name, names) for name in names.values()]
    if len(set(labels)) < len(labels):
        labels = [str(number) for number in range(1, len(names) + 1)]
    return {seat: Token(look, labels[look]) for look, seat in enumerate(names)}


def _label(name: str, names: Mapping[SeatId, str]) -> str:
    """An initial, or two letters if somebody shares it."""
    sharers = sum(other[:1].upper() == name[:1].upper() for other in names.values())
    return name[: 2 if sharers > 1 else 1].title()
