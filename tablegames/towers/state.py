"""The tower and its climbers."""

from enum import StrEnum
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from tablegames.engine import SeatId, Value
from tablegames.mechanics.auction import Auction, Sale
from tablegames.mechanics.chronicle import Line

from .cards import Room
from .setup import STAMINA, WIDTH, TowersSetup


class Step(StrEnum):
    STOCK = "stock"
    AUCTION = "auction"
    ORDER = "order"
    BUILD = "build"
    MOVE = "move"
    CLIMB = "climb"
    SHOVE = "shove"
    MANUAL = "manual"
    WRITE = "write"
    OVER = "over"


# Every move asks for several, and Python 3.11 is slow to find a member on its class.
STOCK, AUCTION, ORDER, BUILD, MOVE, CLIMB, SHOVE, MANUAL, WRITE, OVER = Step


class Climber(Value):
    seat: SeatId
    column: int = 0
    """From 0, on the left. It means nothing on the ground."""
    floor: int = 0
    """0 is the ground."""
    stamina: int = STAMINA
    grip: int = 0
    """Added to climbs, and gained by each failure since the last success (T4)."""
    hand: tuple[Room, ...] = ()
    arrived: int = 0
    """The tower's `clock` when the piece last changed floor (T6)."""
    writes: int = 0


class Built(Value):
    """A room in the tower and, for `records`, what it has done so far."""

    room: Room
    builder: SeatId
    column: int
    floor: int
    lifted: int = 0
    """Its builder's climbs into it."""
    passed: int = 0
    """Rivals' climbs into it."""
    stopped: int = 0
    """Rivals' failed climbs."""
    earned: int = 0
    """Stamina that it gave its builder."""


class Attempt(Value):
    """A climb that waits for its die."""

    column: int
    stamina: int
    needs: int


class Climb(Value):
    """How an attempt came out."""

    seat: SeatId
    built: Built
    stamina: int
    face: int | None
    """None if it could not fail."""
    made: bool
    toll: int
    fall: int


Ending = Literal["goal", "rooms"]


class Tower(Value):
    setup: TowersSetup
    climbers: dict[SeatId, Climber]
    writers: dict[str, SeatId]
    step: Step = Step.STOCK
    rooms: dict[str, Room] = field(default_factory=dict)
    """Every room in this game, by id."""
    auction: Auction | None = None
    sales: tuple[Sale, ...] = ()
    """From the auctions that are over."""
    columns: tuple[tuple[Built, ...], ...] = ((),) * WIDTH
    round: int = 0
    last_round: int = 0
    """0 until a round begins with nothing left to build."""
    reached: bool = False
    """Whether a piece has reached the goal floor."""
    order: tuple[SeatId, ...] = ()
    turn: int = 0
    moves_left: int = 0
    attempt: Attempt | None = None
    reading: Room | None = None
    """The room whose free text is being applied."""
    to_write: tuple[SeatId, ...] = ()
    written: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    clock: int = 0
    chronicle: tuple[Line, ...] = ()
    first_order: tuple[SeatId, ...] = ()
    """The order of the first round, which is drawn by lot."""

    @property
    def goal(self) -> int:
        return self.setup.goal

    @property
    def active(self) -> Climber:
        return self.climbers[self.order[self.turn]]

    def at(self, column: int, floor: int) -> Built | None:
        if 0 <= column < len(self.columns) and 0 < floor <= len(self.columns[column]):
            return self.columns[column][floor - 1]
        return None


class Result(Value):
    winners: tuple[SeatId, ...]
    """One seat, unless the best never left the ground and have equal stamina."""
    ending: Ending
    decided_by: Literal["height", "stamina", "arrival", "shared"]
    ranking: tuple[SeatId, ...]
    floors: dict[SeatId, int]
    stamina: dict[SeatId, int]
    rounds: int


def with_climber(tower: Tower, climber: Climber) -> Tower:
    return replace(tower, climbers=tower.climbers | {climber.seat: climber})


def with_built(tower: Tower, built: Built) -> Tower:
    columns, floor = list(tower.columns), built.floor
    column = columns[built.column]
    columns[built.column] = (*column[: floor - 1], built, *column[floor:])
    return replace(tower, columns=tuple(columns))


def add_stamina(tower: Tower, seat: SeatId, change: int) -> Tower:
    climber = tower.climbers[seat]
    return with_climber(tower, replace(climber, stamina=climber.stamina + change))


def put(tower: Tower, seat: SeatId, column: int, floor: int) -> Tower:
    """Set a piece down, with none of the effects of entering a room."""
    climber, clock = tower.climbers[seat], tower.clock + 1
    arrived = climber.arrived if floor == climber.floor else clock
    tower = replace(tower, clock=clock, reached=tower.reached or floor == tower.goal)
    return with_climber(tower, replace(climber, column=column, floor=floor, arrived=arrived))
