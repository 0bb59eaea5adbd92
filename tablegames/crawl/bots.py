"""Computer players. Each sees only its own seat's view."""

from random import Random

from tablegames.engine import Move
from tablegames.engine.auction import Bid
from tablegames.engine.manual import Applied
from tablegames.engine.tournament import Bot

from .moves import Pass, Place, Rest, Walk
from .sensible import sensible
from .state import Step
from .view import CrawlView


def random(view: CrawlView, rng: Random) -> Move:
    if view.auction:
        return Bid(rng.randint(0, view.auction.spare // 2))
    if view.step is Step.PLACE:
        return Place(rng.choice(view.hand).card.id, *rng.choice(view.sites))
    if view.step is Step.WALK:
        return rng.choice([Rest(), *[Walk(*route.square) for route in view.walks]])
    return Applied() if view.step is Step.MANUAL else Pass()


def idle(view: CrawlView, rng: Random) -> Move:
    """Bids nothing and always rests. It is here to be beaten, like `never_bidding`."""
    return Rest() if view.step is Step.WALK else never_bidding(view, rng)


def never_bidding(view: CrawlView, rng: Random) -> Move:
    return Bid(0) if view.auction else sensible(view, rng)


BOTS: dict[str, Bot[CrawlView]] = {"random": random, "sensible": sensible}
