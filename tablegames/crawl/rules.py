"""Whom the game waits for, and which move does what."""

from collections.abc import Mapping, Set
from random import Random

from msgspec.structs import replace

from tablegames.engine import Chance, Dice, Move, Refusal, SeatId, Waiting, auction, require, roll
from tablegames.engine.manual import Adjust, Applied

from . import supply, turn
from .moves import COUNTERS, Draw, Pass, Place, Rest, Walk, Write
from .state import HEALTH, Crawl, Outcome, Step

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
    return supply.draw(crawl.setup, rng) if crawl.step is Step.DRAW else roll(2, rng)


def apply(crawl: Crawl, seat: SeatId, move: Move) -> Crawl:
    steps, clause = _ALLOWED[type(move)]
    if crawl.step not in steps:
        where = STEP_NAMES[crawl.step]
        raise Refusal(f"That cannot be done now. The table is at: {where}.", clause)
    if crawl.auction:
        return turn.bidding(crawl, auction.apply(crawl.auction, seat, move))
    match move:
        case Draw():
            return turn.sell_heroes(supply.lay_out(crawl, move))
        case Place(card, x, y):
            return turn.place(crawl, seat, card, (x, y))
        case Walk(x, y):
            return turn.walk(crawl, (x, y))
        case Rest():
            return turn.rest(crawl)
        case Dice(faces):
            return turn.roll(crawl, faces)
        case Adjust():
            return _adjust(crawl, move)
        case Write() | Pass():
            return turn.write(crawl, seat, move.card if isinstance(move, Write) else None)
    assert isinstance(move, Applied)
    return turn.end_turn(crawl)


def _adjust(crawl: Crawl, move: Adjust) -> Crawl:
    require(move.whose in crawl.standing, "That player has no hero in the game.", "X4")
    require(move.counter in COUNTERS, "Only health, gold and menace can be changed by hand.", "X4")
    player = crawl.players[move.whose]
    value = getattr(player, move.counter) + move.change
    require(value >= 0, f"Nobody can have less than 0 {move.counter}.", "X4")
    require(move.counter != "health" or value <= HEALTH, f"Health stops at {HEALTH}.", "X4")
    players = {**crawl.players, move.whose: replace(player, **{move.counter: value})}
    words = f"has {move.counter} changed by hand: {move.change:+}"
    return replace(crawl, players=players).saying(move.whose, words)


def reveals(before: Crawl, after: Crawl) -> bool:
    """Bids have been opened, or a card has left a hand."""
    return (
        auction.reveals(before.auction, after.auction)
        or len(after.tiles) > len(before.tiles)
        or (before.step is Step.WRITE and after.step is not Step.WRITE)
        or after.step is Step.OVER
    )


def result(crawl: Crawl) -> Outcome:
    assert crawl.outcome is not None
    return crawl.outcome
