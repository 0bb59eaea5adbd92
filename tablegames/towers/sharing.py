"""Which rooms are in the game, and who gets them (X1 to X3, T2)."""

from functools import reduce
from random import Random

from msgspec.structs import replace

from tablegames.engine import CHANCE, Chance, Move, SeatId, require
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Auction, Bid, Shuffle, Tiebreak

from . import content, narration
from .cards import Room
from .moves import Stock
from .setup import TowersSetup
from .state import AUCTION, ORDER, Tower, with_climber


def with_rooms(setup: TowersSetup, rooms: tuple[Room, ...]) -> TowersSetup:
    """X1: the same game, with these of the players' own rooms."""
    writers = {room.id: setup.writers[room.id] for room in rooms if room.id in setup.writers}
    return replace(setup, rooms=rooms, writers=writers)


def check_enough_rooms(setup: TowersSetup) -> None:
    needed = len(setup.seats) * setup.share
    there_are = len({room.id for room in (*setup.rooms, *content.rooms())})
    require(
        needed <= there_are,
        f"{len(setup.seats)} players with {setup.share} rooms each need {needed}, "
        f"and there are only {there_are}. Take fewer, or write more.",
        "T2",
    )


def _on_offer(setup: TowersSetup) -> tuple[dict[str, Room], dict[str, Room], int]:
    """The rooms that must be played with, those to draw the rest from, and how many to draw."""
    needed = len(setup.seats) * setup.share
    own = {room.id: room for room in setup.rooms}
    if len(own) >= needed:
        return {}, own, needed
    return own, {room.id: room for room in content.rooms() if room.id not in own}, needed - len(own)


def draw_stock(tower: Tower, rng: Random) -> Stock:
    """X1, T2: the players' own rooms come first, and ready-made ones fill each share."""
    certain, spare, count = _on_offer(tower.setup)
    return Stock((*certain, *rng.sample(list(spare), count)))


def stock(tower: Tower, ids: tuple[str, ...]) -> Tower:
    certain, spare, count = _on_offer(tower.setup)
    known = certain | spare
    require(
        len(set(ids)) == len(ids) == len(certain) + count and set(certain) <= set(ids) <= {*known},
        "Those are not the rooms for this game.",
        "X1",
    )
    tower = replace(tower, rooms={id: known[id] for id in ids})
    return offer(tower, ids, tower.setup.seats, tower.setup.share)


def offer(tower: Tower, lots: tuple[str, ...], seats: tuple[SeatId, ...], share: int) -> Tower:
    """X2: by auction or by shuffle. T2: bids are paid from the stamina that climbs."""
    kept = tower.setup.stamina_kept
    purses = {seat: max(0, tower.climbers[seat].stamina - kept) for seat in seats}
    dealt = tower.setup.sharing == "shuffle"
    sale = auction.start(lots, purses, share=share, currency="stamina", dealt=dealt)
    return _settle(replace(tower, step=AUCTION), sale)


def write(tower: Tower, seat: SeatId, room: Room) -> Tower:
    """X1: a room written between rounds."""
    id, number = room.id, 0
    while id in tower.rooms:
        number += 1
        id = f"written-{number}"
    climber = tower.climbers[seat]
    tower = replace(
        with_climber(tower, replace(climber, writes=climber.writes + 1)),
        rooms=tower.rooms | {id: replace(room, id=id)},
        writers=tower.writers | {id: seat},
        written=(*tower.written, id),
    )
    return narration.writes(tower, seat)


def chance(tower: Tower, sale: Auction, rng: Random) -> Chance:
    return Tiebreak(rng.choice(_tied(tower, sale))) if sale.shuffled else auction.chance(sale, rng)


def apply(tower: Tower, sale: Auction, seat: SeatId, move: Move) -> Tower:
    if isinstance(move, Shuffle) and not sale.dealt and set(move.lots) <= set(tower.rooms):
        move = _boldest_first(tower, move)
    after = auction.apply(sale, seat, move)
    if isinstance(move, Tiebreak):
        require(move.buyer in _tied(tower, sale), "That player is not in the draw.", "X3")
    return _settle(tower, after)


def _boldest_first(tower: Tower, shuffle: Shuffle) -> Shuffle:
    """X3: sold late, a bold room could go free to the last player with space for it."""
    return Shuffle(tuple(sorted(shuffle.lots, key=lambda id: -tower.rooms[id].boldness)))


def _tied(tower: Tower, sale: Auction) -> list[SeatId]:
    """X3: a room that nobody wants goes to its writer, or else to the richest bidder."""
    top, writer = max(sale.bids.values()), tower.writers.get(sale.lots[0])
    tied = [seat for seat in sale.bidders if sale.bids[seat] == top]
    if top:
        return tied
    if writer in tied:
        return [writer]
    most = max(sale.purses[seat] for seat in tied)
    return [seat for seat in tied if sale.purses[seat] == most]


def _settle(tower: Tower, sale: Auction) -> Tower:
    while not sale.over:
        writer, to_bid = tower.writers.get(sale.lots[0]), sale.to_bid
        if writer in to_bid:
            sale = auction.apply(sale, writer, Bid(0))  # X3: nobody bids for their own room.
        elif not sale.shuffled or to_bid or len(tied := _tied(tower, sale)) > 1:
            return replace(tower, auction=sale)
        else:
            sale = auction.apply(sale, CHANCE, Tiebreak(tied[0]))
    return _hand_over(tower, sale)


def _hand_over(tower: Tower, sale: Auction) -> Tower:
    """X3: only the buyers pay."""
    climbers = {
        seat: replace(
            climber,
            stamina=climber.stamina - sale.spent(seat),
            hand=(*climber.hand, *(tower.rooms[id] for id in sale.won(seat))),
        )
        for seat, climber in tower.climbers.items()
    }
    tower = reduce(narration.takes, sale.sales, tower)
    sales = (*tower.sales, *sale.sales)
    return replace(tower, step=ORDER, auction=None, climbers=climbers, sales=sales)
