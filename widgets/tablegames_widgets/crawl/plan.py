"""The dungeon laid out for drawing: a grid just large enough for all that is on it."""

from dataclasses import dataclass

from tablegames.crawl import CrawlView
from tablegames.crawl.state import ENTRANCE, Square, Tile
from tablegames.crawl.view import Route
from tablegames.engine import SeatId


@dataclass(frozen=True)
class Cell:
    square: Square
    column: int
    row: int
    tile: Tile | None
    site: bool
    """Empty, and a location may be placed here."""
    route: Route | None
    heroes: tuple[SeatId, ...]
    doors: tuple[str, ...]
    """Only east and south, so that each is drawn once."""

    @property
    def bearing(self) -> str:
        """For someone who cannot see the map: "2 east and 1 north"."""
        x, y = self.square
        ways = ((x, "east" if x > 0 else "west"), (y, "south" if y > 0 else "north"))
        return " and ".join(f"{abs(steps)} {way}" for steps, way in ways if steps)


@dataclass(frozen=True)
class Plan:
    columns: int
    rows: int
    cells: tuple[Cell, ...]
    """In reading order, which is also the keyboard's."""


def plan_of(view: CrawlView) -> Plan:
    tiles = {tile.square: tile for tile in view.tiles}
    routes = {route.square: route for route in view.walks}
    standing = {seat: player.square for seat, player in view.players.items() if not player.out}
    built = {ENTRANCE, *tiles}
    squares = sorted({*built, *view.sites}, key=lambda square: square[::-1])
    left, top = min(x for x, _ in squares), min(y for _, y in squares)

    def cell(square: Square) -> Cell:
        x, y = square
        sides = {"east": (x + 1, y), "south": (x, y + 1)} if square in built else {}
        return Cell(
            square,
            column=x - left + 1,
            row=y - top + 1,
            tile=tiles.get(square),
            site=square not in built,
            route=routes.get(square),
            heroes=tuple(seat for seat, at in standing.items() if at == square),
            doors=tuple(side for side, beyond in sides.items() if beyond in built),
        )

    cells = tuple(map(cell, squares))
    return Plan(max(each.column for each in cells), max(each.row for each in cells), cells)
