"""The tower as floors of places, ready to draw, and how each player's piece looks."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle

from tablegames.engine import SeatId
from tablegames.towers.state import Built
from tablegames.towers.view import TowersView, Way


@dataclass(frozen=True)
class Place:
    """A room, a patch of ground or empty sky."""

    column: int
    floor: int
    built: Built | None
    top: bool
    seats: tuple[SeatId, ...]
    way: Way | None
    site: bool


@dataclass(frozen=True)
class Token:
    """`look` picks a shape and a colour."""

    look: int
    letter: str


def floors(view: TowersView) -> list[list[Place]]:
    """From the goal floor down to the ground."""
    width = len(view.columns)
    ways = {(way.column, way.floor): way for way in view.ways}
    sites = {(site.column, site.floor) for site in view.sites}
    # The ground is all one place, so those on it are spread along it.
    standing = {
        seat: (piece.column if piece.floor else spare, piece.floor)
        for (seat, piece), spare in zip(view.pieces.items(), cycle(range(width)))
    }
    return [
        [
            Place(
                column,
                floor,
                built=rooms[floor - 1] if 0 < floor <= len(rooms) else None,
                top=floor == len(rooms),
                seats=tuple(seat for seat, at in standing.items() if at == (column, floor)),
                way=ways.get((column, floor)),
                site=(column, floor) in sites,
            )
            for column, rooms in enumerate(view.columns)
        ]
        for floor in range(view.goal, -1, -1)
    ]


def tokens(names: Mapping[SeatId, str]) -> dict[SeatId, Token]:
    """Pieces bear initials if those all differ, and otherwise numbers."""
    letters = [name[:1].upper()[:1] for name in names.values()]
    if len(set(letters)) < len(letters):
        letters = [str(number) for number in range(1, len(names) + 1)]
    return {seat: Token(look, letters[look]) for look, seat in enumerate(names)}
