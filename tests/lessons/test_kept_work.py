"""What was stored of a class's lessons and labs opens in every later release."""

import json

from tablegames_widgets import site
from tablegames_widgets.classroom.archive import restore
from tablegames_widgets.labs.activity import wall
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.lessons.editor import mending
from tablegames_widgets.lessons.projector import presenting
from tablegames_widgets.lessons.taught import ClassLessons
from tablegames_widgets.registry import LABS
from tests.classroom.test_archive import zipped
from tests.lessons.embedded import projected, words
from tests.lessons.sample import PLAN
from tests.test_formats import FORMATS

PAGES = json.loads((FORMATS / "lesson-pages-v1.json").read_bytes())


def a_pairs_class():
    folder = FORMATS / "class-v2-a-pairs-work"
    files = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.json")}
    return restore(zipped(files))


def test_a_lesson_opens_with_its_card_its_table_and_its_lab():
    classroom = a_pairs_class()
    taught = ClassLessons(classroom).current
    assert "Moth" in projected(taught, "s1")
    assert [pupil.name for pupil in classroom.register.pupils] == ["Ada", "Al"]
    for pupil in classroom.register.pupils:
        place = taught.step("s2").place_of(taught.slot([pupil.id], "s2"))
        assert [each.name for each in place.table.seats if each.id == place.seat] == ["Ada & Al"]
        paper = words(taught.step("s3").on_paper(taught.slot([pupil.id], "s3")))
        assert "Black + red + white" in paper


def test_a_handout_of_version_2_opens_with_what_was_handed_in():
    handouts = Handouts(a_pairs_class(), LABS)
    assert (handouts.all()[1].question, handouts.showing.view) == ("Make it fair", "chart")
    (tile,) = wall.tiles(handouts.desks(1))
    assert (tile.name, tile.work.handed_in.note) == ("Ada & Al", "Three is enough.")
    assert LABS["living"].read(tile.as_handed_in().shown.settings).cells["black"] == 3


def test_a_file_that_was_being_mended_still_waits():
    site.store().put("lesson-file", "0123456789abcdef", PAGES["being mended"])
    assert mending.waiting() == {"0123456789abcdef": "dice.toml"}


def test_a_lesson_with_no_devices_keeps_its_place(monkeypatch):
    monkeypatch.setattr(presenting, "plan_named", lambda _name: PLAN)
    screen = presenting.PresentScreen("sample")
    screen.taught.keeping.put("slide", PAGES["with no devices"])
    assert (screen.slide.step.id, screen.slide.revealed) == ("rolls", True)
