"""The list of classes, and the page that leads a teacher through one."""

import time
from collections.abc import Callable, Mapping, Set

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, require

from .. import site
from ..activities import ACTIVITIES
from ..boards import Fields
from ..boards.activity import NextGame
from ..labs.activity.handouts import Handouts
from ..lessons.plans import plan_named
from ..lessons.taught import ClassLessons
from ..pages import invitation
from ..pages.inviting import InvitingScreen
from ..pages.kept import kept, latest_loss
from ..pages.resuming import RenamingScreen, ResumingScreen
from ..registry import LABS
from ..web import Download, Screen, Show, render
from ..web.screen import Answer, Reply
from .archive import download_backup, download_everything
from .finish_step import FinishStep
from .game_step import GameStep
from .lessons_step import Begun, LessonsStep, lessons_begun, start_lesson
from .paper import printout
from .play_step import PlayStep
from .projecting import choices, shown
from .pupils_step import PupilsStep
from .writing_step import WritingStep


def first_screen(class_id: str | None, lesson: str | None = None) -> Screen:
    if lesson and not class_id:
        return _way_into(lesson)
    try:
        return ClassScreen(site.classrooms().open(class_id)) if class_id else ClassesScreen()
    except Refusal as refusal:
        return ClassesScreen(f"{refusal} If you have its download, restore it below.")


def _way_into(lesson: str) -> Screen:
    """A teacher who has no class yet is not asked for one."""
    try:
        which = WhichClassScreen(lesson)
        return which if site.store().keys("class") else which.do_teach().screen
    except Refusal as refusal:
        return ClassesScreen(str(refusal))


class ClassesScreen(ResumingScreen):
    def __init__(self, notice: str = "") -> None:
        self.notice = notice

    def render(self) -> str:
        return render("classroom/classes.html", kept=kept(self.unfolded), notice=self.notice)

    def enter_class(self, classroom: Classroom) -> Show:
        return Show(ClassScreen(classroom))

    def do_start(self, name: str = "") -> Show:
        return self.enter_class(site.classrooms().start(name))

    def do_open_class(self, class_id: str) -> Show:
        return self.enter_class(site.classrooms().open(class_id))


class WhichClassScreen(ClassesScreen):
    """Between the list of lessons and a running one."""

    def __init__(self, lesson: str) -> None:
        self.lesson = lesson
        self.plan = plan_named(lesson)

    def render(self) -> str:
        listed = kept(self.unfolded)
        begun = {each.id: self._begun_by(each.id) for each in listed.classes if each.register}
        return render("classroom/which_class.html", plan=self.plan, kept=listed, begun=begun)

    def do_teach(self, class_id: str = "", name: str = "") -> Show:
        classrooms = site.classrooms()
        with classrooms.store.transaction():
            classroom = classrooms.open(class_id) if class_id else classrooms.start(name)
            start_lesson(classroom, self.lesson)
        return self.enter_class(classroom)

    def do_carry_on(self, class_id: str, number: int) -> Show:
        classroom = site.classrooms().open(class_id)
        ClassLessons(classroom).carry_on(number)
        return self.enter_class(classroom)

    def _begun_by(self, class_id: str) -> Begun | None:
        begun = lessons_begun(site.classrooms().open(class_id))
        return next((each for each in begun if each.source == self.lesson), None)


STEPS: dict[str, Callable[[Classroom], Screen]] = {
    "pupils": PupilsStep,
    "game": GameStep,
    "lessons": LessonsStep,
    "play": PlayStep,
    "writing": WritingStep,
    "finish": FinishStep,
}


