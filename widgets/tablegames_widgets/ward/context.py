"""What Ward's templates need beyond the view."""

from collections.abc import Hashable
from functools import cache, lru_cache, partial

from markupsafe import Markup

from tablegames.engine import SeatId
from tablegames.engine.values import MAX_WORDS
from tablegames.ward import challenge_odds
from tablegames.ward.content import fate_in_words, outcome_in_words
from tablegames.ward.state import Step, Tally, is_better
from tablegames.ward.view import Player, WardView

from ..boards import Scene
from ..web.templates import render, steady
from .ideas import Ideas
from .role import role_of
from .words import milder, told

STAGES = ("Teaser", "Act 1", "Act 2", "Act 3", "Ending")


def context(scene: Scene) -> dict[str, object]:
    view: WardView = scene.view
    return {
        **_HELPERS,
        "stage": _stage(view),
        "fate_in_words": partial(fate_in_words, gentle=view.gentle_endings),
        "standing": partial(_standing, view),
        "ideas": Ideas(scene),
        "role": role_of(scene, scene.seat) if scene.seat in scene.names else None,
    }


def onlooker(scene: Scene, seat: SeatId) -> dict[str, Hashable] | None:
    role = role_of(scene, seat)
    return None if role.my_go else {"role": role, "form": _form}


@lru_cache(maxsize=2048, typed=True)
def _form(name: str, /, **fields: object) -> Markup:
    """A part in `forms/`. Like a `steady` one, it depends on its arguments alone."""
    return render(f"ward/forms/{name}.html", **_HELPERS, **fields)


@cache
def _die(face: int) -> Markup:
    return render("ward/die.html", face=face, better=is_better(face))


def _tally(count: Tally) -> Markup:
    return steady("ward/tally.html", count=count)


_HELPERS: dict[str, object] = {
    "max_words": MAX_WORDS,
    "stages": STAGES,
    "outcome_in_words": outcome_in_words,
    "challenge_odds": challenge_odds,
    "is_better": is_better,
    "tally_of": Tally.of,
    "highest_first": partial(sorted, reverse=True),
    "faces_of": frozenset,
    "told": told,
    "milder": milder,
    "form": _form,
    "die": _die,
    "tally": _tally,
}
"""The same for every scene."""


def _stage(view: WardView) -> int:
    if view.step is Step.TEASER:
        return 0
    return len(STAGES) - 1 if view.fate else len(view.acts)


def _standing(view: WardView, player: Player) -> tuple[str, str]:
    """A player's place in the story just now: a style, and a few words for the tracker."""
    seat = player.seat
    if player.ending:
        return player.ending.outcome, outcome_in_words(player.ending.outcome)["short"]
    if seat in view.may_be_picked:
        return "next", "may be picked"
    if view.step is Step.TAKE and seat in view.whose_go:
        return "next", "takes a die"
    if view.scene and (view.step is not Step.ISSUES or seat not in view.whose_go):
        return ("in", "in the scene") if seat in view.scene else ("out", "an extra")
    if seat in view.whose_go:
        return "next", "to roll" if view.dice_to_roll else "to speak"
    if view.fate or seat == view.patient:
        return "", ""
    return _standing_in_diagnosis(view, seat)


def _standing_in_diagnosis(view: WardView, seat: str) -> tuple[str, str]:
    go = next((go for go in view.act.goes if go.doctor == seat), None)
    if go is None or view.step is Step.RELAPSE:
        return "", ""
    if go.stance in ("lost", "passed"):
        return "out", go.stance
    current = view.act.diagnoses[-1]
    if seat == current.holder:
        return "in", "holds the pool"
    return ("in", "agrees") if seat in current.backers else ("out", "overturned")
