"""Designing a fair rule set."""

from itertools import permutations

import numpy as np

from tablegames.leader import ANTIBODIES, COLOURS, VIRUS, Rule, Rules, interact
from tablegames.leader.cells import Cells, in_a_row
from tablegames.simulation.shares import Share

from ...charts.bars import Bar, Bars
from .. import Lesson, Prediction, hint_unless, read_text

RUNS = 4000
FAIR = (0.45, 0.55)
"""The virus's share of the runs that have a winner."""
MOST_LEVEL = 0.25
LEAST_CHANGE = 10

EVEN = {"black": 50, "red": 50}
UNEVEN = {"black": 60, "red": 40}
SIX = dict.fromkeys(COLOURS, 30)


class Trial:
    """Who won how many runs."""

    def __init__(self, rules: Rules, cells: Cells, cards: int, runs: int = RUNS) -> None:
        ends = interact(cells, rules, cards, runs, seed=1)
        lead = ends[:, : len(VIRUS)].sum(axis=1) - ends[:, len(VIRUS) :].sum(axis=1)
        self.virus, self.antibodies = Share.of(lead > 0), Share.of(lead < 0)
        self.level = Share.of(lead == 0)
        self.change = float(np.abs(ends - in_a_row(cells)).sum(axis=1).mean())


def who_wins(rules: str, cells: Cells, cards: int = 4) -> Bars:
    """Run the rules thousands of times, and draw how often each side ends with more cells."""
    trial = Trial(Rules.parse(read_text(rules)), cells, cards)
    shares = {"Virus wins": trial.virus, "Antibodies win": trial.antibodies, "Level": trial.level}
    bars = tuple(Bar(label, share.value, f"{share.value:.0%}") for label, share in shares.items())
    title = f"With {cards} Stimulation card{'' if cards == 1 else 's'}"
    return Bars(title, bars, f"{RUNS:,} runs. Luck alone can move a bar by about 2 points.")


def _duel(black_dies: float, red_dies: float) -> Rules:
    black = Rule("black", "red", "destroy", "black", black_dies)
    return Rules.of([black, Rule("black", "red", "destroy", "red", red_dies)])


def _no_rules() -> tuple[str, str]:
    share = Trial(Rules(), EVEN, 4).virus.value
    truth = "never" if share == 0 else "always" if share == 1 else "half the time"
    return truth, "Every run ends level. Nobody is favoured, but it is not a game."


def _small_edge() -> tuple[str, str]:
    share = Trial(_duel(0.06, 0.05), EVEN, 4).virus.value
    nearest = min((45, 30, 15), key=lambda percent: abs(percent - 100 * share))
    return f"about {nearest}%", f"It wins {share:.0%}. A small edge adds up over many fights."


def _short_game() -> tuple[str, str]:
    share = Trial(_duel(UNEVEN["black"] / 1000, UNEVEN["red"] / 1000), UNEVEN, 0).virus.value
    truth = "antibodies" if share < FAIR[0] else "virus" if share > FAIR[1] else "still fair"
    return truth, "A head start counts at once, but fighting well takes time to pay."


def _require_fair(rules: Rules, cells: Cells, cards: int) -> str:
    hint_unless(rules.lines, "With no rules nothing happens, and that is not a game. Write some.")
    trial = Trial(rules, cells, cards)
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
    hint_unless(share >= FAIR[0], f"{seen} Destroy its cells less often, or antibodies more often.")
    hint_unless(share <= FAIR[1], f"{seen} Destroy its cells more often, or antibodies less often.")
    return seen


def _even_start(answer: object) -> str:
    seen = _require_fair(Rules.parse(read_text(answer)), EVEN, 4)
    return f"{seen} Giving both sides the same is the easiest way to be fair."


def _uneven_start(answer: object) -> str:
    seen = _require_fair(Rules.parse(read_text(answer)), UNEVEN, 4)
    return f"{seen} The sides are not equal, and yet their chances are."


def is_mirrored(rules: Rules) -> bool:
    """Whether, chances aside, some way of swapping the sides' colours gives the same rules."""
    shape = {(frozenset(rule.pair), *rule.result) for rule in rules.lines}
    for twins in permutations(ANTIBODIES):
        twin = dict(zip(VIRUS + twins, twins + VIRUS, strict=True))
        if shape == {(frozenset(twin[c] for c in pair), do, twin[to]) for pair, do, to in shape}:
            return True
    return False


def _own_design(answer: object) -> str:
    rules = Rules.parse(read_text(answer))
    idle = [c for c in COLOURS if all(c not in rule.pair for rule in rules.lines)]
    hint_unless(not idle, f"Give these colours a meeting of their own: {', '.join(idle)}.")
    hint_unless(any(r.effect == "create" for r in rules.lines), "Add a rule that creates a cell.")
    hint_unless(all(r.chance >= 0.01 for r in rules.lines), "Make every chance at least 1%.")
    hint_unless(
        not is_mirrored(rules),
        "Each side's rules mirror the other's. Give one side a trick that the other lacks.",
    )
    seen = [_require_fair(rules, SIX, cards) for cards in (4, 0)]
    return f"{' '.join(seen)} You have designed a fair game with two different sides."


lesson = Lesson(
    {
        "A": Prediction(("never", "half the time", "always"), _no_rules),
        "B": Prediction(("about 45%", "about 30%", "about 15%"), _small_edge),
        "C": Prediction(("virus", "antibodies", "still fair"), _short_game),
    },
    (_even_start, _uneven_start, _own_design),
)
