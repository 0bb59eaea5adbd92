"""What a seat, the facilitator or the audience may see."""

from functools import lru_cache

from msgspec import field

from tablegames.engine import SeatId, Value
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Auction, AuctionView, Sale
from tablegames.mechanics.chronicle import Line

from . import building, climbing, ending, records
from .cards import Room
from .records import Record
from .setup import TowersSetup
from .state import (
    AUCTION,
    BUILD,
    MANUAL,
    MOVE,
    ORDER,
    OVER,
    STOCK,
    WRITE,
    Attempt,
    Built,
    Result,
    Step,
    Tower,
)


class Piece(Value):
    seat: SeatId
    column: int
    floor: int
    stamina: int
    grip: int
    held: int
    """How many rooms are in its player's hand."""


class Odds(Value):
    stamina: int
    needs: int
    """The lowest face that climbs, or 7 if none does."""

    @property
    def sixths(self) -> int:
        return 7 - self.needs

    @property
    def chance(self) -> float:
        return self.sixths / 6


class Way(Value):
    """A legal move: `Go(column, floor, stamina)`."""

    column: int
    floor: int
    direction: str
    """One of up, down, left and right."""
    odds: tuple[Odds, ...] = ()
    """For a climb: each amount of stamina from 0 until it is certain, or there is no more."""
    rivals: tuple[SeatId, ...] = ()
    """Who would be shoved."""


class Site(Value):
    """Where any room in the hand may be built: `Build(room.id, column)`."""

    column: int
    floor: int


class Ascent(Value):
    """The house rules that decide how far a turn can take a piece."""

    moves_a_turn: int
    rivals_add: int
    sure_roll: int
    stamina: int
    """What everyone started with."""
    rooms: int
    """In the whole game."""


_USUAL = TowersSetup(())


class TowersView(Value):
    seat: SeatId
    step: Step
    round: int
    goal: int
    final_round: bool
    order: tuple[SeatId, ...]
    active: SeatId
    """Whose turn it is, or "" outside a turn."""
    moves_left: int
    columns: tuple[tuple[Built, ...], ...]
    """Left to right, each from floor 1 upwards."""
    pieces: dict[SeatId, Piece]
    hand: tuple[Room, ...]
    dice: tuple[int, ...]
    chronicle: tuple[Line, ...]
    sites: tuple[Site, ...] = ()
    ways: tuple[Way, ...] = ()
    """The active piece's. Like `sites`, everyone may see them."""
    attempt: Attempt | None = None
    reading: Room | None = None
    counters: tuple[str, ...] = ()
    """What a manual move may change just now."""
    writes_left: int = 0
    to_write: tuple[SeatId, ...] = ()
    auction: AuctionView | None = None
    lots: dict[str, Room] = field(default_factory=dict)
    """Every auctioned room, by id. Empty with a shuffle."""
    writers: dict[str, SeatId] = field(default_factory=dict)
    sales: tuple[Sale, ...] = ()
    """From the auctions that are over. Empty with a shuffle."""
    records: tuple[Record, ...] = ()
    result: Result | None = None
    last_round: int = 0
    """0 until a round begins with nothing left to build."""
    ascent: Ascent = Ascent(
        _USUAL.moves_a_turn, _USUAL.rivals_add, _USUAL.sure_roll, _USUAL.stamina, 0
    )


_OUTSIDE_A_TURN = {STOCK, AUCTION, ORDER, WRITE, OVER}


def view(tower: Tower, seat: SeatId) -> TowersView:
    setup, step, me, sale = tower.setup, tower.step, tower.climbers.get(seat), tower.auction
    active = "" if step in _OUTSIDE_A_TURN else tower.order[tower.turn]
    pieces = _pieces_at_auction(tower, sale) if sale else _pieces(tower)
    hand = me.hand if me else ()
    if sale:
        hand += tuple([tower.rooms[each.lot] for each in sale.sales if each.buyer == seat])
    sites = _sites(tower) if step is BUILD else ()
    ways = _ways(tower) if step is MOVE else ()
    reading, counters = (tower.reading, climbing.COUNTERS) if step is MANUAL else (None, ())
    writes_left = setup.writes_each - me.writes if me and setup.writing else 0
    auctioned = setup.sharing == "auction"
    bidding = auction.view(sale, seat) if sale and auctioned else None
    lots, writers, sales = (tower.rooms, tower.writers, tower.sales) if auctioned else ({}, {}, ())
    deeds = records.of_every_room(tower) if step is OVER else ()
    result = ending.result(tower) if step is OVER else None
    ascent = Ascent(
        setup.moves_a_turn, setup.rivals_add, setup.sure_roll, setup.stamina, len(tower.rooms)
    )
    # By position: Python passes this many keywords through a dict, at three times the cost.
    return TowersView(
        seat,
        step,
        tower.round,
        setup.goal,
        ending.is_last_round(tower),
        tower.order,
        active,
        tower.moves_left,
        tower.columns,
        pieces,
        hand,
        tower.dice,
        tower.chronicle,
        sites,
        ways,
        tower.attempt,
        reading,
        counters,
        writes_left,
        tower.to_write,
        bidding,
        lots,
        writers,
        sales,
        deeds,
        result,
        tower.last_round,
        ascent,
    )


def _pieces(tower: Tower) -> dict[SeatId, Piece]:
    return {
        seat: Piece(seat, each.column, each.floor, each.stamina, each.grip, len(each.hand))
        for seat, each in tower.climbers.items()
    }


def _pieces_at_auction(tower: Tower, sale: Auction) -> dict[SeatId, Piece]:
    """As they will be when the rooms sold so far are paid for and handed over."""
    paid, won = dict.fromkeys(tower.climbers, 0), dict.fromkeys(tower.climbers, 0)
    for sold in sale.sales:
        paid[sold.buyer] += sold.price
        won[sold.buyer] += 1
    return {
        seat: Piece(
            seat, c.column, c.floor, c.stamina - paid[seat], c.grip, len(c.hand) + won[seat]
        )
        for seat, c in tower.climbers.items()
    }


def _sites(tower: Tower) -> tuple[Site, ...]:
    columns = building.open_columns(tower)
    return tuple([Site(each, len(tower.columns[each]) + 1) for each in columns])


def _ways(tower: Tower) -> tuple[Way, ...]:
    me, setup, ways = tower.active, tower.setup, []
    shovable: dict[tuple[int, int], tuple[SeatId, ...]] = {}
    for seat, other in tower.climbers.items():
        if other.floor and setup.shove_floors:
            place = other.column, other.floor
            shovable[place] = (*shovable.get(place, ()), seat)
    for place in climbing.destinations(tower):
        column, floor = place
        odds: tuple[Odds, ...] = ()
        if floor > me.floor:
            direction = "up"
            target = climbing.target(tower.columns[column][floor - 1], me.seat, setup.rivals_add)
            odds = _odds(target - me.grip, me.stamina, setup.sure_roll)
        else:
            direction = "down" if floor < me.floor else "left" if column < me.column else "right"
        ways.append(Way(column, floor, direction, odds, shovable.get(place, ())))
    return tuple(ways)


@lru_cache(maxsize=1024)
def _odds(target: int, stamina: int, sure_roll: int) -> tuple[Odds, ...]:
    spends = range(min(stamina, max(0, target - 1)) + 1)
    return tuple(Odds(spend, climbing.face_needed(target, spend, sure_roll)) for spend in spends)
