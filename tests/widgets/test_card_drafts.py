"""A card's draft, when the card changes under it or its page drops out."""

import base64
import io
import re

import pytest
from PIL import Image

from tablegames.crawl import Hero
from tablegames_widgets import site
from tablegames_widgets.cards import pictures
from tablegames_widgets.cards.activity import ACTIVITY
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.cards.maker_screen import MakerScreen
from tablegames_widgets.cards.workshop import MAX_CARDS_A_PUPIL
from tests.widgets.phones import Phone
from tests.widgets.test_card_maker import cards, send, send_by


def drawing(colour):
    file = io.BytesIO()
    Image.new("RGB", (60, 40), colour).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def colour_of(card):
    pixel = Image.open(io.BytesIO(site.library().picture(card.picture))).getpixel((5, 5))
    return ("red", "green", "blue")[pixel.index(max(pixel[:3]))]


def draft_on(page):
    return re.search(r'name="draft" value="(\w+)"', page)[1]


def remake(card, editing=True):
    return GalleryScreen(Search()).do_remake("hero", card.id, editing).screen


def titles():
    return [card.title for card in cards()]


@pytest.fixture
def ada():
    """She has made a red Goose."""
    classroom = site.classrooms().start("9B")
    classroom.change(activity=ACTIVITY.name)
    ACTIVITY.for_teacher(classroom).do_kind("hero")
    phone = Phone(classroom.register.code, "Ada")
    assert send_by(phone, "save", title="Goose", _drawing=drawing("red")) is None
    return phone


def rewrite(phone, card, **fields):
    phone.do("edit", card=card.id)
    assert send_by(phone, "save", **fields) is None


def test_an_older_draft_is_saved_beside_newer_words_and_with_a_live_picture(ada):
    [goose] = cards()
    send(remake(goose), "revise", title="Gander")
    rewrite(ada, goose, title="Swan", _drawing=drawing("blue"))
    maker = remake(goose)
    assert all(words in maker.render() for words in ("Swan", "Gander", "Save as a new card"))
    assert goose.picture not in maker.render()
    assert "saved beside it" in send(maker, "save", title="Gander").screen.render()
    gander, swan = cards()
    assert (gander.title, swan.title, swan.id) == ("Gander", "Swan", goose.id)
    assert colour_of(gander) == colour_of(swan) == "blue"


def test_only_the_version_that_was_shown_can_be_replaced(ada):
    [goose] = cards()
    maker = remake(goose)

    def replace_it(page):
        over = float(re.search(r"over.{1,8}?(\d+\.\d+)", page)[1])
        maker.act("save", {"draft": maker.draft.id, "card": {"title": "Gander"}, "over": over})

    rewrite(ada, goose, title="Swan")
    replace_it(maker.render())
    assert titles() == ["Gander"]

    maker = remake(goose)
    rewrite(ada, goose, title="Duck")
    page = maker.render()
    rewrite(ada, goose, title="Unseen")
    replace_it(page)
    assert titles() == ["Gander", "Unseen"]


def test_a_pupil_does_not_overwrite_the_teacher_and_is_told_if_both_will_not_fit(ada):
    goose = cards()[0]
    for count in range(2, MAX_CARDS_A_PUPIL + 2):
        ada.do("edit", card=goose.id)
        send(remake(goose), "save", title=f"Polite {count}")
        refusal = send_by(ada, "save", title="Mine")
        if count <= MAX_CARDS_A_PUPIL:
            assert "saved beside it" in ada.page
    assert "no room for both" in refusal
    assert 'value="Mine"' in ada.page
    assert titles() == ["Mine"] * 11 + ["Polite 13"]


def test_a_veto_is_no_conflict(ada):
    [goose] = cards()
    ada.do("edit", card=goose.id)
    site.library().veto(goose.id)
    send_by(ada, "save", title="Swan")
    assert titles() == ["Swan"]


def test_a_conflict_is_no_way_round_a_veto(ada):
    [goose] = cards()
    ada.do("edit", card=goose.id)
    send(remake(goose), "save", title="Polite")
    site.library().veto(goose.id)
    send_by(ada, "save", title="Rude")
    assert [holding.vetoed for holding in site.library().holdings()] == [True, True]


def test_a_copy_of_a_deleted_card_has_no_dead_picture():
    picture = pictures.take(base64.b64decode(drawing("red")))
    goose = site.library().add("hero", Hero("x", "Goose", picture=picture))
    copier = remake(goose, editing=False)
    site.library().delete(goose.id)
    send(copier, "save", title="Copy")
    assert [card.picture for card in cards()] == [""]


@pytest.mark.parametrize("editing", [False, True])
def test_a_phone_that_reconnects_saves_what_it_drew_meanwhile(ada, editing):
    ada.do("edit", card=cards()[0].id) if editing else ada.do("new")
    draft, back = draft_on(ada.page), Phone(device=ada.device)
    card = {"title": "Swan", "_drawing": drawing("blue")}
    assert back.do("save", draft=draft, card=card) is None
    assert titles() == (["Swan"] if editing else ["Swan", "Goose"])
    assert colour_of(cards()[0]) == "blue"


def test_two_tabs_work_on_one_draft_and_save_it_once(ada):
    ada.do("new")
    draft, other = draft_on(ada.page), Phone(device=ada.device)
    before = site.store().revision
    ada.do("picture", data=drawing("blue"), draft=draft)
    assert site.store().has_changed(other.visit.screen.topics, before)
    assert other.do("save", draft=draft, card={"title": "Swan"}) is None
    assert "already been saved" in ada.do("save", draft=draft, card={"title": "Swan"})
    assert titles() == ["Swan", "Goose"]
    assert colour_of(cards()[0]) == "blue"


def test_a_late_drawing_does_not_land_on_the_next_card(ada):
    ada.do("new")
    discarded = draft_on(ada.page)
    ada.do("discard")
    ada.do("picture", data=drawing("blue"), draft=discarded)
    assert "data:image" not in ada.page


def test_a_draft_of_version_2_still_opens():
    draft = {"id": "d2", "fields": {"title": "Goose"}, "based_on": 1.5, "version": 2}
    site.store().put("card-draft", "kind=hero", draft)
    assert 'value="Goose"' in MakerScreen("hero").render()
