"""Game design: is my card fair?"""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tablegames.dubious import balance
from tablegames.dubious.balance import Playtest, block, make_card
from tablegames.dubious.balance.making import has_free_text
from tablegames.dubious.balance.results import signed
from tablegames.dubious.balance.tuning import Tuning
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.content import starters
from tablegames.engine import Refusal

from .. import Lesson, hint_unless
from ..in_notebooks import exercise, prediction, show_lab

__all__ = ["block", "lab", "lesson", "make_card", "playtest"]

NAME = "game-design"
GAMES = 400
MOST_CHANGE = 10
"""Points of win rate, up or down, that a fair card may be worth."""
LEAST_PLAYED = 0.5

STALL = make_card("Lemonade Stall", 0, block("gain_vp", 2, pay="tap"))

lab = partial(show_lab, NAME)

Tester = Callable[[DubiousCard], Playtest]
"""A lab has played the games already. A notebook plays them only for a card worth testing."""


def playtest(card: DubiousCard, games: int = GAMES, seed: int = 1) -> Playtest:
    """Bots play the card, and then the same games without it."""
    from ...dubious import balance as drawn  # It brings IPython, which the server does without.

    return drawn.playtest(card, games=games, seed=seed)


def _played(card: DubiousCard) -> Playtest:
    return balance.playtest(card, games=GAMES)


def _read_card(answer: object) -> DubiousCard:
    if not isinstance(answer, DubiousCard):
        raise Refusal("This answer should be a card, from make_card. Run the cell above first.")
    hint_unless(not has_free_text(answer), "Bots cannot read free text. Use only blocks today.")
    return answer


def _require_fair(result: Playtest) -> str:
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


def _mended_stall(answer: object, test: Tester = _played) -> str:
    card = _read_card(answer)
    hint_unless(
        _without_numbers(card) == _without_numbers(STALL),
        "Keep the stall's block as it was, and change only the numbers.",
    )
    return f"{_require_fair(test(card))} The idea has survived, and only its numbers have changed."


def _own_design(answer: object, test: Tester = _played) -> str:
    card = _read_card(answer)
    effects = {ability.effect for ability in card.abilities}
    hint_unless(len(effects) >= 2, "Give it at least two blocks that do different things.")
    hint_unless(
        all(_without_numbers(card) != _without_numbers(starter) for starter in starters()),
        "A starter card already does that. Change a block, so that the idea is your own.",
    )
    return f"{_require_fair(test(card))} You have designed a new card, and tested it."


def _stall_in_the_lab(tuning: Tuning, result: Playtest) -> str:
    return _mended_stall(tuning.tuned, lambda _: result)


def _design_in_the_lab(tuning: Tuning, result: Playtest) -> str:
    return _own_design(tuning.tuned, lambda _: result)


GOALS = {"mended_stall": _stall_in_the_lab, "own_design": _design_in_the_lab}

lesson = Lesson(
    {
        "A": prediction(NAME, "bargain", "about 55%", "about 70%", "about 95%"),
        "B": prediction(NAME, "more-games", "just as wide", "half as wide", "a quarter as wide"),
        "C": prediction(NAME, "yacht", "hardly ever", "sometimes", "nearly always"),
    },
    (exercise(NAME, "saving"), _mended_stall, _own_design),
)
