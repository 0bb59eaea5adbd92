"""Computer players. Each sees only its own seat's view."""

from random import Random

from tablegames.engine import Move
from tablegames.engine.auction import Bid
from tablegames.engine.manual import Applied
from tablegames.engine.tournament import Bot

from .moves import Pass, Place, Rest, Walk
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


BOTS: dict[str, Bot[CrawlView]] = {"random": random}
