"""Luck or skill?"""

from functools import partial

from tablegames.engine import Refusal
from tablegames.simulation.shares import interval
from tablegames.simulation.tournament import Standings
from tablegames.surgeon.contest import Outcome, RowsContest
from tablegames.surgeon.ready import escaper
from tablegames.surgeon.strategies import tournament_of

from .. import Hint, Lesson
from ..in_notebooks import exercise, prediction, show_lab

NAME = "probability"
GAMES = 1500

lab = partial(show_lab, NAME)


def _beats_luck(standings: Standings) -> str:
    rate = next(iter(standings.rates.values()))
    bracket = interval(rate, standings.fair_share)
    seen = f"It won {rate.value:.0%} of {rate.runs:,} games, and its bracket is {bracket}."
    if rate.low <= standings.fair_share:
        raise Hint(f"{seen} The whole bracket must be above 25%. When is a roll nearly hopeless?")
    return f"{seen} Luck alone would seldom do that."


def _raced(answer: object) -> Standings:
    if not callable(answer):
        raise Refusal("Give your function by its bare name: mine, with no quotation marks.")
    return tournament_of([answer, escaper, escaper, escaper], games=GAMES).run()


def _rows_in_the_lab(_: RowsContest, outcome: Outcome) -> str:
    return _beats_luck(outcome.standings)


GOALS = {"beats_luck": _rows_in_the_lab}

lesson = Lesson(
    {
        "A": prediction(NAME, "crowd", "higher", "lower", "the same"),
        "B": prediction(NAME, "boost", "roll twice", "boost"),
        "C": prediction(NAME, "equal-bots", "level", "uneven"),
    },
    (
        exercise(NAME, "nobody-cures"),
        exercise(NAME, "my-cure"),
        exercise(NAME, "halving"),
        lambda answer: _beats_luck(_raced(answer)),
    ),
)
