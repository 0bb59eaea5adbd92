"""A class's cards travel in its download and in its backup."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.cards.workshop import Workshop
from tablegames_widgets.classroom.archive import download_backup, download_everything, restore
from tablegames_widgets.lessons.taught import ClassLessons
from tests.classroom.test_archive import files_of, zipped


def webp(number, size=100):
    return b"RIFF\0\0\0\0WEBP" + bytes([number]) * size


def make(classroom, pupil, title, picture=b""):
    library = site.library()
    kind = library.kind("dubious")
    digest = library.put_picture(picture) if picture else ""
    card = replace(kind.ready_made()[0], title=title, picture=digest)
    return Workshop(classroom).add(pupil.id, kind, card)


def titles():
    return sorted(holding.card.title for holding in site.library().holdings())


@pytest.fixture
def classroom():
    classroom, other = site.classrooms().start("9B"), site.classrooms().start("9C")
    make(classroom, classroom.enrol(["Ada"])[0], "Bargain", webp(1))
    make(other, other.enrol(["Zed"])[0], "Not theirs")
    return classroom


@pytest.fixture
def move(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv(site.DATA_DIR, str(tmp_path / "another-server"))


@pytest.mark.parametrize("download", [download_everything, download_backup])
def test_cards_come_back_as_their_pupils_and_only_once(classroom, move, download):
    (ada,), library = classroom.register.pupils, site.library()
    card = replace(library.kind("dubious").ready_made()[0], title="From home")
    library.add("dubious", card, maker=library.owner_for(ada.id).id)
    data = download(classroom).data
    move()
    restore(data)
    (card,) = Workshop(restore(data)).cards_of(ada.id)
    assert titles() == ["Bargain", "From home"]
    assert site.library().picture(card.card.picture) == webp(1)
    assert [(each.name, each.pupils) for each in site.library().owners()] == [("Ada", (ada.id,))]


def test_a_restore_undoes_no_later_edit(classroom):
    data, (holding,) = download_backup(classroom).data, Workshop(classroom).cards()
    site.library().edit(holding.id, replace(holding.card, title="Better"))
    restore(data)
    assert titles() == ["Better", "Not theirs"]


def test_the_download_brings_pictures_that_the_backup_had_no_room_for(classroom, move):
    for number in range(2, 9):
        make(classroom, classroom.register.pupils[0], "Large", webp(number, 190_000))
    backup, everything = download_backup(classroom).data, download_everything(classroom).data
    move()
    library, pictured = site.library(), []
    for data in (backup, everything):
        restore(data)
        pictured.append(sum(bool(library.picture(h.card.picture)) for h in library.holdings()))
    assert len(titles()) == 8
    assert pictured[0] in (5, 6)
    assert pictured[1] == 8


def test_a_damaged_card_restores_nothing(classroom, move):
    files = files_of(classroom)
    cards = json.loads(files["cards/cards.json"])
    cards["cards"][0]["kind"] = "nonsense"
    move()
    with pytest.raises(Refusal, match="card 1"):
        restore(zipped(files | {"cards/cards.json": json.dumps(cards).encode()}))
    assert (site.classrooms().all(), titles()) == ([], [])


def test_a_kept_download_opens_with_its_cards_and_its_lesson():
    folder = Path(__file__).parents[1] / "formats" / "class-v2-lesson-and-cards"
    files = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.json")}
    classroom = restore(zipped(files))
    (ada,), taught = classroom.register.pupils, ClassLessons(classroom).current
    assert [each.card.title for each in Workshop(classroom).cards_of(ada.id)] == ["Bargain"]
    slot = taught.slot((ada.id,), "explain")
    assert (slot.words, slot.score) == ("More ways.", 2)
    assert [comment.text for comment in taught.progress(ada.id).comments] == ["Good."]
