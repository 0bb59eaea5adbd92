"""How each leader came out (L17, L18), and how well the rules were guessed (L19)."""

from tablegames.leader.body import SIDES, Side, other
from tablegames.leader.verdict import Verdict
from tablegames.leader.view import Chart, LeaderView

from ..boards import Outcome, Part, Scene
from ..web.templates import plural


def outcomes(scene: Scene) -> tuple[Outcome, ...]:
    view: LeaderView = scene.view
    return tuple(
        Outcome(
            "The leader lives" if verdict.lives else "The leader dies",
            "good" if verdict.lives else "bad",
            _reason(verdict),
            tuple(_part(view, chart, verdict, side) for side in SIDES),
            question="Was it skill or luck? Would the same orders win again?",
            label=f"Leader {chart.number}" if len(view.leaders) > 1 else "",
        )
        for chart in view.leaders
        if (verdict := chart.verdict)
    )


def _reason(verdict: Verdict) -> str:
    won, lost = verdict.winner, other(verdict.winner)
    if verdict.decided_by == "locations":
        held = verdict.locations
        return f"By {plural(len(held[won]), 'location')} to {len(held[lost])}"
    if verdict.decided_by == "cells":
        return f"By {plural(verdict.cells[won], 'cell')} to {verdict.cells[lost]:,}"
    return "A dead heat"


def _part(view: LeaderView, chart: Chart, verdict: Verdict, side: Side) -> Part:
    seat = chart.seat(side)
    facts = [plural(len(verdict.locations[side]), "location"), plural(verdict.cells[side], "cell")]
    if score := view.scores.get(seat):
        facts.append(f"guesses scored {score.points} of {score.out_of}")
    return Part(seat, side, "won" if side == verdict.winner else "lost", ", ".join(facts))
