"""One printable page for each pupil: their answers and marks, and the teacher's comments."""

from collections.abc import Sequence
from datetime import date

from markupsafe import Markup

from tablegames.classroom.zip_files import file_name
from tablegames.engine import require

from ...web import Download, printable, render
from ..taught import Slot, Taught

SOLO_NAME = "name"
"""The document in which one who works alone has written who they are."""


def pupil_pages(
    taught: Taught, pupil_ids: Sequence[str] | None = None, *, for_pupil: bool = False
) -> Download:
    """Each on a new sheet. With nobody named, of all who took part."""
    if pupil_ids is None:
        names = taught.names()
        took_part = (each for each in names if taught.progress(each).seen)
        pupil_ids = sorted(took_part, key=lambda each: names[each].casefold())
    require(pupil_ids, "Nobody has started this lesson yet, so there are no pages to print.")
    pages = [pupil_page(taught, each, for_pupil=for_pupil) for each in pupil_ids]
    whose = _name(taught, pupil_ids[0]) if len(pupil_ids) == 1 else "pages"
    title = f"{taught.plan.title} {whose}".strip()
    body = render("lessons/pupil/hand_ins.html", pages=pages)
    return Download(f"{file_name(title, 'lesson')}.html", printable(title, body))


def pupil_page(taught: Taught, pupil_id: str, *, for_pupil: bool = False) -> Markup:
    """A pupil's own copy leaves out the steps that they have not been shown."""
    progress = taught.progress(pupil_id)
    numbers = {step_id: number for number, step_id in enumerate(taught.plan.ids, start=1)}
    done = () if for_pupil else taught.steps_done()
    printed = {*progress.seen, *(step.id for step in done if step.id in numbers or step.out_of)}
    slots = [
        Slot(taught, (pupil_id,), step.id, watching=True)
        for step in taught.steps
        if step.asks and step.id in printed
    ]
    names, listed = taught.names(), {slot.step_id for slot in slots}
    partners = {by for slot in slots for each in slot.answer.tries for by in each.by} - {pupil_id}
    return render(
        "lessons/pupil/hand_in.html",
        plan=taught.plan,
        name=_name(taught, pupil_id),
        group=taught.classroom.register.name if taught.classroom else "",
        partners=sorted(names[each] for each in partners if each in names),
        day=date.fromtimestamp(progress.active or taught.began),
        slots=slots,
        numbers=numbers,
        comments=progress.comments,
        general=[each for each in progress.comments if each.step not in listed],
        score=sum(slot.score or 0 for slot in slots),
        out_of=sum(slot.step.out_of for slot in slots),
        unmarked=sum(slot.step.out_of for slot in slots if _awaits_marking(slot)),
    )


def _name(taught: Taught, pupil_id: str) -> str:
    return taught.names().get(pupil_id) or taught.keeping.get(SOLO_NAME, str) or ""


def _awaits_marking(slot: Slot) -> bool:
    return slot.step.marked_by_hand and slot.score is None and bool(slot.words)
