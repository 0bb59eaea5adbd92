"""Ready strategies. The lab shows each docstring, and copies the code for pupils to change."""

from collections.abc import Callable

from .me import Me

Strategy = Callable[[Me], str]


def roller(me: Me) -> str:
    """Always rolls, and never plays a card."""
    if me.can("roll"):
        return "roll"
    return "wait"


def escaper(me: Me) -> str:
    """Always rolls, but uses a card to leave jail."""
    if me.can("free"):
        return "free"
    if me.can("roll"):
        return "roll"
    return "wait"


def booster(me: Me) -> str:
    """Takes a +2 before every roll that it can."""
    if me.can("free"):
        return "free"
    if me.can("boost") and me.bonus == 0:
        return "boost"
    if me.can("roll"):
        return "roll"
    return "wait"


def meddler(me: Me) -> str:
    """Makes the leader miss a turn whenever it can."""
    for choice in ["free", "miss", "roll"]:
        if me.can(choice):
            return choice
    return "wait"


def gambler(me: Me) -> str:
    """Picks any legal move at random."""
    return me.choices[int(me.luck * len(me.choices))]


def planner(me: Me) -> str:
    """Saves its cards until a rival rolls high."""
    if me.can("free"):
        return "free"
    if me.best_roll >= 5 + me.bonus:
        for choice in ["dibs", "boost", "miss"]:
            if me.can(choice):
                return choice
    if me.can("roll"):
        return "roll"
    return "wait"


READY: dict[str, Strategy] = {
    each.__name__: each for each in (roller, escaper, booster, meddler, gambler, planner)
}
