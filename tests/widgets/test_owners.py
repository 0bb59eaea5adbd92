"""Pupils and their collections, and the page on which the teacher keeps those in order."""

import pytest
from msgspec.structs import replace

from tablegames.cards import Event, ownership
from tablegames.dubious import KIND, DubiousCard, collection
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.cards.workshop import Workshop
from tablegames_widgets.classroom.game_step import GameStep
from tablegames_widgets.classroom.step import SeatingStep
from tests.widgets.dubious_tables import HOSTILE

MOTH = DubiousCard("x", "Moth")


def class_of(name, *pupils):
    classroom = site.classrooms().start(name)
    return classroom, *(pupil.id for pupil in classroom.enrol(pupils))


def play(classroom):
    """Start Dubious, and give each pupil's owner's id."""
    step = GameStep(classroom)
    step.do_game("dubious")
    step.do_start()
    return [
        site.tables().open(pupil.table).match.setup.entrant(pupil.seat).owner
        for pupil in classroom.register.pupils
    ]


def owners_page():
    return GalleryScreen(Search()).do_owners().screen


def test_a_renamed_pupil_keeps_her_collection_and_it_takes_her_name():
    classroom, ada, _ = class_of("9B", "Adda", "Ben")
    made = Workshop(classroom).add(ada, KIND, MOTH)
    first = play(classroom)
    SeatingStep(classroom).do_rename(ada, "Ada")
    assert play(classroom) == first
    assert (first[0], site.library().owner(first[0]).name) == (made.owner, "Ada")


def test_a_rename_keeps_a_collection_from_before_pupils_were_tied_to_them():
    old = site.library().add_owner("Adda")
    classroom, ada, _ = class_of("9B", "Adda", "Ben")
    SeatingStep(classroom).do_rename(ada, "Ada")
    assert play(classroom)[0] == old.id


def test_namesakes_in_one_class_or_two_have_a_collection_each_and_keep_it():
    ours, theirs = class_of("9B", "Ada", "Ada")[0], class_of("8C", "Ada", "Ben")
    first = play(ours)
    made = Workshop(theirs[0]).add(theirs[1], KIND, MOTH)
    assert len({*first, made.owner}) == 3
    assert (play(ours), play(theirs[0])[0]) == (first, made.owner)
    assert play(class_of("8C", "Ada", "Cy")[0])[0] == made.owner
    assert "(8C)" in owners_page().render()


def test_two_seats_whose_collections_are_merged_can_play_again():
    classroom, *_ = class_of("9B", "Ada", "Adda")
    ada, adda = play(classroom)
    setup = site.tables().open(classroom.register.tables[0]).match.setup
    ownership.merge(site.library(), adda, [ada])
    assert [each.owner for each in collection.renew(site.store(), setup).entrants] == [adda]
    assert play(classroom) == ["", ""]


def test_owners_are_renamed_divided_and_merged_on_their_page():
    library, page = site.library(), owners_page()
    ada = library.add_owner("Ada")
    moth = library.add("dubious", MOTH, maker=ada.id)
    page.act("edit", {"owner": ada.id})
    page.act("divide", {"owner": ada.id, "cards": [moth.id]})
    other = library.get(moth.id).owner
    assert "new collection" in page.render()
    page.act("rename", {"owner": other, "name": HOSTILE, "group": HOSTILE})
    listed = page.render()
    page.act("ask_to_merge", {"owners": [ada.id, other]})
    for html in (listed, page.render()):
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html
    page.act("merge", {"kept": ada.id})
    assert ([each.name for each in library.owners()], library.get(moth.id).owner) == (
        ["Ada"],
        ada.id,
    )
    with pytest.raises(Refusal, match="Tick"):
        page.act("merge", {"kept": ada.id})


@pytest.mark.parametrize("with_cards", [True, False])
def test_all_who_are_found_are_deleted_at_once_and_nobody_who_came_since(with_cards):
    library, page = site.library(), owners_page()
    old, new = (library.add("dubious", MOTH, maker=library.add_owner(n).id) for n in ("Al", "Bo"))
    library.put(replace(old, history=(Event(1e9, "made"),)))
    page.act("search", {"among": "idle"})
    page.act("ask_to_delete_found", {})
    assert "Delete 1 collection for good?" in page.render()
    library.put(replace(new, history=(Event(1e9, "made"),)))
    page.act("delete", {"with_cards": with_cards})
    assert [owner.name for owner in library.owners()] == ["Bo"]
    assert library.search(owner="").total == (not with_cards)
