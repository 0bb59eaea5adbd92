"""The tower as floors of places, ready to draw."""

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
