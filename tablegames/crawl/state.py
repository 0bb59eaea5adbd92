"""Everything that changes as a crawl is played."""

from enum import StrEnum
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from tablegames.engine import SeatId, Value
from tablegames.mechanics.auction import Auction
from tablegames.mechanics.chronicle import Line

from .cards import Hero, Location
from .setup import HEALTH, MENACE, CrawlSetup

Square = tuple[int, int]
"""Columns right of the entrance, and rows below it."""

ENTRANCE: Square = (0, 0)


class Step(StrEnum):
    DRAW = "draw"
    HEROES = "heroes"
    LOCATIONS = "locations"
    BID = "bid"
    PLACE = "place"
    WALK = "walk"
    ROLL = "roll"
    MANUAL = "manual"
    WRITE = "write"
    OVER = "over"


# Every move asks for several, and Python 3.11 is slow to find a member on its class.
DRAW, HEROES, LOCATIONS, BID, PLACE, WALK, ROLL, MANUAL, WRITE, OVER = Step


class Player(Value):
    hero: Hero | None = None
    hand: tuple[Location, ...] = ()
    health: int = HEALTH
    menace: int = MENACE
    gold: int = 0
    square: Square = ENTRANCE
    out: bool = False
    written: int = 0
    # The rest are for `records`.
    tries: int = 0
    clears: int = 0
    loot: int = 0

    def score(self, menace_per_gold: int) -> int:
        """Gold, counting what unspent menace turns into at the end (C7)."""
        return self.gold + self.menace // menace_per_gold


class Tile(Value):
    """A location on the map."""

    square: Square
    card: Location
    keeper: SeatId
    cleared_by: SeatId = ""
    # The rest are for `records`.
    tries: int = 0
    harm: int = 0
    earned: int = 0
    """The gold that it has brought its keeper."""


class Odds(Value):
    """A hero's chance in a challenge: `ways` of all the `rolls` are `need` or more."""

    need: int
    ways: int
    rolls: int

    @property
    def chance(self) -> float:
        return self.ways / self.rolls


class Attempt(Value):
    """A challenge. `faces` is empty until the dice are rolled."""

    seat: SeatId
    card: Location
    square: Square
    back: Square
    odds: Odds
    faces: tuple[int, ...] = ()

    @property
    def cleared(self) -> bool:
        return sum(self.faces) >= self.odds.need and bool(self.faces)


class Reckoning(Value):
    """What a rolled challenge brings about, beyond the location's own gold or damage."""

    attempt: Attempt
    keeper: SeatId
    writer: SeatId
    toll: int
    cut: int
    healing: int
    applause: int


class Purchase(Value):
    card: Hero | Location
    buyer: SeatId
    price: int
    bids: dict[SeatId, int]


class Result(Value):
    ending: Literal["last_standing", "all_placed"]
    winners: tuple[SeatId, ...]
    scores: dict[SeatId, int]
    rounds: int
    turns: int


class Crawl(Value):
    setup: CrawlSetup
    players: dict[SeatId, Player]
    step: Step = Step.DRAW
    heroes: dict[str, Hero] = field(default_factory=dict)
    locations: dict[str, Location] = field(default_factory=dict)
    writers: dict[str, SeatId] = field(default_factory=dict)
    auction: Auction | None = None
    purchases: tuple[Purchase, ...] = ()
    tiles: tuple[Tile, ...] = ()
    round: int = 0
    turns: int = 0
    active: SeatId = ""
    asked: tuple[SeatId, ...] = ()
    attempt: Attempt | None = None
    fresh: tuple[Location, ...] = ()
    """Written since the round ended, and not yet shared out."""
    chronicle: tuple[Line, ...] = ()
    result: Result | None = None

    @property
    def threat(self) -> int:
        """The health that the dark takes from a hero who clears nothing in a turn (C6)."""
        dark_rounds = self.round + 1 - self.setup.dark_from
        return self.setup.threat_step * dark_rounds if dark_rounds > 0 else 0

    @property
    def standing(self) -> tuple[SeatId, ...]:
        return tuple([seat for seat, player in self.players.items() if not player.out])

    @property
    def hero(self) -> Hero:
        """The one whose turn it is."""
        hero = self.players[self.active].hero
        assert hero is not None
        return hero

    def with_player(self, seat: SeatId, **changes: object) -> "Crawl":
        return replace(self, players={**self.players, seat: replace(self.players[seat], **changes)})

    def with_gold(self, seat: SeatId, change: int) -> "Crawl":
        return self.with_player(seat, gold=self.players[seat].gold + change)

    def with_tile(self, square: Square, **changes: object) -> "Crawl":
        tiles = [replace(tile, **changes) if tile.square == square else tile for tile in self.tiles]
        return replace(self, tiles=tuple(tiles))

    def asking(self, step: Step, *seats: SeatId) -> "Crawl":
        return replace(self, step=step, asked=seats)
