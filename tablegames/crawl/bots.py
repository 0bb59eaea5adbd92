"""Computer players. Each sees only its own seat's view."""

from random import Random

from tablegames.engine import Move
from tablegames.mechanics.auction import Bid
from tablegames.mechanics.manual import Applied
from tablegames.simulation.tournament import Bot

from . import judgement
from .moves import Pass, Place, Rest, Walk
from .state import MANUAL, PLACE, WALK
from .view import CrawlView


def random(view: CrawlView, rng: Random) -> Move:
    if view.auction:
        return Bid(rng.randint(0, view.auction.spare // 2))
    if view.step is PLACE:
        return Place(rng.choice(view.hand).card.id, *rng.choice(view.sites))
    if view.step is WALK:
        return rng.choice([Rest(), *[Walk(*route.square) for route in view.walks]])
    return Applied() if view.step is MANUAL else Pass()


def sensible(view: CrawlView, rng: Random) -> Move:
    if view.auction:
        return Bid(judgement.bid(view, view.auction, rng))
    if view.step is PLACE:
        return judgement.place(view, rng)
    if view.step is WALK:
        return judgement.walk(view)
    return Applied() if view.step is MANUAL else Pass()


def idle(view: CrawlView, rng: Random) -> Move:
    """Bids nothing and always rests. For the balance report."""
    return Rest() if view.step is WALK else never_bids(view, rng)


def never_bids(view: CrawlView, rng: Random) -> Move:
    """Sensible, except that it always bids nothing. For the balance report."""
    return Bid(0) if view.auction else sensible(view, rng)


BOTS: dict[str, Bot[CrawlView]] = {"random": random, "sensible": sensible}
