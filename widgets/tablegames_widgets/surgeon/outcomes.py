"""How a race came out (S10)."""

from tablegames.surgeon import SurgeonView

from ..boards import Outcome, Part, Scene
from ..web.templates import plural


def outcomes(scene: Scene) -> tuple[Outcome, ...]:
    view: SurgeonView = scene.view
    parts = tuple(
        Part(
            surgeon.seat,
            "surgeon",
            "won" if surgeon.seat == view.winner else "lost",
            f"{plural(surgeon.cures, 'cure')}, jailed {plural(surgeon.sentences, 'time')}",
        )
        for surgeon in view.surgeons
    )
    outcome = Outcome(
        "Won on a tie-break" if view.tied else "Won outright",
        "mixed" if view.tied else "good",
        f"{view.treated - view.deaths} of {plural(view.treated, 'patient')} cured",
        parts,
        question="Did the winner play better, or only roll better? How could you tell?",
    )
    return (outcome,)
