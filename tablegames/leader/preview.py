"""The odds of a draft order in an open game, from one seat's view alone."""

from random import Random

from msgspec.structs import replace

from tablegames.engine import Refusal, Value

from .body import Location, Row, other
from .cells import whole_number
from .orders import check, whole
from .simulator.interactions import MAX_SEED
from .state import Orders
from .turn import after_interactions, before_interactions, interactions, stimulation
from .verdict import owner, verdict
from .view import LeaderView

MAX_RUNS = 5000
ASSUMES = (
    "These odds assume that the other side sends each colour, whole, to a random location, "
    "destroys nothing and plays no card. A real opponent will do better."
)


class Odds(Value):
    """One location after this turn: the chance that each side holds it."""

    yours: float
    theirs: float


class Preview(Value):
    runs: int
    locations: dict[Location, Odds]
    ahead: float
    """The chance that you would win if the game ended after this turn."""
    assumes: str = ASSUMES


def preview(view: LeaderView, draft: Orders, runs: int = 400, seed: int = 0) -> Preview:
    """Play this turn many times. With one seed, every draft faces the same opposing orders."""
    if view.own is None or (hand := view.own.hand) is None:
        raise Refusal("Only a player with orders to give can preview them.")
    if view.rules is None:
        raise Refusal("There are no odds to show while the rules are a mystery.", "L19")
    runs = whole_number(runs, "The number of runs", 1, MAX_RUNS)
    rng = Random(whole_number(seed, "The seed", 0, MAX_SEED))
    check(hand, draft)

    side, rival = hand.side, replace(hand, side=other(hand.side), cards=0, has_special=False)
    replies = (whole(rival, rng.choices(list(hand.body), k=3)) for _ in range(runs))
    starts = [before_interactions(hand.body, draft, reply) for reply in replies]
    specials = (draft, Orders()) if side == "virus" else (Orders(), draft)
    ends = [
        after_interactions(body, *specials)
        for body in interactions(starts, [stimulation(draft)] * runs, view.rules, view.house, seed)
    ]

    def odds(rows: list[Row]) -> Odds:
        owners = [owner(row) for row in rows]
        return Odds(yours=owners.count(side) / runs, theirs=owners.count(rival.side) / runs)

    return Preview(
        runs,
        {location: odds([body[location] for body in ends]) for location in ends[0]},
        ahead=sum(verdict(body).winner == side for body in ends) / runs,
    )
