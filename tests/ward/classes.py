"""A class that has played Ward."""

from tablegames.classroom import splitting
from tablegames_widgets import site
from tablegames_widgets.classroom.class_screen import ClassScreen

NAMES = ("Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal")


def finish(classroom):
    for table in classroom.tables().values():
        for seat in table.seats:
            splitting.use_bot(table, seat.id, True)


def after_a_case(names=NAMES, **options):
    """At tables of four, in this order."""
    classroom = site.classrooms().start("9B")
    classroom.enrol(names)
    page = ClassScreen(classroom)
    page.act("open_step", {"step": "game"})
    page.act("game", {"name": "ward"})
    page.act("revise", {"way": "seats", "size": 4})
    page.act("start", {"mix": False, "options": options})
    finish(classroom)
    return classroom, page
