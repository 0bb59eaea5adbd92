"""Game design: is my card fair?"""

from msgspec.structs import replace

from tablegames.dubious import balance
from tablegames.dubious.balance import Playtest, block, make_card
from tablegames.dubious.balance.making import has_free_text
from tablegames.dubious.balance.results import signed
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.content import starters
from tablegames.dubious.state import VP_PRICE
from tablegames.engine import Refusal

from ...dubious import balance as lab
from .. import Lesson, Prediction, hint_unless, read_number

__all__ = ["block", "lesson", "make_card", "playtest"]

GAMES = 400
MOST_CHANGE = 10
"""Points of win rate, up or down, that a fair card may be worth."""
LEAST_PLAYED = 0.5

BARGAIN = make_card("Bargain", 1, block("gain_vp", 2), lasts="once")
YACHT = make_card("Golden Yacht", 15, block("gain_vp", 9))
STALL = make_card("Lemonade Stall", 0, block("gain_vp", 2, pay="tap"))


def playtest(card: DubiousCard, games: int = GAMES, seed: int = 1) -> Playtest:
    """Bots play the card, and then the same games without it."""
    return lab.playtest(card, games=games, seed=seed)


def _bargain() -> tuple[str, str]:
    result = balance.playtest(BARGAIN, games=GAMES)
    share = result.with_card.value
    nearest = min((55, 70, 95), key=lambda percent: abs(percent - 100 * share))
    return f"about {nearest}%", (
        f"It wins {share:.0%}. A one-shot comes back to your hand, so this is a bargain every turn."
    )


def _more_games() -> tuple[str, str]:
    few, many = (balance.playtest(BARGAIN, games=n).without_card for n in (GAMES // 4, GAMES))
    ratio = (many.high - many.low) / (few.high - few.low)
    widths = {"just as wide": 1, "half as wide": 0.5, "a quarter as wide": 0.25}
    truth = min(widths, key=lambda words: abs(widths[words] - ratio))
    return truth, f"It is {ratio:.2f} times as wide. Halving the doubt takes four times the games."


def _yacht() -> tuple[str, str]:
    played = balance.playtest(YACHT, games=GAMES).played.value
    truth = "hardly ever" if played < 0.1 else "nearly always" if played > 0.9 else "sometimes"
    return truth, (
        f"They play it in {played:.0%} of games. A card that you cannot afford cannot spoil a "
        "game, but it is no fun either."
    )


def _saving(answer: object) -> str:
    saved, bought = read_number(answer), BARGAIN.abilities[0].amount * VP_PRICE
    hint_unless(saved != bought, "That is the price of buying them. The card costs something too.")
    hint_unless(saved != VP_PRICE - BARGAIN.cost, "The card gives 2 VP, and not 1.")
    hint_unless(saved == bought - BARGAIN.cost, "First work out the price of buying 2 VP.")
    return f"Buying them costs {bought} mana. Buying VP is the yardstick for every card."


def _read_card(answer: object) -> DubiousCard:
    if not isinstance(answer, DubiousCard):
        raise Refusal("This answer should be a card, from make_card. Run the cell above first.")
    hint_unless(not has_free_text(answer), "Bots cannot read free text. Use only blocks today.")
    return answer


def _require_fair(card: DubiousCard) -> str:
    result = balance.playtest(card, games=GAMES)
    hint_unless(not result.loops, "It loops for ever in some games. Stop it setting itself off.")
    hint_unless(
        result.played.value >= LEAST_PLAYED,
        f"The bots play it in only {result.played.value:.0%} of games. Make it cheaper, or better.",
    )
    seen = f"It changes the win rate by {signed(round(result.change, 1))} points."
    hint_unless(result.change <= MOST_CHANGE, f"{seen} Make it cost more, or do less.")
    hint_unless(result.change >= -MOST_CHANGE, f"{seen} Make it cost less, or do more.")
    return seen


def _without_numbers(card: DubiousCard) -> tuple[object, ...]:
    return card.lasts, {replace(each, amount=1, mana=0) for each in card.abilities}


def _mended_stall(answer: object) -> str:
    card = _read_card(answer)
    hint_unless(
        _without_numbers(card) == _without_numbers(STALL),
        "Keep the stall's block as it was, and change only the numbers.",
    )
    return f"{_require_fair(card)} The idea has survived, and only its numbers have changed."


def _own_design(answer: object) -> str:
    card = _read_card(answer)
    effects = {ability.effect for ability in card.abilities}
    hint_unless(len(effects) >= 2, "Give it at least two blocks that do different things.")
    hint_unless(
        all(_without_numbers(card) != _without_numbers(starter) for starter in starters()),
        "A starter card already does that. Change a block, so that the idea is your own.",
    )
    return f"{_require_fair(card)} You have designed a new card, and tested it."


lesson = Lesson(
    {
        "A": Prediction(("about 55%", "about 70%", "about 95%"), _bargain),
        "B": Prediction(("just as wide", "half as wide", "a quarter as wide"), _more_games),
        "C": Prediction(("hardly ever", "sometimes", "nearly always"), _yacht),
    },
    (_saving, _mended_stall, _own_design),
)
