"""A box that can be experimented on, and not looked into."""

from tablegames.engine import require
from tablegames.leader import Rules, interactions_for
from tablegames.leader.guesses import score
from tablegames.leader.rule_language.words import read_colour

from ...charts.bars import Bar, Bars
from ...leader.box.trial import Count, counted
from .. import Feedback, hint_unless, read_text
from ..answers import is_blank

TOLERANCE = 0.25
"""A guessed chance may be out by this share of the true one."""


class SealedBox:
    """It keeps its rules from a glance or a `print`, though not from a determined programmer."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __repr__(self) -> str:
        return "A sealed box. To learn about it, experiment: box.test(black=100, red=100)"

    def test(self, runs: int = 200, seed: int | None = None, **cells: int) -> Bars:
        """Put cells in, as in `box.test(black=100, red=100)`, and see how each count changes."""
        require(cells, "Put some cells in, like this: box.test(black=100, red=100).")
        start = {read_colour(colour): count for colour, count in cells.items()}
        counts = counted(start, self._rules, runs, seed)
        bars = tuple(Bar(each.colour, each.change, _words(each)) for each in counts)
        how = "One run" if runs == 1 else f"The average of {runs:,} runs"
        method = f"{how} of {interactions_for(0)} meetings."
        return Bars("What changed in the box", bars, method, "change in cells")

    def guess(self, rules: object = ...) -> Feedback:
        """Score some rules as a mystery game does, without giving the others away."""
        if is_blank(rules):
            return Feedback("waiting", "Your turn", "Write your rules in place of the three dots.")
        marks = score(Rules.parse(read_text(rules)), self._rules)
        return Feedback(
            "right" if marks.points == marks.out_of else "news",
            f"Score: {marks.points} out of {marks.out_of}",
            f"Real, with a close chance: {marks.count('close')}. "
            f"Real, but the chance is far out: {marks.count('spotted')}. "
            f"Not real: {marks.count('wrong')}. Still hidden: {marks.count('missed')}.",
        )


def judge(answer: object, hidden: Rules) -> str:
    guesses = Rules.parse(read_text(answer)).lines
    truth = {rule.place: rule for rule in hidden.lines}
    for guess in guesses:
        pair = f"{guess.first} + {guess.second}"
        hint_unless(
            hidden.for_pair(*guess.pair),
            f"Nothing happens when {pair} meet. Was another meeting the cause of what you saw? "
            "Test each colour alone too.",
        )
        hint_unless(
            guess.place in truth,
            f"Something does happen for {pair}, but not “{guess.effect} {guess.colour}”. "
            "Which count changes, and which way?",
        )
        hint_unless(
            guess.chance < 1 or truth[guess.place].chance == 1,
            f"Put a chance, such as 5%, at the end of your rule for {pair}.",
        )
        ratio = guess.chance / truth[guess.place].chance
        hint_unless(
            abs(ratio - 1) <= TOLERANCE + 1e-9,
            f"The {pair} rule is real, but your chance is too {'low' if ratio < 1 else 'high'}. "
            "Use thousands of cells, and ask how many of the meetings are of that kind.",
        )
    hint_unless(
        len(guesses) == len(truth),
        f"You have found {len(guesses)} of the {len(truth)} rules. Which pairs are untested?",
    )
    return f"You found all {len(truth)} rules without opening the box."


def _words(count: Count) -> str:
    return f"{count.words} ({count.before:,} → {count.after:,.1f})"
