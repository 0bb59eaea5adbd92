"""Dungeons set out by hand."""

from msgspec.structs import replace

from tablegames.crawl import GAME, CrawlSetup, Hero, Location, Step
from tablegames.crawl.moves import Walk
from tablegames.crawl.state import Crawl, Player, Tile
from tablegames.engine import CHANCE, Dice, Match, seat_ids
from tablegames.mechanics.auction import Bid

ANYONE = Hero("anyone", "Anyone", might=2, wits=5, agility=0)
CAVE = Location("cave", "Cave", skill="might", difficulty=9, damage=3, gold=5)
SPARES = tuple(replace(CAVE, id=f"spare-{n}") for n in range(2))
USUAL = CrawlSetup(seat_ids(2))
EAST = Walk(1, 0)
JUST_ENOUGH, ONE_SHORT = Dice((3, 4)), Dice((3, 3))


def begun(players=2, **options):
    match = Match(GAME, CrawlSetup(seat_ids(players), **options), seed=1)
    match.settle()
    return match


def bid(match, *amounts):
    for seat, amount in zip(match.waiting.seats, amounts, strict=True):
        match.play(seat, Bid(amount))
    match.settle()


def facing(card=CAVE, players=3, hand=SPARES, round=1, active="s1", keeper="s2", **options):
    """The active hero is on the entrance, about to move, with the card to the east."""
    seats = seat_ids(players)
    return Crawl(
        CrawlSetup(seats, **options),
        dict.fromkeys(seats, Player(ANYONE, hand)),
        Step.WALK,
        tiles=(Tile((1, 0), card, keeper),),
        round=round,
        active=active,
        asked=(active,),
    )


def play(crawl, *moves):
    for move in moves:
        seat = CHANCE if isinstance(move, Dice) else GAME.waiting_for(crawl).seats[0]
        crawl = GAME.apply(crawl, seat, move)
    return crawl


def cleared(*squares, card=CAVE):
    return tuple(Tile(square, card, "s2", cleared_by="s1") for square in squares)
