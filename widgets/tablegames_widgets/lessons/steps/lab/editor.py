"""The teacher sets a step's start in the lab's own screen."""

from collections.abc import Callable, Mapping, Set
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from tablegames.engine import Refusal

from ....labs import Bench, Brief, LabScreen
from ....registry import LABS
from ....web import Screen, render
from ....web.screen import Reply
from ...typed_numbers import read_typed
from ..fields import Sentences
from ..step import Step
from .goals import LUCK, Goal

if TYPE_CHECKING:
    from .lab import Lab


class LabEditor(Screen):
    """Each change is saved at once, if it leaves the step with no mistake."""

    def __init__(self, step: "Lab", save: Callable[[Step], None]) -> None:
        self.step = step
        self._save = save
        self.problem = ""
        """Why the lab, as it stands, has not become the start."""
        self.lab = self._opened()

    @property
    def topics(self) -> Set[str]:
        return self.lab.topics

    def render(self) -> str:
        return render(
            "lessons/steps/lab/editor.html",
            step=self.step,
            lab=self.step.lab_kind,
            labs=LABS.values(),
            briefs=self.step.lab_kind.briefs(),
            luck=LUCK,
            times=self._times,
            problem=self.problem,
            screen=self.lab.render(),
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if self.can_do(action):
            return super().act(action, fields)
        reply, step = self.lab.act(action, fields), self.step
        lab, before, left = step.lab_kind, step.brief.start, self.lab.as_left
        outdated: dict[str, Any] = {"answer": {}, "wrong": ()} if lab.changes(before, left) else {}
        try:
            if left != before:
                self._change(start=lab.spelling.difference(step.preset_start, left), **outdated)
            self.problem = ""
        except Refusal as refusal:
            self.problem = str(refusal)
        return reply

    def do_step_lab(self, lab: str) -> None:
        if lab != self.step.lab and lab in LABS:
            new = type(self.step)(id="new", title="", lab=lab, free=(LABS[lab].controls[0].name,))
            kept = {*Step.__struct_fields__, "why"}
            self._change(**{n: getattr(new, n) for n in new.__struct_fields__ if n not in kept})
            self.lab = self._opened()

    def do_step_preset(self, preset: str) -> None:
        self._change(preset=preset, start={}, answer={}, wrong=())
        self.lab = self._opened()

    def do_step_choices(
        self,
        free: tuple[str, ...] = (),
        statistics: bool = False,
        own_luck: bool = False,
        own_card: bool = False,
    ) -> None:
        statistics = statistics or not self.step.lab_kind.dish_first
        self._change(free=free, statistics=statistics, own_luck=own_luck, own_card=own_card)

    def do_step_goal(
        self, low: str = "", high: str = "", too_low: Sentences = "", too_high: Sentences = ""
    ) -> None:
        """With neither end, there is no goal."""
        ends = [read_typed(end) / self._times if end.strip() else None for end in (low, high)]
        if ends == [None, None]:
            self._change(goal=None, answer={}, wrong=())
            return
        self._change(
            goal=Goal(ends[0], ends[1], too_low, too_high),
            free=tuple(name for name in self.step.free if name not in LUCK),
            own_luck=False,
        )

    def do_step_no_check(self) -> None:
        self._change(check="", answer={}, wrong=())

    @property
    def _times(self) -> int:
        """A share is typed as a percentage."""
        scale = self.step.scale
        return 100 if scale and scale.high == 1 else 1

    def _opened(self) -> LabScreen[Any, Any]:
        lab, brief = self.step.lab_kind, self.step.brief
        free = frozenset(control.name for control in lab.controls)
        return lab.screen(Bench(lab, Brief(brief.start, free=free, in_lesson=True)))

    def _change(self, **changes: Any) -> None:
        step = replace(self.step, **changes)
        if not step.statistics and getattr(step.brief.start, "counted", False):
            step = replace(step, start=step.start | {"counted": False})
        for _, problem in step.mistakes():
            raise Refusal(f"That cannot be kept: {problem.rstrip('.')}.")
        self._save(step)
        self.step = step
