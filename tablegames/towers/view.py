"""What a seat, the facilitator or the audience may see."""

from msgspec import field

from tablegames.engine import SeatId, Value
from tablegames.mechanics import auction
from tablegames.mechanics.auction import AuctionView, Sale
from tablegames.mechanics.chronicle import Line

from . import building, climbing, ending, records
from .cards import Room
from .records import Record
from .setup import TowersSetup
from .state import Attempt, Built, Result, Step, Tower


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


def _ascent(setup: TowersSetup) -> Ascent:
    return Ascent(setup.moves_a_turn, setup.rivals_add, setup.sure_roll, setup.stamina)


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
    ascent: Ascent = _ascent(TowersSetup(()))


_OUTSIDE_A_TURN = {Step.STOCK, Step.AUCTION, Step.ORDER, Step.WRITE, Step.OVER}


def view(tower: Tower, seat: SeatId) -> TowersView:
    setup, step, me, sale = tower.setup, tower.step, tower.climbers.get(seat), tower.auction
    auctioned, over = tower.setup.sharing == "auction", step is Step.OVER
    return TowersView(
        seat=seat,
        step=step,
        round=tower.round,
        goal=tower.goal,
        final_round=ending.is_last_round(tower),
        order=tower.order,
        active="" if step in _OUTSIDE_A_TURN else tower.order[tower.turn],
        moves_left=tower.moves_left,
        columns=tower.columns,
        pieces=_pieces(tower),
        hand=_hand(tower, seat) if me else (),
        dice=tower.dice,
        chronicle=tower.chronicle,
        sites=_sites(tower) if step is Step.BUILD else (),
        ways=_ways(tower) if step is Step.MOVE else (),
        attempt=tower.attempt,
        reading=tower.reading if step is Step.MANUAL else None,
        counters=climbing.COUNTERS if step is Step.MANUAL else (),
        writes_left=setup.writes_each - me.writes if me and tower.setup.writing else 0,
        to_write=tower.to_write,
        auction=auction.view(sale, seat) if sale and auctioned else None,
        lots=tower.rooms if auctioned else {},
        writers=tower.writers if auctioned else {},
        sales=tower.sales if auctioned else (),
        records=records.of_every_room(tower) if over else (),
        result=ending.result(tower) if over else None,
        ascent=_ascent(setup),
    )


def _pieces(tower: Tower) -> dict[SeatId, Piece]:
    sale = tower.auction
    buyers = [each.buyer for each in sale.sales] if sale else []
    return {
        seat: Piece(
            seat,
            each.column,
            each.floor,
            each.stamina - sale.spent(seat) if sale else each.stamina,
            each.grip,
            len(each.hand) + buyers.count(seat),
        )
        for seat, each in tower.climbers.items()
    }


def _hand(tower: Tower, seat: SeatId) -> tuple[Room, ...]:
    bought = tower.auction.won(seat) if tower.auction else ()
    return (*tower.climbers[seat].hand, *[tower.rooms[id] for id in bought])


def _sites(tower: Tower) -> tuple[Site, ...]:
    return tuple(Site(each, len(tower.columns[each]) + 1) for each in building.open_columns(tower))


def _ways(tower: Tower) -> tuple[Way, ...]:
    me, setup, ways = tower.active, tower.setup, []
    for column, floor in climbing.destinations(tower):
        odds: tuple[Odds, ...] = ()
        if floor > me.floor:
            direction = "up"
            target = (
                climbing.target(tower.columns[column][floor - 1], me.seat, setup.rivals_add)
                - me.grip
            )
            spends = range(min(me.stamina, max(0, target - 1)) + 1)
            odds = tuple(
                [
                    Odds(spend, climbing.face_needed(target, spend, setup.sure_roll))
                    for spend in spends
                ]
            )
        else:
            direction = "down" if floor < me.floor else "left" if column < me.column else "right"
        rivals = [
            seat
            for seat, other in tower.climbers.items()
            if floor and setup.shove_floors and other.floor == floor and other.column == column
        ]
        ways.append(Way(column, floor, direction, odds, tuple(rivals)))
    return tuple(ways)
