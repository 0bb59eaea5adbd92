"""What does stimulation do?"""

from collections.abc import Sequence
from functools import partial

from tablegames.leader import interact, virus_majority
from tablegames.leader.experiments import Location
from tablegames.simulation.shares import per_cent

from ...leader.lab.outcome import Outcome
from ...leader.lab.plan import Plan
from .. import Lesson, hint_unless, read_number
from ..in_notebooks import exercise, prediction, show_lab

NAME = "stimulation"
DUEL = Location.preset("duel")
FEVER = Location.preset("fever")

lab = partial(show_lab, NAME)


def _fewest_cards(shares: Sequence[float]) -> str:
    """From how often the virus ends ahead with no cards, with one, and so on up to the answer."""
    *fewer, share = shares
    seen = f"With {len(fewer)}, the virus ends ahead in {per_cent(share)} of runs."
    hint_unless(share > 0.5, f"{seen} Where does the curve first pass 50%?")
    hint_unless(max(fewer, default=0) <= 0.5, f"{seen} But could it manage with fewer?")
    return f"{seen} With these rules, it is the virus that gains from more time."


def _even_fight(black: int, share: float) -> str:
    seen = f"With {black:,} black cells, the virus ends ahead in {per_cent(share)} of runs."
    hint_unless(black != DUEL.cells["red"], f"{seen} Equal numbers suit the better fighter.")
    hint_unless(round(share, 2) >= 0.45, f"{seen} It needs more.")
    hint_unless(round(share, 2) <= 0.55, f"{seen} That is too many.")
    return f"{seen} Black bursts twice as often as red, so it needs about twice as many cells."


def _cards_in_the_lab(plan: Plan, outcome: Outcome) -> str:
    hint_unless(plan.counted, "One run could be a fluke. Run it many times.")
    fewer = [outcome.curve.shares[cards].value for cards in range(plan.stimulation)]
    return _fewest_cards([*fewer, outcome.majority.value])


def _fight_in_the_lab(plan: Plan, outcome: Outcome) -> str:
    black = plan.cells["black"]
    hint_unless(
        plan.cells == DUEL.with_cells(black=black).cells,
        "A fair test changes one thing. Keep 40 red cells, and change only the black.",
    )
    return _even_fight(black, outcome.majority.value)


def _cards_typed(answer: object) -> str:
    cards = read_number(answer)
    hint_unless(cards in range(13), "Give a number of cards, from 0 to 12, and not a percentage.")
    return _fewest_cards([_virus_ahead(FEVER, played) for played in range(int(cards) + 1)])


def _black_typed(answer: object) -> str:
    black = read_number(answer)
    hint_unless(black.is_integer() and black >= 0, "Give a whole number of black cells.")
    return _even_fight(int(black), _virus_ahead(DUEL.with_cells(black=int(black)), 4))


def _virus_ahead(location: Location, cards: int) -> float:
    """In the very runs that the lab shows."""
    ends = interact(location.cells, location.rules, cards, runs=1000, seed=1)
    return float(virus_majority(ends).mean())


GOALS = {"fewest_cards": _cards_in_the_lab, "even_fight": _fight_in_the_lab}

lesson = Lesson(
    {
        "A": prediction(NAME, "short-duel", "virus", "antibodies"),
        "B": prediction(NAME, "long-duel", "virus", "antibodies"),
        "C": prediction(NAME, "longer-duel", "more", "less", "the same"),
    },
    (exercise(NAME, "meetings"), _cards_typed, _black_typed),
)
