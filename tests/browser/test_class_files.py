import re

from tablegames_widgets.classroom.paper import printout
from tests.browser.access import faults
from tests.classroom.classes import class_of


def test_no_paper_spills_on_to_another_page(visit):
    page = visit("about:blank")
    for game, seats, number, pages in (("ward", 6, 0, 2), ("ward", 8, 1, 2), ("leader", 2, 0, 4)):
        classroom = class_of(game, tables=2, seats=seats, unfinished=2)
        page.set_content(printout(classroom, game, number).data.decode())
        for size in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == pages
        assert not faults(page)
