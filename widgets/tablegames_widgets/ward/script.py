"""What is read aloud at each step, in the setting's words."""

from collections.abc import Callable, Mapping

from markupsafe import Markup, escape

from tablegames.ward.settings.parts import BLANK
from tablegames.ward.state import Step
from tablegames.ward.view import WardView

from ..boards import Scene


class Script:
    """`say` in a template: `say.now` for this step, or `say("cause_hint")` for any one line."""

    def __init__(self, scene: Scene) -> None:
        self.view: WardView = scene.view
        self.who = scene.who

    def __call__(self, cue: str) -> Markup:
        setting = self.view.setting
        words = BLANK.sub(lambda blank: escape(_FILLS[blank[1]](self)), escape(setting.line(cue)))
        language = setting.language if cue in setting.lines else "en"
        return Markup('<span lang="{}">{}</span>').format(language, Markup(words))

    @property
    def now(self) -> Markup:
        view = self.view
        extras = view.step is Step.TREATMENT and len(view.scene) < len(view.players)
        return self(self.cue) + " " + self("extras") if extras else self(self.cue)

    @property
    def cue(self) -> str:
        view = self.view
        match view.step:
            case Step.OPENING if len(view.acts) == 1:
                return "first_opening"
            case Step.OPENING:
                return "last_opening" if len(view.acts) == view.setup.acts else "next_opening"
            case Step.PICK:
                return "next_pick" if view.act.taken else "first_pick"
            case Step.TAKE if view.whose_go[0] == view.patient:
                return "patients_take"
            case Step.TWIST if view.endings[-1].player == view.patient:
                return "own_twist"
            case Step.OVER:
                return "closing"
        return view.step.value


def _players(say: Script) -> str:
    *others, last = map(say.who, say.view.whose_go)
    joint = " and " if say.view.setting.language.lower().partition("-")[0] == "en" else ", "
    return Markup(", ").join(others) + joint + last if others else last


def _dice(say: Script) -> str:
    return "one die" if say.view.dice_to_roll == 1 else f"{say.view.dice_to_roll} dice"


def _fate(say: Script) -> str:
    view = say.view
    return view.setting.fate_in_words(view.fate or "", gentle=view.gentle_endings)["meaning"]


def _outcome(say: Script) -> Mapping[str, str]:
    return say.view.setting.outcome_in_words(say.view.endings[-1].outcome)


_FILLS: Mapping[str, Callable[[Script], object]] = {
    "patient": lambda say: say.who(say.view.patient),
    "player": _players,
    "holder": lambda say: say.who(say.view.diagnosis.holder),
    "challenger": lambda say: say.who(say.view.act.goes[-1].doctor),
    "owner": lambda say: say.who(say.view.endings[-1].player),
    "dice": _dice,
    "number": lambda say: say.view.dice_to_roll,
    "total": lambda say: say.view.to_beat,
    "fate": _fate,
    "outcome": lambda say: _outcome(say)["meaning"],
    "twist": lambda say: _outcome(say)["twist"],
}
