"""A player's own part of their phone."""

from tablegames.engine import SeatId, Value
from tablegames.ward.state import Step, Tally
from tablegames.ward.view import WardView

from ..boards import Scene
from .faces import portrait


class Role(Value):
    my_go: bool
    is_patient: bool
    new: bool
    """Whether the case has only just been dealt."""
    kept: Tally
    issue: str | None
    may_add_symptom: bool
    may_clear: tuple[tuple[int, str], ...]
    """Symptoms, each with its number."""
    may_reword: str | None
    """Their name, if they may reword their issue."""
    may_portray: bool
    portraying: bool
    """Whether they have asked to change their face."""
    new_face: str
    """To show the patient that it has changed."""


def role_of(scene: Scene, seat: SeatId) -> Role:
    view: WardView = scene.view
    player, is_patient = view.player(seat), seat == view.patient
    return Role(
        my_go=seat in view.whose_go and not view.dice_to_roll,
        is_patient=is_patient,
        new=view.step is Step.TEASER,
        kept=player.kept,
        issue=player.issue,
        may_add_symptom=seat in view.may_add_symptom,
        may_clear=_uncleared(view) if seat in view.may_clear_symptom else (),
        may_reword=scene.names[seat] if seat in view.may_reword else None,
        may_portray=is_patient and view.may_portray,
        new_face=portrait(view) if is_patient and view.faces_shown else "",
        portraying=bool(scene.draft.get("portraying")),
    )


def _uncleared(view: WardView) -> tuple[tuple[int, str], ...]:
    numbered = enumerate(view.symptoms)
    return tuple((number, one.words) for number, one in numbered if one.words and not one.cleared)
