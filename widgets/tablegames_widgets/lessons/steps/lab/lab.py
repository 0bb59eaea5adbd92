"""A lab's start, its free controls and its goal."""

from collections.abc import Callable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Annotated, Any, Self

import msgspec
from markupsafe import Markup

from tablegames.engine import Refusal, Value, require
from tablegames.sheets.text_files import quoted

from ....labs import Brief, Scale
from ....labs.kind import AnyLab
from ....registry import LABS
from ....web import Screen, render
from ..fields import Line, Sentences, field
from ..step import Problem, Step
from ..verdicts import CHECKING, NOTED, Verdict, verdict_of
from . import pictures
from .benches import desks_of
from .editor import LabEditor
from .goals import FEWEST_RUNS, LUCK, Goal, goal_named
from .screen import LabStepScreen

if TYPE_CHECKING:
    from ...taught import ClassView, Slot, Taught

Changes = dict[str, Any]


class Lab(Step, tag="lab", kw_only=True):
    label = "Lab"
    blurb = "An experiment, with a goal that checks itself if you want one."
    wide = True
    picture_spoils = True

    lab: Annotated[Line, field("Lab", input="own")]
    preset: Annotated[Line, field("Start from", input="own")] = ""
    start: Annotated[Changes, field("Changes to it", input="own")] = {}  # noqa: RUF012
    free: Annotated[tuple[Line, ...], field("Pupils can change", input="own", max_length=60)] = ()
    statistics: Annotated[bool, field("Offer many runs", input="own")] = True
    own_luck: Annotated[bool, field("Own luck", input="own")] = False
    own_card: Annotated[bool, field("Own card", input="own")] = False
    goal: Annotated[Goal | None, field("Goal", input="own")] = None
    check: Annotated[Line, field("Built-in check", input="own")] = ""
    answer: Annotated[Changes, field("A way to meet it", input="own")] = {}  # noqa: RUF012
    wrong: Annotated[tuple[Changes, ...], field("Ways to miss it", input="own", max_length=30)] = ()
    why: Annotated[Sentences, field("Why", "Shown once the goal is met.")] = ""

    def __hash__(self) -> int:
        return hash((self.id, self.title))  # Its tables have none.

    @classmethod
    def blank(cls, step_id: str) -> Self:
        name, lab = next(iter(LABS.items()))
        return cls(id=step_id, title="Try it in the lab", lab=name, free=(lab.controls[0].name,))

    @property
    def lab_kind(self) -> AnyLab:
        require(self.lab in LABS, f"a lab is one of {', '.join(LABS)}")
        return LABS[self.lab]

    @property
    def preset_start(self) -> Value:
        briefs: dict[str, Brief[Value]] = {brief.name: brief for brief in self.lab_kind.briefs()}
        if not self.preset:
            return next(iter(briefs.values())).start
        require(self.preset in briefs, f"this lab starts from one of: {', '.join(briefs)}")
        return briefs[self.preset].start

    @property
    def brief(self) -> Brief[Any]:
        """With no question: a preset's own would give predictions away."""
        start = self.lab_kind.spelling.changed(self.preset_start, self.start)
        return Brief(start, free=frozenset(self.free), in_lesson=True, statistics=self.statistics)

    @property
    def scale(self) -> Scale | None:
        return self.lab_kind.scale_for(self.brief.start)

    @property
    def has_goal(self) -> bool:
        return bool(self.goal or self.check)

    @property
    def out_of(self) -> int:
        return int(self.has_goal)

    def verdict(self, settings: Value, result: object) -> Verdict:
        """Of a finished result."""
        if not self.has_goal:
            return NOTED
        return verdict_of(lambda _: f"{self._met(settings, result)} {self.why}".strip(), None)

    def judge(self, value: str) -> Verdict:
        return CHECKING if self.has_goal else NOTED

    def judge_slowly(self, value: str) -> Verdict:
        """A value is some changes to the start, as JSON."""
        lab, settings = self.lab_kind, self._from_start(msgspec.json.decode(value))
        lab.load()
        result = lab.sharpen(settings, None)
        while result.progress < 1:
            result = lab.sharpen(settings, result)
        return self.verdict(settings, result)

    def key(self) -> str:
        if not self.answer:
            return ""
        return "; ".join(self.lab_kind.changes(self.brief.start, self._from_start(self.answer)))

    def explanation(self) -> str:
        return self.why

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        right, *wrong = (msgspec.json.encode(each).decode() for each in (self.answer, *self.wrong))
        return [right], wrong

    def secrets(self) -> Sequence[str]:
        return [self.why] if self.why else []

    def screen(self, slot: "Slot") -> Screen:
        return LabStepScreen(self, slot)

    def outcome(self, slot: "Slot") -> Markup:
        return render("lessons/steps/lab/outcome.html", step=self)

    def topics(self, taught: "Taught") -> Set[str]:
        return desks_of(self, taught).topics if taught.classroom else frozenset()

    def class_picture(self, view: "ClassView") -> Markup:
        return pictures.wall(self, view) if view.taught.classroom else Markup()

    def on_paper(self, slot: "Slot | None") -> Markup:
        return pictures.paper(self, slot)

    def for_teacher(self, taught: "Taught") -> Screen | None:
        return pictures.Overview(self, taught) if taught.classroom else None

    def editor(self, save: Callable[[Step], None]) -> Screen:
        return LabEditor(self, save)

    def mistakes(self) -> Iterator[Problem]:
        readings: dict[str, Callable[[], object]] = {
            "lab": lambda: self.lab_kind,
            "preset": lambda: self.preset_start,
            "start": lambda: self.lab_kind.write(self.brief.start),
            "free": self._check_free,
            "own_luck": self._check_own_luck,
            "own_card": self._check_own_card,
            "goal": self._check_goal,
            "check": lambda: self.check and goal_named(self.check, self.lab_kind),
            "answer": lambda: self._from_start(self.answer),
            "wrong": lambda: [self._from_start(each) for each in self.wrong],
        }
        for name, read in readings.items():
            try:
                read()
            except Refusal as refusal:
                yield (name,), str(refusal)
                return  # Each reading rests on those before it.

    def _from_start(self, changes: Changes) -> Value:
        settings: Value = self.lab_kind.spelling.changed(self.brief.start, changes)
        return settings

    def _met(self, settings: Value, result: object) -> str:
        lab = self.lab_kind
        if self.goal and (scale := self.scale):
            return self.goal.check(scale, lab.summary(settings, result).figure)
        return goal_named(self.check, lab)(settings, result)

    def _check_free(self) -> None:
        names = [control.name for control in self.lab_kind.controls]
        for name in self.free:
            require(name in names, f"{quoted(name)} is not one of {', '.join(names)}")
            lucky = self.has_goal and name in LUCK
            require(not lucky, f"with {quoted(name)} free, luck alone could meet the goal")

    def _check_own_luck(self) -> None:
        if self.own_luck:
            require(hasattr(self.brief.start, "seed"), "this lab has no luck")
            require(not self.has_goal, "a goal is only fair if everybody has the same luck")

    def _check_own_card(self) -> None:
        require(self.lab_kind.from_card or not self.own_card, "this lab takes no card")

    def _check_goal(self) -> None:
        if (goal := self.goal) is None:
            return
        require(not self.check, "give a goal or a check, and not both")
        require(self.scale, "this lab has no figure for a goal")
        ends = [end for end in (goal.low, goal.high) if end is not None]
        require(ends, "give low, high or both")
        require(ends[0] <= ends[-1], "its low end is above its high end")
        start, scale = self.brief.start, self.scale
        if scale and not all(scale.low <= end <= scale.high for end in ends):
            raise Refusal(f"this lab's figure runs from {scale.low} to {scale.high}")
        runs = getattr(start, "runs", getattr(start, "games", FEWEST_RUNS))
        require(runs >= FEWEST_RUNS, f"with under {FEWEST_RUNS} runs, luck alone could meet it")
