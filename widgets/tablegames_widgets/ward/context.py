"""What Ward's templates need beyond the view."""

from collections.abc import Hashable
from functools import cache, lru_cache, partial

from markupsafe import Markup

from tablegames.engine import SeatId
from tablegames.engine.values import MAX_WORDS
from tablegames.ward import challenge_odds
from tablegames.ward.settings import Setting
from tablegames.ward.state import MAX_DICE, Step, Tally, WardSetup
from tablegames.ward.view import Player, WardView

from ..boards import Scene
from ..web.templates import render, steady
from .faces import face_labels, portrait, stock_face
from .ideas import Ideas, idea_for
from .role import role_of
from .script import Script
from .words import milder, setting_line, written

ACTS_ACROSS = 4
"""How many the tracker has room to name, side by side."""


def context(scene: Scene) -> dict[str, object]:
    view: WardView = scene.view
    return {
        **_helpers(view.setup.better_from),
        "stages": _stages(view),
        "stage": _stage(view),
        "portrait": partial(portrait, view),
        "fate_in_words": view.fate_in_words,
        "outcome_in_words": view.setting.outcome_in_words,
        "setting": view.setting,
        "written": partial(written, view.setting),
        "setting_line": partial(setting_line, view.setting),
        "say": Script(scene),
        "standing": partial(_standing, view),
        "steady_part": partial(_steady_part, view.setting),
        "ideas": Ideas(scene),
        "role": role_of(scene, scene.seat) if scene.seat in scene.names else None,
    }


def onlooker(scene: Scene, seat: SeatId) -> dict[str, Hashable] | None:
    role, form = role_of(scene, seat), _helpers(scene.view.setup.better_from)["form"]
    names = {"role": role, "form": form, "house": scene.house, "setting": scene.view.setting}
    return None if role.my_go else names


@lru_cache(maxsize=2048, typed=True)
def _form(better_from: int, name: str, /, **fields: object) -> Markup:
    """A part in `forms/`. Like a `steady` one, it depends on its arguments alone."""
    return render(f"ward/forms/{name}.html", **_helpers(better_from), **fields)


@cache
def _die(face: int, better: bool) -> Markup:
    return render("ward/die.html", face=face, better=better)


def _tally(count: Tally) -> Markup:
    return steady("ward/tally.html", count=count)


def _steady_part(setting: Setting, name: str, /, **fields: Hashable) -> Markup:
    words = {"written": written, "setting_line": setting_line}
    return steady(f"ward/{name}.html", setting=setting, **words, **fields)


@cache
def _helpers(better_from: int) -> dict[str, Hashable]:
    """The same for every scene whose dice are read alike."""
    rules = WardSetup((), better_from=better_from)
    return {
        "max_words": MAX_WORDS,
        "max_dice": MAX_DICE,
        "challenge_odds": challenge_odds,
        "is_better": rules.is_better,
        "tally_of": rules.tally,
        "highest_first": partial(sorted, reverse=True),
        "face_labels": face_labels,
        "stock_face": stock_face,
        "script_for": Script,
        "idea_for": idea_for,
        "role_in": lambda scene: role_of(scene, scene.seat),
        "faces_of": frozenset,
        "milder": milder,
        "form": partial(_form, better_from),
        "die": lambda face: _die(face, rules.is_better(face)),
        "tally": _tally,
    }


def _stages(view: WardView) -> tuple[str, ...]:
    acts, now = view.setup.acts, _stage(view)
    names = (f"Act {n}" if n == now or acts < ACTS_ACROSS else str(n) for n in range(1, acts + 1))
    return ("Teaser", *names, "Ending")


def _stage(view: WardView) -> int:
    if view.step is Step.TEASER:
        return 0
    return view.setup.acts + 1 if view.fate else len(view.acts)


def _standing(view: WardView, player: Player) -> tuple[str, str]:
    """A player's place in the story just now: a style, and a few words for the tracker."""
    seat = player.seat
    if player.ending:
        return player.ending.outcome, view.setting.outcome_in_words(player.ending.outcome)["short"]
    if seat in view.may_be_picked:
        return "next", "may go"
    if view.step is Step.TAKE and seat in view.whose_go:
        return "next", "to take"
    if view.scene and (view.step is not Step.ISSUES or seat not in view.whose_go):
        return ("in", "in scene") if seat in view.scene else ("out", "an extra")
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
        return "in", "holder"
    return ("in", "agrees") if seat in current.backers else ("out", "overturned")
