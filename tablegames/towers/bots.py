"""Players that see only their seat's view."""

from random import Random

from tablegames.engine import Move
from tablegames.mechanics.auction import Bid
from tablegames.mechanics.manual import Applied

from . import judgement
from .moves import Build, Go, Stop
from .state import BUILD, MANUAL, MOVE
from .view import TowersView


def random(view: TowersView, rng: Random) -> Move:
    if view.auction:
        return Bid(rng.randint(0, view.auction.spare))
    if view.step is BUILD:
        return Build(rng.choice(view.hand).id, rng.choice(view.sites).column)
    if view.step is MANUAL:
        return Applied()
    way = rng.choice((*view.ways, None))
    if way is None:
        return Stop()
    return Go(way.column, way.floor, rng.choice(way.odds).stamina if way.odds else 0)


def sensible(view: TowersView, rng: Random) -> Move:
    if view.auction:
        return Bid(judgement.bid(view, view.auction))
    if view.step is BUILD:
        return judgement.Route(view).build()
    if view.step is MOVE:
        return judgement.Route(view).move()
    return Applied() if view.step is MANUAL else Stop()


def idle(view: TowersView, rng: Random) -> Move:
    """Bids nothing, builds because it must, and never moves. For the balance report."""
    if view.auction:
        return Bid(0)
    return random(view, rng) if view.step in (BUILD, MANUAL) else Stop()


def never_bids(view: TowersView, rng: Random) -> Move:
    """Sensible, except that it always bids nothing. For the balance report."""
    return Bid(0) if view.auction else sensible(view, rng)


BOTS = {"random": random, "sensible": sensible}
