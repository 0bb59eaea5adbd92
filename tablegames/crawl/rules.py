"""Whom the game waits for, and which move does what."""

from collections.abc import Mapping, Set
from random import Random

from tablegames.engine import Chance, Dice, Move, Refusal, SeatId, Waiting, require, roll
from tablegames.mechanics import auction
from tablegames.mechanics.manual import Adjust, Applied

from . import sharing, turn
from .moves import Draw, Pass, Place, Rest, Walk, Write
from .state import Crawl, CrawlSetup, Player, Result, Step

STEP_NAMES: Mapping[Step, str] = {
    Step.DRAW: "Drawing the cards",
    Step.HEROES: "Heroes",
    Step.LOCATIONS: "Locations",
    Step.BID: "Bids to place",
    Step.PLACE: "Placing a location",
    Step.WALK: "The hero's move",
    Step.ROLL: "The challenge",
    Step.MANUAL: "Free text",
    Step.WRITE: "Writing locations",
    Step.OVER: "Game over",
}

_AUCTIONS = {Step.HEROES, Step.LOCATIONS, Step.BID}
_ALLOWED: Mapping[type[Move], tuple[Set[Step], str]] = {
    Draw: ({Step.DRAW}, "X1"),
    **dict.fromkeys(auction.MOVES, (_AUCTIONS, "X3")),
    Place: ({Step.PLACE}, "C4"),
    **dict.fromkeys((Walk, Rest), ({Step.WALK}, "C5")),
    Dice: ({Step.ROLL}, "C5"),
    **dict.fromkeys((Adjust, Applied), ({Step.MANUAL}, "X4")),
    **dict.fromkeys((Write, Pass), ({Step.WRITE}, "X1")),
}


def start(setup: CrawlSetup) -> Crawl:
    sharing.check_cards(setup)
    require(set(setup.writers.values()) <= set(setup.seats), "A writer must have a seat.", "C8")
    return Crawl(setup, dict.fromkeys(setup.seats, Player()), writers=setup.writers)


def waiting_for(crawl: Crawl) -> Waiting:
    step, name = crawl.step, STEP_NAMES[crawl.step]
    if crawl.round and step is not Step.OVER:
        name = f"Round {crawl.round}, turn {crawl.turns}: {name}"
    if crawl.auction:
        return auction.waiting_for(crawl.auction, name)
    return Waiting(
        name,
        crawl.asked,
        chance=step in (Step.DRAW, Step.ROLL),
        dice=2 if step is Step.ROLL else 0,
        together=name if step is Step.WRITE else "",
    )


def chance(crawl: Crawl, rng: Random) -> Chance:
    if crawl.auction:
        return auction.chance(crawl.auction, rng)
    return sharing.draw(crawl.setup, rng) if crawl.step is Step.DRAW else roll(2, rng)


def apply(crawl: Crawl, seat: SeatId, move: Move) -> Crawl:
    steps, clause = _ALLOWED[type(move)]
    if crawl.step not in steps:
        where = STEP_NAMES[crawl.step]
        raise Refusal(f"That cannot be done now. The table is at: {where}.", clause)
    if crawl.auction:
        return turn.bidding(crawl, auction.apply(crawl.auction, seat, move))
    match move:
        case Draw():
            return turn.sell_heroes(sharing.lay_out(crawl, move))
        case Place(card, x, y):
            return turn.place(crawl, seat, card, (x, y))
        case Walk(x, y):
            return turn.walk(crawl, (x, y))
        case Rest():
            return turn.rest(crawl)
        case Dice(faces):
            return turn.roll(crawl, faces)
        case Adjust():
            return turn.adjust(crawl, move)
        case Write() | Pass():
            return turn.write(crawl, seat, move.card if isinstance(move, Write) else None)
    assert isinstance(move, Applied)
    return turn.end_turn(crawl)


def result(crawl: Crawl) -> Result:
    assert crawl.result is not None
    return crawl.result


def winners(crawl: Crawl) -> tuple[SeatId, ...]:
    return result(crawl).winners


def reveals(before: Crawl, after: Crawl) -> bool:
    """Bids have been opened, or a card has left a hand."""
    return (
        auction.reveals(before.auction, after.auction)
        or len(after.tiles) > len(before.tiles)
        or (before.step is Step.WRITE and after.step is not Step.WRITE)
        or after.step is Step.OVER
    )
