"""Fix this game."""

from tablegames.simulation.shares import per_cent

from ...playtest_lab.proposal import Proposal
from ...playtest_lab.work import Outcome
from .. import hint_unless


def _skill_and_danger(proposal: Proposal, outcome: Outcome) -> str:
    """Each figure is judged as it is printed."""
    measures = outcome.comparison.after.measures
    deaths, skill = measures["deaths"].value, measures["skill"].value
    hint_unless(
        round(100 * skill) >= 50,
        f"The best bot wins {per_cent(skill)}. Give players more to decide.",
    )
    hint_unless(
        15 <= round(100 * deaths) <= 25,
        f"Skill matters now, but {per_cent(deaths)} of patients die. Aim for 15% to 25%.",
    )
    return f"The best bot wins {per_cent(skill)}, and {per_cent(deaths)} of patients die."


GOALS = {"skill_and_danger": _skill_and_danger}
