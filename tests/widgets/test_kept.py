"""The lists of classes and tables, sound and damaged."""

import gc
import re

import pytest

from tablegames.cards import export_library, import_library
from tablegames.dubious.cards import DubiousCard
from tablegames.storage.store import FILE_NAME
from tablegames_widgets import home, panel, site
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.classroom import run_class
from tablegames_widgets.classroom.archive import download_everything, restore
from tests.classroom.classes import class_of
from tests.widgets.hosts import send
from tests.widgets.phones import Phone


def listed(page):
    return re.findall(r'id="recent-(\w+)"', page.html)


def spoil(statement, *values):
    with site.store().transaction():
        site.store().sql(statement, *values)
        for topic in site.store().changes_since(0):
            site.store().touch(topic)


@pytest.mark.parametrize("opened", [home, lambda: panel("surgeon")])
def test_every_table_can_be_listed_with_its_class_and_date(opened):
    tables = class_of("surgeon", tables=8, seats=3, unfinished=8, name="9B").register.tables
    spoil("UPDATE tables SET moved_at = 1000 + rowid")
    page = opened()
    assert listed(page) == list(tables[:1:-1])
    assert "Show all 8 tables" in page.html
    send(page, "unfold", kind="tables", whole=True)
    assert listed(page) == list(tables[::-1])
    assert re.search(r'9B</bdi> ·\s+<tg-when time="1001">', page.html)


def test_every_class_can_be_listed_and_renamed():
    oldest, *_ = (site.classrooms().start(f"Class {n}") for n in range(7))
    page, its_own = home(), run_class(oldest.id)
    assert "Class 0" not in page.html
    send(page, "unfold", kind="classes", whole=True)
    assert "Class 0" in page.html
    assert "needs a name" in send(page, "rename_class", class_id=oldest.id, name=" ")["refusal"]
    send(its_own, "rename_class", class_id=oldest.id, name=" 10B  Science")
    assert "<bdi>10B Science</bdi>" in its_own.html
    assert "<bdi>10B Science</bdi>" in home().html


@pytest.mark.parametrize(
    "fault", ["conditions = '[]'", "setup = '{}'", "game = 'chess'", "seed = 'x'"]
)
def test_a_table_that_cannot_be_read_hides_neither_its_class_nor_the_others(fault):
    classroom = class_of("surgeon", tables=3, seats=3, unfinished=3)
    good, bad, _ = classroom.register.tables
    spoil(f"UPDATE tables SET {fault} WHERE id = ?", bad)
    gc.collect()  # A table that is already open would not be read again.
    page = home()
    assert len(listed(page)) == 3
    assert page.html.count("It cannot be read") == 1
    assert send(page, "whereabouts", ids=[good, bad])["reply"]["value"]["here"] == [good]
    assert "cannot be read" in panel("surgeon", bad).html
    html = run_class(classroom.id).html
    assert "Table 3" in html
    assert "1 game of this class cannot be read" in html
    assert len(restore(download_everything(classroom).data).tables()) == 2
    assert site.tables().exists(bad)


def test_a_class_that_cannot_be_read_hides_no_other_and_keeps_its_backup():
    good, bad = site.classrooms().start("9B"), site.classrooms().start("9C")
    spoil("UPDATE documents SET body = '[]' WHERE kind = 'class' AND key = ?", bad.id)
    for page in (home(), run_class(), run_class(bad.id)):
        assert "9B" in page.html
        assert "A class that cannot be read" in page.html
        answer = send(page, "whereabouts", ids=[good.id, bad.id])["reply"]["value"]
        assert (answer["here"], answer["deleted"]) == ([good.id], [])


def test_a_table_and_a_phone_outlive_a_class_that_cannot_be_read():
    bad = class_of("surgeon", tables=1, seats=3, unfinished=1)
    phone, waiting = Phone(bad.register.code, "Zed"), Phone(bad.register.code, "Zed")
    assert "is in use" in waiting.page
    spoil("UPDATE documents SET body = '[]' WHERE kind = 'class'")
    assert "Undo" in panel("surgeon", bad.register.tables[0]).html
    code = site.classrooms().start("Restored").register.code
    for name, each in (("Zed", phone), ("Yan", waiting)):
        assert Phone(code, name, each.device).pupil.name == name


def test_a_card_that_cannot_be_read_hides_no_other_and_an_import_mends_it():
    library = site.library()
    _, bad = (library.add("dubious", DubiousCard("card", name)) for name in ("Zebu 1", "Zebu 2"))
    earlier = export_library(library)
    spoil("UPDATE documents SET body = '{}' WHERE kind = 'card' AND key = ?", bad.id)
    html = GalleryScreen(Search(words="zebu")).render()
    assert "Zebu 1" in html
    assert "1 card cannot be read" in html
    import_library(library, earlier)
    assert "cannot be read" not in GalleryScreen(Search()).render()
    assert library.get(bad.id) == bad


def test_the_home_page_says_what_damage_took_and_what_to_do():
    lost = class_of("surgeon", tables=1, seats=3, unfinished=1, name="9C")
    site.classrooms().start("9B")
    spoil("UPDATE documents SET body = '{' WHERE kind = 'class' AND key = ?", lost.id)
    page = home()
    page.redraw()
    [copy] = {path.name for path in site.data_dir().glob("*.sqlite")} - {FILE_NAME}
    for words in ("9B", "<li>1 class</li>", "from your downloads", copy):
        assert words in page.html
    assert "Undo" in panel("surgeon", lost.register.tables[0]).html
    assert send(page, "whereabouts", ids=[])["reply"]["value"]["loss"]
    send(page, "damage_read")
    assert "was damaged" not in page.html