class ClassScreen(InvitingScreen, RenamingScreen):
    """A frame round one step or activity, to which it passes every action that is not its own."""

    _inner: Screen

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        register = classroom.register
        self.do_open_step("play" if register.tables or register.activity else "pupils")

    @property
    def topics(self) -> Set[str]:
        own = {self.classroom.topic, f"downloaded/{self.classroom.id}", *invitation.TOPICS}
        if self.classroom.register.asking:
            own.add(f"presence/{self.classroom.id}")
        return own | set(self._inner.topics)

    def own_class(self) -> Classroom:
        return self.classroom

    def render(self) -> str:
        body = self._current().render()
        activity = ACTIVITIES.get(self._activity)
        filled = activity is not None and activity.fills_page
        return render(
            "classroom/whole_page.html" if filled else "classroom/class.html",
            invite=invitation.Invitation.to(self.classroom.register.code) if filled else None,
            classroom=self.classroom,
            register=self.classroom.register,
            step=self.step,
            activity=activity,
            choices=choices(self.classroom.register),
            showing=shown(self.classroom.register),
            downloaded_at=self.classroom.store.get("downloaded", self.classroom.id, float),
            unreadable=self.classroom.unreadable_games(),
            body=body,
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        inner = self._current()
        if self.can_do(action):
            return super().act(action, fields)
        reply = inner.act(action, fields)
        if not isinstance(reply, Show):
            return reply
        if isinstance(reply.screen, NextGame):
            step = GameStep(self.classroom)
            step.do_game(reply.screen.game)
            step.chosen = reply.screen.options
            self.step, self._activity, self._inner = "game", "", step
        else:
            self._inner = reply.screen
        if isinstance(reply.screen, PlayStep):
            self.step = "play"
        return None

    def _current(self) -> Screen:
        self.classroom.refresh()
        if self.step == "play" and self._activity != self.classroom.register.activity:
            self.do_open_step("play")
        return self._inner

    def do_open_step(self, step: str) -> None:
        require(step in STEPS, "There is no such step.")
        self.step = step
        self._activity = self.classroom.register.activity if step == "play" else ""
        activity = ACTIVITIES.get(self._activity)
        self._inner = (activity.for_teacher if activity else STEPS[step])(self.classroom)

    def do_class_sees(self, showing: str) -> None:
        require(showing in choices(self.classroom.register), "The projector cannot show that now.")
        self.classroom.change(showing=showing)

    def do_start_activity(self, name: str) -> None:
        require(name in ACTIVITIES, "There is no such activity.")
        self.classroom.change(activity=name, showing="activity")
        self.do_open_step("play")

    def do_open_activity(self, name: str) -> None:
        """The teacher's side of it. The pupils' devices go on with whatever they have."""
        require(name in ACTIVITIES and ACTIVITIES[name].afterwards, "There is no such activity.")
        self.do_open_step("play" if name == self.classroom.register.activity else "finish")
        self._inner = ACTIVITIES[name].for_teacher(self.classroom)

    def do_start_lab(self, lab: str) -> None:
        Handouts(self.classroom, LABS).start(lab)
        self.do_open_step("play")

    def do_play_by(self, game: str, players: int, rules: Fields) -> None:
        """A try's house rules, from a lab's wall. The lab goes on until the tables are laid."""
        step = GameStep(self.classroom)
        step.propose(game, players, rules)
        self.step, self._activity, self._inner = "game", "", step

    def do_play_now(self, game: str, options: Fields) -> None:
        """From an activity straight to tables of the usual size. A second press finds them laid."""
        if self.classroom.register.activity:
            step = GameStep(self.classroom, only_those_here=True)
            step.do_game(game)
            step.do_start(mix=True, options=options)
            self.do_open_step("play")

    def do_start_lesson(self, name: str) -> None:
        if self.step == "lessons":  # A second press finds it started.
            start_lesson(self.classroom, name)
            self.do_open_step("play")

    def do_open_lesson(self, number: int) -> None:
        ClassLessons(self.classroom).carry_on(number)
        self.do_open_step("play")

    def do_free_all(self) -> None:
        """Shared iPads would otherwise greet today's pupils by last week's names."""
        with self.classroom.store.transaction():
            self.classroom.refresh()
            for pupil in self.classroom.register.pupils:
                self.classroom.hand_to(pupil.id, "")

    def do_stop_activity(self) -> None:
        playing = bool(self.classroom.register.tables)
        self.classroom.change(activity="", showing="tables" if playing else "code")
        self.do_open_step("play" if playing else "game")

    def do_pause_all(self, paused: bool) -> None:
        self.classroom.pause_all(paused)

    def do_print_paper(self, game: str, number: int) -> Download:
        return printout(self.classroom, game, number)

    def do_download_class(self) -> Download:
        download = download_everything(self.classroom)
        self.classroom.store.put("downloaded", self.classroom.id, time.time())
        return download

    def do_backup(self, since: int | None = None) -> Answer:
        """The copy that the browser keeps, unless nothing has changed since its last."""
        revision = self.classroom.store.revision
        if revision == since:
            return Answer(None)
        file = download_backup(self.classroom)
        return Answer({"file": file, "revision": revision, "loss": latest_loss()})

    def do_delete_class(self) -> Show:
        self.classroom.store.delete("downloaded", self.classroom.id)
        site.classrooms().delete(self.classroom)
        return Show(ClassesScreen("The class has been deleted, with every name and word in it."))
