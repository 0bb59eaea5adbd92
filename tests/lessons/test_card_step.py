"""Making a card as a step, and where the card goes."""

import io
import json

import pytest
from PIL import Image

from tablegames.crawl import Hero
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.cards.review import Review
from tablegames_widgets.cards.workshop import Workshop, written
from tablegames_widgets.lessons.taught import Keeping
from tests.lessons.embedded import Alone, field, in_class, projected, slot_of, words
from tests.widgets.phones import Phone, add_partner

HERO = {"kind": "card", "card": "hero"}
AUCTION = {"kind": "lab", "lab": "auction", "own_card": True, "start": {"games": 2}}


def save(device, title, **fields):
    draft = field(device.page, "[name=draft]")
    return device.do("save", draft=draft, card={"title": title, "might": "5", **fields})


def draw(device):
    drawing = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(drawing, "PNG")
    device.do("picture", data=drawing.getvalue())


def show_button(taught):
    controls = taught.step("s1").for_teacher(taught)
    fields = json.loads(field(controls.render(), "[data-action=step_show]", "data-fields"))
    return lambda: controls.act("step_show", fields)


def test_a_card_is_hers_is_edited_in_place_and_goes_on_her_page():
    taught, ada, ben = in_class(HERO)
    draw(ada)
    save(ada, "Moth")
    ada.do("change_card")
    save(ada, "Moth Queen")
    (holding,) = site.library().holdings()
    assert (holding.card.title, holding.card.might) == ("Moth Queen", 5)
    assert holding.owner == site.library().owner_for(ada.pupil.id).id
    assert slot_of(taught, ada).state == "done"
    paper = taught.step("s1").on_paper(slot_of(taught, ada))
    assert "Moth Queen" in paper
    assert "data:image/webp" in paper
    assert "Moth" not in ben.page


def test_once_a_pair_has_parted_neither_can_change_the_others_card():
    taught, ada = in_class(HERO, names=["Ada"])
    add_partner(ada, "Ben")
    save(ada, "Moth")
    classroom = taught.classroom
    classroom.refresh()
    classroom.split_up(classroom.register.pupils[1].id)
    ben = Phone(classroom.register.code, "Ben")
    ben.do("change_card")
    save(ben, "Slug")
    titles = [taught.step("s1").card_of(slot_of(taught, each)).title for each in (ada, ben)]
    assert titles == ["Moth", "Slug"]


def test_the_projector_has_only_the_card_that_the_teacher_saw_and_chose():
    taught, ada, _ = in_class(HERO)
    save(ada, "Moth")
    assert "Moth" not in projected(taught)
    show = show_button(taught)
    show()
    ada.do("change_card")
    save(ada, "Something rude")
    assert "Moth" in projected(taught)
    assert "rude" not in projected(taught)
    with pytest.raises(Refusal, match="just been changed"):
        show()
    site.library().veto(next(site.library().holdings()).id)
    assert "Moth" not in projected(taught)
    assert "vetoed" in ada.page


def test_the_class_votes_on_the_steps_shared_cards_and_the_result_waits_for_the_teacher():
    taught, ada, ben, cy, _ = in_class(HERO, names=["Ada", "Ben", "Cy", "Di"])
    controls, workshop = taught.step("s1").for_teacher(taught), Workshop(taught.classroom)
    old = workshop.add(ada.pupil.id, site.library().kind("hero"), Hero("new", "Last week's"))
    Review(workshop).share({old.id: written(old)})
    save(ada, "Moth")
    before = site.store().revision
    cy.do("revise", draft=field(cy.page, "[name=draft]"), card={"title": "Half a go"})
    assert site.store().has_changed(controls.topics, before)
    assert "Nothing to play yet: Ben , Di ." in words(controls.render())

    ben.do("turn_to", gallery=True)
    assert "Moth" not in ben.page
    share = json.loads(field(controls.render(), "[data-action=share]", "data-fields"))
    [moth] = share["seen"]
    controls.act("share", share)
    assert "Gallery (1)" in ben.page
    assert "Too strong" in Phone(device=ben.device).page
    assert "your own" in ada.do("vote", card=moth, vote="fair")
    for _ in range(2):
        assert ben.do("vote", card=moth, vote="strong") is None
    assert "Too strong 1" in words(ada.page)
    assert "Moth" not in projected(taught)
    controls.act("results", {"on": True})
    assert words(projected(taught)).endswith("Moth 0 0 1")
    controls.act("hide", {"card": moth})
    assert "Moth" not in ben.page + projected(taught)
    controls.act("look_at", {"drafts": True})
    assert "Half a go" in controls.render()


def test_a_later_lab_starts_from_her_card_unless_it_is_vetoed():
    taught, ada, ben = in_class(HERO, AUCTION)
    save(ada, "Moth", text="Flies off.")
    taught.hold("s2")
    assert "Moth" in ada.page
    assert "Your hero" in ben.page
    taught.hold("s1")
    assert "Saved" in ada.page
    site.library().veto(next(site.library().holdings()).id)
    taught.hold("s2")
    assert "Moth" not in ada.page


def test_the_balance_lab_takes_a_lone_students_card():
    lab = {"kind": "lab", "lab": "balance", "own_card": True, "start": {"games": 2}}
    student = Alone({"kind": "card", "card": "dubious"}, lab)
    save(student, "Magpie", cost="7")
    student.sitting.go("s2")
    assert "7 mana" in words(student.page)


def test_alone_a_card_outlasts_its_server_and_joins_the_library_when_asked(tmp_path, monkeypatch):
    student = Alone(HERO)
    draw(student)
    save(student, "Moth")
    assert not list(site.library().holdings())
    kept = student.taught.keeping.dump()
    monkeypatch.setenv("TABLEGAMES_DATA_DIR", str(tmp_path / "new launch"))
    Keeping("solo", "test/").load(kept)
    student = Alone(HERO)
    student.do("change_card")
    save(student, "Moth Queen")
    student.do("shelve")
    student.do("shelve")
    (holding,) = site.library().holdings()
    assert holding.card.title == "Moth Queen"
    assert site.library().picture(holding.card.picture)
