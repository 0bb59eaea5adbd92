"""How a case came out: the patient's fate (W18) and each player's issue (W19)."""

from typing import Literal

from tablegames.ward.state import Tally
from tablegames.ward.view import WardView

from ..boards import Outcome, Part, Scene
from .words import milder

_TONES: dict[str, Literal["good", "bad"]] = {"recovery": "good", "death": "bad"}


def outcomes(scene: Scene) -> tuple[Outcome, ...]:
    view: WardView = scene.view
    assert view.fate is not None
    parts = tuple(
        Part(
            player.seat,
            "patient" if player.seat == view.patient else "doctor",
            view.setting.outcome_in_words(player.ending.outcome)["short"],
            f"kept {_dice(player.kept)}",
            player.issue or "",
        )
        for player in view.players
        if player.ending
    )
    when = f" in act {view.deciding_act}" if view.last_act_decides else ""
    outcome = Outcome(
        view.fate_in_words(view.fate)["title"],
        _TONES.get(view.fate, "mixed"),
        f"Condition{when}: {_dice(view.deciding_dice)}",
        parts,
        words=milder(diagnosis.cause) if (diagnosis := view.last_diagnosis) else "",
        question="Who kept a good die that the patient needed, and why?",
    )
    return (outcome,)


def _dice(tally: Tally) -> str:
    return f"{tally.better} better, {tally.worse} worse"
