"""Can an auction make it fair?"""

from itertools import product

from tablegames.crawl.cards import Hero
from tablegames.crawl.state import HEALTH
from tablegames.engine import Refusal
from tablegames.mechanics import auction
from tablegames.simulation.shares import Share

from ...auction.experiment import Experiment, experiment, hero, location, room
from .. import Lesson, Prediction, hint_unless, read_number

__all__ = ["experiment", "hero", "lesson", "location", "room"]

ORDINARY = hero("Ordinary Olive", might=3, wits=3, agility=2)
PERFECT = hero("Captain Perfect", might=5, wits=5, agility=5)
DIFFICULTY = 10
BIDS = {"Fox": 3, "Owl": 6, "Yak": 4}
FEW_GAMES = 20
FAIR = 1 / 4
"""Four bots play."""


def _dealt() -> tuple[str, str]:
    strong, plain = experiment(PERFECT).dealt, experiment(ORDINARY).dealt
    truth = "more" if strong.low > plain.high else "less" if strong.high < plain.low else "the same"
    return truth, (
        f"The Captain's holder wins {strong.value:.0%}, and Olive's {plain.value:.0%}. "
        "Neither player did anything to earn their card."
    )


def _auctioned() -> tuple[str, str]:
    result = experiment(PERFECT)
    truth = {"lowers": "falls", "raises": "rises", "": "stays"}[result.effect]
    return truth, f"{_change(result)} The card is the same, but now its holder has paid for it."


def _few_games() -> tuple[str, str]:
    few, many = experiment(PERFECT, games=FEW_GAMES).dealt, experiment(PERFECT).dealt
    return "wider" if _width(few) > _width(many) else "narrower", (
        f"The range is {_width(few)} points wide after {few.runs} games, and {_width(many)} "
        f"after {many.runs}. One evening's play could not settle the designer's claim."
    )


def _width(share: Share) -> int:
    return round(100 * (share.high - share.low))


def _change(result: Experiment) -> str:
    return f"It goes from {result.dealt.value:.0%} to {result.auctioned.value:.0%}."


def _ways(skill: int, difficulty: int = DIFFICULTY) -> int:
    return sum(sum(dice) + skill >= difficulty for dice in product(range(1, 7), repeat=2))


def _rolls_that_clear(answer: object) -> str:
    said, ways = read_number(answer), _ways(PERFECT.might)
    hint_unless(said != _ways(0), "Remember to add the Captain's skill to the dice.")
    hint_unless(said != _ways(PERFECT.might, DIFFICULTY + 1), "Exactly 10 is enough, too.")
    hint_unless(said == ways, "It is quicker to count the rolls that fail, and take them from 36.")
    return f"The Captain clears it {ways} times in 36, and Olive only {_ways(ORDINARY.might)}."


def _health_left(answer: object) -> str:
    purses = dict.fromkeys(BIDS, HEALTH - 1)
    sold = auction.start([PERFECT.id], purses, share=1, currency="health")
    for bidder, amount in BIDS.items():
        sold = auction.apply(sold, bidder, auction.Bid(amount))
    said, [sale], total = read_number(answer), sold.sales, HEALTH * len(BIDS)
    hint_unless(said != total - sum(BIDS.values()), "Do the losing bidders pay anything?")
    hint_unless(said != HEALTH - sale.price, "That is the winner's. Add the other two players'.")
    hint_unless(said == total - sale.price, "Find the highest bid. Only that player pays.")
    return f"{sale.buyer} has the best hero, but only {HEALTH - sale.price} health to risk with it."


def _own_hero(answer: object) -> str:
    if not isinstance(answer, Hero):
        raise Refusal("This answer should be a hero, from hero(...). Run the cell above first.")
    hint_unless(answer.total < PERFECT.total, "Those are the Captain's numbers. Lower one.")
    result = experiment(answer)
    hint_unless(
        result.dealt.low > FAIR,
        f"When dealt, its holder wins {result.dealt.value:.0%}, which is not clearly above "
        f"{FAIR:.0%}. Make it stronger.",
    )
    verdict = "a clear change" if result.effect else "too small a change to be sure of"
    return f"It is overpowered when dealt. And auctioned? {_change(result)} That is {verdict}."


lesson = Lesson(
    {
        "A": Prediction(("less", "the same", "more"), _dealt),
        "B": Prediction(("falls", "stays", "rises"), _auctioned),
        "C": Prediction(("narrower", "wider"), _few_games),
    },
    (_rolls_that_clear, _health_left, _own_hero),
)
