"""What is read aloud at each step, in the setting's words."""

from collections.abc import Callable, Mapping

from markupsafe import Markup, escape

from tablegames.ward.settings.parts import BLANK
from tablegames.ward.state import Step
from tablegames.ward.view import WardView

from ..boards import Scene
from .words import in_language, setting_line


class Script:
    """`say` in a template: `say.now` for this step, or `say("cause_hint")` for any one line."""

    def __init__(self, scene: Scene) -> None:
        self.view: WardView = scene.view
        self.who = scene.who

    def __call__(self, cue: str) -> Markup:
        setting = self.view.setting
        words = BLANK.sub(lambda blank: escape(_FILLS[blank[1]](self)), escape(setting.line(cue)))
        return in_language(setting, Markup(words), plain=cue not in setting.lines)

    @property
    def direction(self) -> str:
        """That of this step's line, for the block round it."""
        setting = self.view.setting
        return setting.direction if self.cue in setting.lines else "ltr"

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
    return setting_line(view.setting, view.fate_in_words(view.fate or "")["meaning"])


def _outcome(say: Script, part: str) -> str:
    setting = say.view.setting
    return setting_line(setting, setting.outcome_in_words(say.view.endings[-1].outcome)[part])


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
    "outcome": lambda say: _outcome(say, "meaning"),
    "twist": lambda say: _outcome(say, "twist"),
}
