"""The teacher sets up a handout's start in the lab's own screen."""

from collections.abc import Mapping, Set

from tablegames.engine import Words, require

from ...web import Screen, render, wording
from ...web.screen import Reply
from ..bench import Bench
from ..kind import Brief
from ..logbook import Logbook
from .handouts import Handouts, Preparing


class PrepareScreen(Screen):
    """Her tries are kept as a pupil's are, so a refresh or another preset loses none."""

    def __init__(self, handouts: Handouts, preparing: Preparing) -> None:
        self.handouts = handouts
        self.preparing = preparing
        self.lab = handouts.lab(preparing.lab)
        self.unticked = 0
        """Counts the presses, since only new boxes forget how they were left."""
        self.briefs = self.lab.briefs()
        self.brief = self.briefs[preparing.brief % len(self.briefs)]
        book = Logbook.in_store(f"{handouts.root}teacher/{self.lab.name}", kind="work")
        self.screen = self.lab.screen(
            Bench(self.lab, Brief(self.brief.start), book, classroom=handouts.classroom)
        )

    @property
    def topics(self) -> Set[str]:
        return self.screen.topics

    def render(self) -> str:
        return render(
            "labs/activity/prepare.html",
            register=self.handouts.classroom.register,
            labs=self.handouts.labs.values(),
            lab=self.lab,
            briefs=self.briefs,
            brief=self.brief,
            unticked=self.unticked,
            question=wording.worded(self.brief.question, self.lab.game),
            chosen=self.preparing.brief,
            earlier=self.handouts.index.count,
            screen=self.screen.render(),
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if self.can_do(action):
            return super().act(action, fields)
        reply = self.screen.act(action, fields)
        starts, settings = [brief.start for brief in self.briefs], self.screen.bench.settings
        if settings != self.brief.start and settings in starts:  # By the lab's own presets.
            self.do_choose_brief(starts.index(settings))
        return reply

    def do_choose_lab(self, lab: str) -> None:
        self.handouts.prepare(lab)

    def do_choose_brief(self, brief: int) -> None:
        self.handouts.prepare(self.lab.name, brief)

    def do_untick_all(self) -> None:
        self.unticked += 1

    def do_stop_preparing(self) -> None:
        require(self.handouts.index.count, "Nothing has been handed out yet.")
        self.handouts.stop_preparing()

    def do_hand_out(self, question: Words = "", free: list[str] | None = None) -> None:
        require(free != [], "Tick at least one thing that pupils can change.")
        bench = self.screen.bench
        failure = bench.look().now.failure
        require(not failure, failure)
        start = self.lab.for_class(bench.settings)
        title = self.brief.title if start == self.brief.start else ""
        freed = None if free is None else frozenset(free)
        self.handouts.hand_out(self.lab, Brief(start, title, question, freed))
        self.handouts.classroom.change(showing="activity")
