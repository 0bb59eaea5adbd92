"""Chaos or chance?"""

from ...leader.lab.outcome import Outcome
from ...leader.lab.plan import Plan
from .. import hint_unless


def _changes_the_odds(plan: Plan, outcome: Outcome) -> str:
    hint_unless(plan.twin, "Press Twins, and pick a colour for the extra cell.")
    hint_unless(
        outcome.odds and outcome.odds.changed,
        f"One more {plan.twin} cell leaves the odds as they were. Read the rules: which colours "
        "could multiply, if only there were one to start with?",
    )
    return (
        "That cell breeds, so it helps the virus in nearly every run, whatever the luck. "
        "This is no butterfly. It is a cause that you could rely on."
    )


GOALS = {"changes_the_odds": _changes_the_odds}
