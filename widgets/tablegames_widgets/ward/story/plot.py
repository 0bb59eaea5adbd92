"""What happened in a case, in order, with the dice left out."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tablegames.engine import SeatId
from tablegames.storage.moderation import HIDDEN
from tablegames.ward.ending import TWISTED
from tablegames.ward.state import Act, Ending, Go, Step, TakenDie
from tablegames.ward.view import WardView

_AT_THE_BEDSIDE = (Step.ISSUES, Step.PICK, Step.TAKE)
_ONLY_WITH_WORDS = {"character", "symptom", "cleared", "last_words"}
_RUNS_ON = {"character", "instead", "won", "symptom", "cleared", "last_words", "twists"}
_BREAKS = {"treatment", "relapse", "late_issue", "disagreed"}


@dataclass(frozen=True)
class Beat:
    cue: str
    """Its key in `content/story.toml`."""
    who: SeatId = ""
    words: str = ""
    other: SeatId = ""
    about: SeatId = ""
    """Whose story it belongs to, if that is somebody besides `who` and `other`."""

    @property
    def runs_on(self) -> bool:
        """Whether it finishes the paragraph before it."""
        return self.cue.partition(".")[0] in _RUNS_ON

    @property
    def breaks(self) -> bool:
        """Whether it always begins a paragraph."""
        return self.cue in _BREAKS

    def concerns(self, seat: SeatId) -> bool:
        return seat in (self.who, self.other, self.about)


@dataclass(frozen=True)
class Chapter:
    label: str
    number: int
    beats: tuple[Beat, ...]


def plot_of(view: WardView) -> list[Chapter]:
    plot = _Plot(view)
    chapters = [("prologue", 0, list(plot.teaser()))]
    chapters += [("act", n, list(plot.act(act, n))) for n, act in enumerate(view.acts, 1)]
    chapters.append(("epilogue", 0, list(plot.ending())))
    told = (Chapter(label, n, tuple(filter(_is_told, beats))) for label, n, beats in chapters)
    return [chapter for chapter in told if chapter.beats]


def is_said(words: str) -> bool:
    return words.strip() not in ("", HIDDEN)


def _is_told(beat: Beat) -> bool:
    return is_said(beat.words) or beat.cue not in _ONLY_WITH_WORDS


class _Plot:
    """A case records neither when an issue was stated nor when a symptom was added."""

    def __init__(self, view: WardView) -> None:
        self.view = view
        self._unheard = {issue.player: issue.words for issue in view.issues}
        in_order = sorted(view.symptoms, key=lambda symptom: symptom.noticed)
        self._symptoms = deque(each.words for each in in_order[1:] if not each.disputed)
        goes = (go for act in view.acts for go in act.goes)
        self._agreed = deque(go.symptom for go in goes if go.stance == "agreed")

    def teaser(self) -> Iterator[Beat]:
        view = self.view
        yield Beat("arrival", view.patient)
        if view.symptoms:  # The teaser always adds one.
            yield Beat("character", view.patient, view.character)
            yield Beat(view.kind, view.patient, view.affliction)

    def act(self, act: Act, number: int) -> Iterator[Beat]:
        view, holder = self.view, ""
        for go in act.goes:
            yield from self._go(go, holder)
            holder = go.doctor if go.stance in ("opened", "won") else holder
        is_last = number == len(view.acts)
        if act.treatment or act.taken or (is_last and view.step in _AT_THE_BEDSIDE):
            yield Beat("treatment", holder, act.treatment)
            for seat in (view.patient, holder, *act.diagnoses[-1].backers):
                yield from self._issue("issue", seat)
            yield from self._scene(act)
        if act.relapse is not None:
            yield Beat("relapse", view.patient, act.relapse)

    def ending(self) -> Iterator[Beat]:
        view = self.view
        if view.fate is None:
            return
        if view.cut_short:
            yield Beat("cut_short")
        if view.fate != "recovery":
            yield from (Beat("cleared", words=s.words) for s in view.symptoms if s.cleared)
        if view.last_diagnosis:
            gentle = view.gentle_endings and view.fate in ("death", "terminal")
            yield Beat(f"{'gentle' if gentle else 'fates'}.{view.fate}", about=view.patient)
        else:
            title = view.fate_in_words(view.fate)["title"]
            yield Beat("undiagnosed", words=title, about=view.patient)
        yield Beat("last_words", view.patient, view.fate_words)
        for ending in view.endings:
            yield from self._issue("late_issue", ending.player)
            yield from self._outcome(ending)
        for seat in list(self._unheard):
            yield from self._issue("late_issue", seat)

    def _go(self, go: Go, holder: SeatId) -> Iterator[Beat]:
        if go.stance in ("opened", "passed"):
            yield Beat(go.stance, go.doctor, go.cause)
            return
        if go.stance == "agreed":
            self._symptoms.remove(self._agreed.popleft())
            yield Beat("agreed", go.doctor, go.symptom)
            return
        yield Beat("disagreed", go.doctor, go.symptom, holder)
        yield Beat("instead", go.doctor, go.cause)
        if go.stance == "won":
            yield Beat("won", go.doctor, other=holder)
        elif go.stance == "lost":
            yield Beat("lost", holder, go.scorn, go.doctor)

    def _scene(self, act: Act) -> Iterator[Beat]:
        """New symptoms follow the act's last setback, by when they had all appeared."""
        setbacks = [n for n, die in enumerate(act.taken) if self._cue(die) == "sinks"]
        for n, die in enumerate(act.taken):
            yield Beat(self._cue(die), die.player, die.words)
            if setbacks and n == setbacks[-1]:
                yield from islice(self._new_symptoms(), len(setbacks))

    def _new_symptoms(self) -> Iterator[Beat]:
        """Those noticed before the next that a doctor offers in a diagnosis."""
        while self._symptoms and not (self._agreed and self._agreed[0] == self._symptoms[0]):
            yield Beat("symptom", words=self._symptoms.popleft(), about=self.view.patient)

    def _cue(self, die: TakenDie) -> str:
        better, worse = ("rallies", "sinks") if die.given else ("eases", "deepens")
        return better if self.view.setup.is_better(die.face) else worse

    def _issue(self, cue: str, seat: SeatId) -> Iterator[Beat]:
        if seat in self._unheard:
            yield Beat(cue, seat, self._unheard.pop(seat))

    def _outcome(self, ending: Ending) -> Iterator[Beat]:
        yield Beat(f"outcomes.{ending.outcome}", ending.player, ending.words)
        if ending.outcome in TWISTED and is_said(ending.twist):
            yield Beat(f"twists.{ending.outcome}", self.view.patient, ending.twist, ending.player)
