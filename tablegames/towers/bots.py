"""Players that see only their seat's view."""

from random import Random

from tablegames.engine import Move
from tablegames.engine.auction import Bid
from tablegames.engine.manual import Applied

from .moves import Build, Go, Stop
from .state import Step
from .view import TowersView


def random(view: TowersView, rng: Random) -> Move:
    if view.auction:
        return Bid(rng.randint(0, view.auction.spare))
    if view.step is Step.BUILD:
        return Build(rng.choice(view.hand).id, rng.choice(view.sites).column)
    if view.step is Step.MANUAL:
        return Applied()
    way = rng.choice((*view.ways, None))
    if way is None:
        return Stop()
    return Go(way.column, way.floor, rng.choice(way.odds).stamina if way.odds else 0)


BOTS = {"random": random}
