"""One of her lessons: its steps, the fields of one of them, and that step as a pupil sees it."""

from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from functools import partial

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from tablegames.engine import Refusal, require

from ... import site
from ...web import Screen, Show, Upload, render
from ...web.screen import Reply
from ..plans import LessonPlan, Mistakes
from ..plans.own import KIND, own_lesson
from ..steps import KINDS, Step, pictures
from ..steps.fields import fields_of
from . import arranging, classes, shelf
from .glimpse import Glimpse
from .places import GONE, Place, as_typed, written
from .shelf_screen import ShelfScreen
from .typing_in import CLASH, Typing, why

LAST_FIELDS = ("picture", "picture_words", "reveals", "notes", "minutes")
"""Every step has them, and they come after those of its kind."""


class EditorScreen(ShelfScreen):
    """Its actions begin `edit_`. It passes any other on to the step's own editor."""

    def __init__(self, name: str, back: Callable[[str], Screen], step_id: str = "") -> None:
        self.name = name
        self.back = back
        self.typing = Typing(name)
        self.setting_up = True
        """A wide step's own editor and its pupil's screen take turns, since they share ids."""
        self._step_id = step_id
        self._glimpse = Glimpse(name)
        self._own: tuple[dict[Place, object], Screen | None] | None = None
        """The step's own editor, and the values that it last knew."""
        self._class_topics: set[str] = set()

    @property
    def plan(self) -> LessonPlan:
        return own_lesson(self.name).plan

    @property
    def step(self) -> Step | None:
        """None while the lesson's own fields are open."""
        return next((step for step in self.plan.steps if step.id == self._step_id), None)

    @property
    def topics(self) -> Set[str]:
        inner = self._own[1].topics if self._own and self._own[1] else ()
        return {f"{KIND}/{self.name}", *self._class_topics, *self._glimpse.topics, *inner}

    def render(self) -> str:
        lesson, step = own_lesson(self.name), self.step
        plan, own_editor = lesson.plan, self._own_editor()
        taught = list(classes.doing(self.name))
        self._class_topics = {topic for _, each in taught for topic in each.topics}
        fields = fields_of(type(step or plan))
        last = [field for field in fields if step and field.name in LAST_FIELDS]
        take_turns = bool(step and step.wide and own_editor)
        own_editor = None if take_turns and not self.setting_up else own_editor
        glimpsed = None if take_turns and self.setting_up else step
        return render(
            "lessons/editor/editor.html",
            screen=self,
            lesson=lesson,
            plan=plan,
            step=step,
            fields=[field for field in fields if field not in last],
            last_fields=last,
            own_editor=Markup(own_editor.render() if own_editor else ""),
            glimpse=self._glimpse.render(plan, glimpsed),
            take_turns=take_turns,
            refused=self.typing.refused(plan),
            classes=[(classroom, each.plan == plan) for classroom, each in taught],
            kinds=KINDS,
            drawings=pictures.shipped_pictures(),
            Place=Place,
            as_typed=as_typed,
            clash=CLASH,
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        inner = None if self.can_do(action) else self._own_editor()
        return inner.act(action, fields) if inner else super().act(action, fields)

    def do_edit_leave(self) -> Show:
        return Show(self.back(self.name))

    def do_edit_open(self, step: str) -> None:
        self._step_id = step

    def do_edit_turn(self, setting_up: bool) -> None:
        self.setting_up = setting_up

    def do_edit_field(self, place: Place, value: str | bool, was: str) -> None:
        require(place.field(self.plan).input not in ("rows", "own"), GONE)
        self.typing.type(place, value, was)

    def do_edit_insist(self, place: Place) -> None:
        self.typing.insist(place)

    def do_edit_forget(self, place: Place) -> None:
        self.typing.forget(place)

    def do_edit_picture(self, place: Place, file: Upload | None = None, value: str = "") -> None:
        self._write(place, pictures.embedded(file.data) if file else value)

    def do_edit_add_row(self, place: Place) -> None:
        """Its first field is given the first number that makes no mistake."""
        with site.store().transaction():
            field, rows = place.field(self.plan), self._rows(place)
            first = field.parts[0]
            numbers = [*range(len(rows) + 1, 2 * len(rows) + 3), -1_000_000]
            *likely, last = (
                {first.name: number if first.input == "number" else f"{first.label} {number}"}
                for number in numbers
            )
            for row in likely:
                with suppress(Refusal):
                    return self._write(place, [*rows, row])
            return self._write(place, [*rows, last])

    def do_edit_remove_row(self, place: Place, row: int, was: str) -> None:
        with site.store().transaction():
            rows = self._rows(place)
            first = Place(place.step, place.name, row, place.field(self.plan).parts[0].name)
            require(first.stamp(self.plan) == was, "That row has just changed. Try again.")
            self._write(place, rows[:row] + rows[row + 1 :])
            self.typing.row_removed(place, row)
            self.typing.retry(place.step)

    def do_edit_add(self, kind: str) -> None:
        require(kind in KINDS, "There is no such kind of step.")
        self._insert(KINDS[kind].blank(self.plan.new_id(kind)), after=self._step_id)

    def do_edit_duplicate(self, step: str) -> None:
        original = self.plan.step(step)
        self._insert(replace(original, id=self.plan.new_id(original.kind)), after=step)

    def do_edit_move(self, step: str, by: int) -> None:
        shelf.change(self.name, partial(arranging.move, step_id=step, by=by))

    def do_edit_remove(self, step: str) -> None:
        index = self.plan.index(step)
        shelf.change(self.name, partial(arranging.remove, step_id=step))
        self._step_id = self.plan.ids[: index + 1][-1]

    def do_edit_put_back(self, step: str) -> None:
        shelf.change(self.name, partial(arranging.put_back, step_id=step))
        self._step_id = step

    def do_edit_update_class(self, class_id: str) -> None:
        classes.update(class_id, self.name)

    def _insert(self, step: Step, after: str) -> None:
        shelf.change(self.name, partial(arranging.insert, step=step, after=after))
        self._step_id = step.id

    def _rows(self, place: Place) -> list[object]:
        require(place.field(self.plan).input == "rows", GONE)
        return list(msgspec.to_builtins(place.value(self.plan)))

    def _write(self, place: Place, value: object) -> None:
        place.value(self.plan)
        try:
            shelf.change(self.name, partial(written, step_id=place.step, values={place: value}))
        except Mistakes as mistakes:
            raise Refusal(why(mistakes, self.plan, place)) from None

    def _own_editor(self) -> Screen | None:
        step = self.step
        if step is None:
            self._own = None
        elif self._own is None or self._own[0] != _own_values(step):
            self._own = _own_values(step), step.editor(self._save_own)
        return self._own[1] if self._own else None

    def _save_own(self, edited: Step) -> None:
        """Only what its own editor changed, so that the rest stays as any tab has left it."""
        assert self._own
        before, editor = self._own
        values = {place: new for place, new in _own_values(edited).items() if new != before[place]}
        shelf.change(self.name, partial(written, step_id=edited.id, values=values))
        self._own = before | values, editor


def _own_values(step: Step) -> dict[Place, object]:
    names = (field.name for field in fields_of(type(step)) if field.input == "own")
    return {Place(step.id, name): msgspec.to_builtins(getattr(step, name)) for name in names}
