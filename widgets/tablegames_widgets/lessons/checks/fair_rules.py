"""Designing a fair rule set."""

from collections.abc import Callable
from functools import partial
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from tablegames.leader import ANTIBODIES, COLOURS, VIRUS, Rules, interact
from tablegames.leader.cells import Cells, in_a_row
from tablegames.simulation.shares import Share

from ...charts.bars import Bar, Bars
from ...leader.lab.outcome import Outcome
from ...leader.lab.plan import Plan
from .. import Lesson, hint_unless, read_text
from ..in_notebooks import prediction, show_lab

NAME = "fair-rules"
RUNS = 4000
FAIR = (0.45, 0.55)
"""The virus's share of the runs that have a winner."""
MOST_LEVEL = 0.25
LEAST_CHANGE = 10

EVEN = {"black": 50, "red": 50}
UNEVEN = {"black": 60, "red": 40}
SIX = dict.fromkeys(COLOURS, 30)

lab = partial(show_lab, NAME)


class Trial:
    """Who won how many runs."""

    def __init__(self, rules: Rules, cells: Cells, cards: int, ends: NDArray[np.int64]) -> None:
        self.rules, self.cards = rules, cards
        lead = ends[:, : len(VIRUS)].sum(axis=1) - ends[:, len(VIRUS) :].sum(axis=1)
        self.virus, self.antibodies = Share.of(lead > 0), Share.of(lead < 0)
        self.level = Share.of(lead == 0)
        self.change = float(np.abs(ends - in_a_row(cells)).sum(axis=1).mean())


def _trial(rules: Rules, cells: Cells, cards: int) -> Trial:
    return Trial(rules, cells, cards, interact(cells, rules, cards, RUNS, seed=1))


def who_wins(rules: str, cells: Cells, cards: int = 4) -> Bars:
    """Run the rules thousands of times, and draw how often each side ends with more cells."""
    trial = _trial(_read(rules), cells, cards)
    shares = {"Virus wins": trial.virus, "Antibodies win": trial.antibodies, "Level": trial.level}
    bars = tuple(Bar.of(label, share, f"{share.value:.0%}") for label, share in shares.items())
    title = f"With {cards} Stimulation card{'' if cards == 1 else 's'}"
    return Bars(title, bars, f"{RUNS:,} runs. Luck alone can move a bar by about 2 points.")


def _require_fair(trial: Trial) -> str:
    cards = trial.cards
    hint_unless(
        trial.rules.lines, "With no rules nothing happens, and that is not a game. Write some."
    )
    hint_unless(
        cards == 0 or trial.change >= LEAST_CHANGE,  # A short game may be a quiet one.
        f"With {cards} cards, hardly anything happens: the counts change by {trial.change:.1f} "
        f"cells, and they must change by {LEAST_CHANGE}. Raise the chances, and use colours that "
        "are there at the start.",
    )
    hint_unless(
        trial.level.value <= MOST_LEVEL,
        f"With {cards} cards, {trial.level.value:.0%} of runs end level. Let the sides fight more.",
    )
    share = trial.virus.hits / (trial.virus.hits + trial.antibodies.hits)
    seen = f"With {cards} cards, the virus wins {share:.0%} of the runs that have a winner."
    hint_unless(share >= FAIR[0], f"{seen} Burst its cells less often, or antibodies more often.")
    hint_unless(share <= FAIR[1], f"{seen} Burst its cells more often, or antibodies less often.")
    return seen


def _even_start(trial: Trial) -> str:
    return f"{_require_fair(trial)} Giving both sides the same is the easiest way to be fair."


def _uneven_start(trial: Trial) -> str:
    return f"{_require_fair(trial)} The sides are not equal, and yet their chances are."


def is_mirrored(rules: Rules) -> bool:
    """Whether, chances aside, some way of swapping the sides' colours gives the same rules."""
    shape = {(frozenset(rule.pair), *rule.result) for rule in rules.lines}
    for twins in permutations(ANTIBODIES):
        twin = dict(zip(VIRUS + twins, twins + VIRUS, strict=True))
        if shape == {(frozenset(twin[c] for c in pair), do, twin[to]) for pair, do, to in shape}:
            return True
    return False


def _require_different_sides(rules: Rules) -> None:
    idle = [c for c in COLOURS if all(c not in rule.pair for rule in rules.lines)]
    hint_unless(not idle, f"Give these colours a meeting of their own: {', '.join(idle)}.")
    hint_unless(all(r.chance >= 0.01 for r in rules.lines), "Make every chance at least 1%.")
    hint_unless(
        not is_mirrored(rules),
        "Each side's rules mirror the other's. Give one side a trick that the other lacks.",
    )


def _own_design(*trials: Trial) -> str:
    _require_different_sides(trials[0].rules)
    seen = " ".join(map(_require_fair, trials))
    return f"{seen} You have designed a fair game with two different sides."


def _harder_design(answer: object) -> str:
    """A notebook's pupils, who can type rules, are asked for more."""
    rules = _read(answer)
    _require_different_sides(rules)
    hint_unless(any(r.effect == "create" for r in rules.lines), "Add a rule that creates a cell.")
    return _own_design(_trial(rules, SIX, 4), _trial(rules, SIX, 0))


def _read(answer: object) -> Rules:
    return Rules.parse(read_text(answer))


def _in_the_lab(check: Callable[[Trial], str]) -> Callable[[Plan, Outcome], str]:
    def goal(plan: Plan, outcome: Outcome) -> str:
        hint_unless(not plan.mistakes, "First mend the line that is marked in your rules.")
        return check(Trial(plan.rules, plan.cells, plan.stimulation, outcome.ends))

    return goal


GOALS = {
    "even_start": _in_the_lab(_even_start),
    "uneven_start": _in_the_lab(_uneven_start),
    "own_design": _in_the_lab(_own_design),
}

lesson = Lesson(
    {
        "A": prediction(NAME, "no-rules", "never", "half the time", "always"),
        "B": prediction(NAME, "small-edge", "about 45%", "about 30%", "about 15%"),
        "C": prediction(NAME, "short-game", "virus", "antibodies", "still fair"),
    },
    (
        lambda answer: _even_start(_trial(_read(answer), EVEN, 4)),
        lambda answer: _uneven_start(_trial(_read(answer), UNEVEN, 4)),
        _harder_design,
    ),
)
