"""Each pupil's marks for a lesson, on the page and as a spreadsheet."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from tablegames.classroom import Classroom
from tablegames.classroom.zip_files import file_name
from tablegames.engine import Refusal
from tablegames.sheets import write_csv

from ...web import Download
from ..plans import write_plan
from ..pupil import pupil_pages
from ..steps import Step
from ..steps.question import Question
from ..taught import ClassLessons, Slot, Taught


def roll(taught: Taught) -> dict[str, str]:
    """By id, in order of name: the class, and any who took part and have since left it."""
    assert taught.classroom is not None
    names, register = taught.names(), taught.classroom.register
    left = {pupil.id for pupil in register.former if not taught.progress(pupil.id).seen}
    in_order = sorted(names.items(), key=lambda each: each[1].casefold())
    return {pupil: name for pupil, name in in_order if pupil not in left}


@dataclass(frozen=True)
class Entry:
    pupil: str
    name: str
    reached: int
    """How many of the plan's steps they have seen."""
    slots: dict[str, Slot]
    scores: dict[str, int | None]
    to_mark: list[str]
    first_time: int
    """How many checked questions they got right at once, and not by trying every choice."""

    @property
    def total(self) -> int | None:
        """None for a pupil who was absent, which is not the same as scoring nothing."""
        marks = [score for score in self.scores.values() if score is not None]
        return sum(marks) if marks or self.reached else None


class MarkBook:
    """For one drawing."""

    def __init__(self, taught: Taught) -> None:
        self.taught = taught
        self.labels = labels(taught)
        self.asked = [step for step in taught.steps if step.asks]
        done = {step.id for step in taught.steps_done()}
        self.marked = [step for step in self.asked if step.out_of and step.id in done]
        self.skipped = [step for step in self.asked if step.out_of and step.id not in done]
        self.checked = [s for s in self.marked if isinstance(s, Question) and not s.marked_by_hand]
        self.out_of = sum(step.out_of for step in self.marked)
        self.entries = [self._entry(pupil, name) for pupil, name in roll(taught).items()]

    def to_mark(self, step: Step) -> int:
        return sum(step.id in entry.to_mark for entry in self.entries)

    def spreadsheet(self) -> Download:
        headings = ["pupil", "marks", "out of", "still to mark", "right first time"]
        headings += ["steps seen", "worked with"]
        headings += [heading for step in self.asked for heading in self._headings(step)]
        rows = [[*headings, "comments"], *map(self._row, self.entries)]
        return Download(f"{called(self.taught)}-marks.csv", write_csv(rows))

    def _entry(self, pupil: str, name: str) -> Entry:
        slots = {step.id: self.taught.slot((pupil,), step.id) for step in self.asked}
        scores = {step.id: slots[step.id].score for step in self.marked}
        by_hand = (step.id for step in self.marked if step.marked_by_hand)
        to_mark = [each for each in by_hand if scores[each] is None and slots[each].words]
        reached = len(set(self.taught.progress(pupil).seen) & set(self.taught.plan.ids))
        first_time = sum(slots[step.id].answer.is_right_first_time for step in self.checked)
        return Entry(pupil, name, reached, slots, scores, to_mark, first_time)

    def _headings(self, step: Step) -> Iterator[str]:
        label = self.labels[step.id]
        yield f"{label}. {step.title}"
        if step.out_of and not step.marked_by_hand:
            yield f"{label}. tries"
        if step.out_of:
            yield f"{label}. marks out of {step.out_of}"

    def _row(self, entry: Entry) -> Iterator[str | float]:
        names, answers = self.taught.names(), [slot.answer for slot in entry.slots.values()]
        partners = {each for answer in answers for made in answer.tries for each in made.by}
        yield from (entry.name, _or_blank(entry.total), self.out_of, len(entry.to_mark))
        yield "" if entry.total is None else entry.first_time
        yield entry.reached
        yield "; ".join(sorted(names.get(each, "") for each in partners - {entry.pupil}))
        for step, answer in zip(self.asked, answers, strict=True):
            yield entry.slots[step.id].words
            if step.out_of and not step.marked_by_hand:
                yield answer.count
            if step.out_of:
                yield _or_blank(entry.scores.get(step.id))
        yield "\n".join(
            f"{self.labels[each.step]}. {each.text}" if each.step in self.labels else each.text
            for each in self.taught.progress(entry.pupil).comments
        )


def labels(taught: Taught) -> dict[str, str]:
    """What each step is called for short: 1, 2, 3, and Q1 for the first that she asked herself."""
    planned = len(taught.plan.steps)
    return {
        step.id: str(number) if number <= planned else f"Q{number - planned}"
        for number, step in enumerate(taught.steps, start=1)
    }


def called(taught: Taught) -> str:
    assert taught.classroom is not None
    words = file_name(taught.classroom.register.name, "class"), _title(taught)
    return "-".join((*words, str(date.fromtimestamp(taught.began))))


def downloads(classroom: Classroom) -> list[Download]:
    """For the download of everything. A lesson that cannot be read holds up no other."""
    files = []
    with suppress(Refusal):
        for number, taught in ClassLessons(classroom).all().items():
            with suppress(Refusal):
                for name, data in _files(taught):
                    files.append(Download(f"{number}-{_title(taught)}/{name}", data))
    return files


def _files(taught: Taught) -> Iterator[tuple[str, bytes]]:
    yield "lesson.toml", write_plan(taught.plan)
    yield "marks.csv", MarkBook(taught).spreadsheet().data
    yield "pupils.html", pupil_pages(taught).data  # Refused if nobody has begun.


def _title(taught: Taught) -> str:
    return file_name(taught.plan.title, "lesson")


def _or_blank(marks: int | None) -> int | str:
    return "" if marks is None else marks
