"""A crawl from end to end: who is awaited, and which clause governs each move.

The clauses are in `sharing` (X1 to X3, C2), `dungeon` (C3), `turn` (C4 to C6), `challenge` (C5, C8)
and `ending` (C7), and their order is in `rounds`. They leave words to `narration`, and counts to
`records`.
"""

from collections.abc import Mapping
from random import Random

from tablegames.engine import Chance, Dice, Move, SeatId, Waiting, require, roll
from tablegames.mechanics import auction
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.mechanics.timetable import Timetable, When, table_is_at

from . import challenge, dungeon, rounds, sharing, turn
from .moves import Draw, Pass, Place, Rest, Walk, Write
from .setup import CrawlSetup
from .state import (
    BID,
    DRAW,
    HEROES,
    LOCATIONS,
    MANUAL,
    OVER,
    PLACE,
    ROLL,
    WALK,
    WRITE,
    Crawl,
    Player,
    Result,
    Step,
)

STEP_NAMES: Mapping[Step, str] = {
    DRAW: "Drawing the cards",
    HEROES: "Heroes",
    LOCATIONS: "Locations",
    BID: "Bids to place",
    PLACE: "Placing a location",
    WALK: "The hero's move",
    ROLL: "The challenge",
    MANUAL: "Free text",
    WRITE: "Writing locations",
    OVER: "Game over",
}

_TIMETABLE = Timetable(
    When(Draw, {DRAW}, "X1"),
    When(auction.MOVES, {HEROES, LOCATIONS, BID}, "X3"),
    When(Place, {PLACE}, "C4"),
    When((Walk, Rest), {WALK}, "C5"),
    When(Dice, {ROLL}, "C5"),
    When((Adjust, Applied), {MANUAL}, "X4"),
    When((Write, Pass), {WRITE}, "X1"),
    meanwhile=table_is_at(STEP_NAMES),
)


def start(setup: CrawlSetup) -> Crawl:
    sharing.check_cards(setup)
    dungeon.check_room(setup)
    challenge.check_fair_fights(setup)
    require(set(setup.writers.values()) <= set(setup.seats), "A writer must have a seat.", "C8")
    player = Player(health=setup.health, menace=setup.menace)
    return Crawl(setup, dict.fromkeys(setup.seats, player), writers=setup.writers)


def waiting_for(crawl: Crawl) -> Waiting:
    step, name = crawl.step, STEP_NAMES[crawl.step]
    if crawl.round and step is not OVER:
        name = f"Round {crawl.round}, turn {crawl.turns}: {name}"
    if crawl.auction:
        return auction.waiting_for(crawl.auction, name)
    if step is ROLL:
        return Waiting(name, chance=True, dice=crawl.setup.dice, roller=crawl.active)
    together = name if step is WRITE else ""
    return Waiting(
        name, crawl.asked, chance=step is DRAW, together=together, by_hand=step is MANUAL
    )


def chance(crawl: Crawl, rng: Random) -> Chance:
    if crawl.auction:
        return auction.chance(crawl.auction, rng)
    setup = crawl.setup
    return sharing.draw(setup, rng) if crawl.step is DRAW else roll(setup.dice, rng)


def apply(crawl: Crawl, seat: SeatId, move: Move) -> Crawl:
    _TIMETABLE.check(move, crawl.step)
    if crawl.auction:
        return rounds.bidding(crawl, auction.apply(crawl.auction, seat, move))
    match move:
        case Draw():
            return rounds.sell_heroes(sharing.lay_out(crawl, move))
        case Place(card, x, y):
            return turn.place(crawl, seat, card, (x, y))
        case Walk(x, y):
            return rounds.after_walk(turn.walk(crawl, (x, y)))
        case Rest():
            return rounds.end_turn(turn.rest(crawl))
        case Dice(faces):
            return rounds.after_roll(challenge.roll(crawl, faces))
        case Adjust():
            return turn.adjust(crawl, move)
        case Write(card=location):
            return rounds.done_writing(sharing.write(crawl, seat, location), seat)
        case Pass():
            return rounds.done_writing(crawl, seat)
    assert isinstance(move, Applied)
    return rounds.end_turn(crawl)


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
        or (before.step is WRITE and after.step is not WRITE)
        or after.step is OVER
    )
