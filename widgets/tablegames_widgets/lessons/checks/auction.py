"""Can an auction make it fair?"""

from functools import partial

from tablegames.auction_trial import PLAYERS, Design, Playable, Wins, effect_of_auction
from tablegames.crawl.cards import Hero
from tablegames.engine import Refusal
from tablegames.simulation.shares import per_cent

from ...auction.experiment import Experiment, experiment, hero, location, room
from .. import Lesson, hint_unless
from ..in_notebooks import exercise, prediction, show_lab

__all__ = ["experiment", "hero", "lab", "lesson", "location", "room"]

NAME = "auction"
PERFECT = hero("Captain Perfect", might=5, wits=5, agility=5)
FAIR = 1 / PLAYERS

lab = partial(show_lab, NAME)


def _overpowered(card: Playable, wins: Wins | Experiment) -> str:
    weaker = isinstance(card, Hero) and card.total < PERFECT.total
    hint_unless(weaker, "Those are the Captain's numbers. Lower one.")
    dealt, auctioned = per_cent(wins.dealt.value), per_cent(wins.auctioned.value)
    hint_unless(
        wins.dealt.low > FAIR,
        f"When dealt, its holder wins {dealt}, which is not clearly above {FAIR:.0%}. "
        "Make it stronger.",
    )
    clear = effect_of_auction(wins.dealt, wins.auctioned)
    return (
        f"It is overpowered when dealt. And auctioned? It goes from {dealt} to {auctioned}. "
        f"That is {'a clear change' if clear else 'too small a change to be sure of'}."
    )


def _own_hero(answer: object) -> str:
    if not isinstance(answer, Hero):
        raise Refusal("This answer should be a hero, from hero(...). Run the cell above first.")
    return _overpowered(answer, experiment(answer))


def _hero_in_the_lab(design: Design, wins: Wins) -> str:
    return _overpowered(design.card, wins)


GOALS = {"own_hero": _hero_in_the_lab}

lesson = Lesson(
    {
        "A": prediction(NAME, "dealt", "less", "the same", "more"),
        "B": prediction(NAME, "auctioned", "falls", "stays", "rises"),
        "C": prediction(NAME, "few-games", "narrower", "wider"),
    },
    (exercise(NAME, "rolls"), exercise(NAME, "health"), _own_hero),
)
