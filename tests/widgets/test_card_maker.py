"""The card maker, the gallery and the class's activity, without a browser."""

import io
import re
import subprocess
import sys
from itertools import product
from typing import Annotated, Literal, get_args

import pytest
from msgspec import Meta
from msgspec.structs import replace
from PIL import Image

from tablegames.dubious import blocks
from tablegames.dubious.cards import Ability, DubiousCard, Effect, When
from tablegames.engine import Refusal
from tablegames.engine.cards import Card, CardKind
from tablegames.games import CARD_KINDS
from tablegames_widgets import site
from tablegames_widgets.cards import card_face
from tablegames_widgets.cards.activity import ACTIVITY
from tablegames_widgets.cards.exhibits import READY_MADE, Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.cards.maker_screen import MakerScreen
from tablegames_widgets.cards.workshop import MAX_CARDS_A_PUPIL
from tablegames_widgets.dubious.card_design import DubiousDesign
from tablegames_widgets.pages.card_maker import first_screen
from tests.widgets.phones import Phone

ATTACK = '"><script>alert(1)</script>'


class Gnome(Card):
    might: Annotated[int, Meta(ge=1, le=6, title="Might")] = 3
    hat: Annotated[Literal["red", "very_tall"], Meta(title="Hat")] = "red"
    flies: Annotated[bool, Meta(title="Flies")] = False


def send(screen, action, **card):
    return screen.act(action, {"draft": screen.draft.id, "card": card})


def send_by(phone, action, **card):
    draft = re.search(r'name="draft" value="(\w+)"', phone.page)[1]
    return phone.do(action, draft=draft, card=card)


def add(title, **fields):
    return site.library().add("dubious", DubiousCard("card", title, **fields))


def cards():
    return [holding.card for holding in site.library().holdings()]


@pytest.fixture
def classroom():
    classroom = site.classrooms().start("Year 9")
    classroom.change(activity=ACTIVITY.name)
    ACTIVITY.for_teacher(classroom).act("kind", {"kind": "dubious"})
    return classroom


def test_d5_keywords_are_underlined_as_whole_words_and_explained():
    face = card_face(DubiousCard("a", "Tap", text="Untap a tapped tapir."))
    assert re.findall(r"<u [^>]*>(.*?)</u>", face) == ["Untap", "tapped"]
    assert "Turn upright" in face


def test_card_text_stays_text_everywhere():
    maker = first_screen("dubious")
    card = {"title": ATTACK, "text": ATTACK, "flavour": ATTACK}
    send(maker, "revise", **card, cost=ATTACK)
    pages = [maker.render()]
    saved = maker.act("save", {"draft": maker.draft.id, "card": card, "maker": ATTACK[:12]}).screen
    pages += [saved.render(), saved.do_print().data.decode(), GalleryScreen(Search()).render()]
    for page in pages:
        assert "<script" not in page
        assert "&lt;script&gt;alert(1)" in page


def test_a_new_kind_needs_only_its_declaration(monkeypatch):
    monkeypatch.setitem(CARD_KINDS, "gnome", CardKind("gnome", "gnome", Gnome, tuple))
    monkeypatch.setenv("QUERY_STRING", "kind=gnome")
    maker = first_screen()
    assert {"might", "hat", "flies"} < set(re.findall(r'name="card\.(\w+)"', maker.render()))
    send(maker, "save", title="Nobby", might="6", hat="very_tall", flies=True)
    [card] = cards()
    assert card == Gnome(card.id, "Nobby", might=6, hat="very_tall", flies=True)
    assert "6 Might Hat: very tall Flies" in card_face(card).striptags()


@pytest.mark.parametrize(
    ("wrong", "drawing", "reason"),
    [
        ({"cost": "21"}, b"", "most allowed is 20"),
        ({"cost": ""}, b"", "whole number"),
        ({"title": " "}, b"", "title"),
        ({"lasts": "once", "abilities": {"0": {"when": "main"}}}, b"", "never happen"),
        ({}, b"not a picture", "not a PNG"),
    ],
)
def test_a_refusal_loses_nothing_even_after_a_refresh(wrong, drawing, reason):
    maker = MakerScreen("dubious")
    maker.do_picture(drawing)
    with pytest.raises(Refusal, match=reason):
        send(maker, "save", **{"title": "Goose", "flavour": "Honk honk", **wrong})
    assert cards() == []
    assert "Honk honk</textarea>" in MakerScreen("dubious").render()


def test_typing_that_arrives_after_the_save_does_not_come_back(classroom):
    phone = Phone(classroom.register.code, "Ada")
    draft = re.search(r'name="draft" value="(\w+)"', phone.page)[1]
    send_by(phone, "save", title="Goose")
    assert phone.do("revise", draft=draft, card={"title": "Goose"}) is None
    assert "already been saved" in phone.do("save", draft=draft, card={"title": "Goose"})
    phone.do("new")
    assert 'value="Goose"' not in phone.page


def test_d18_any_choice_in_the_block_editor_gives_a_legal_block():
    for when, effect in product(get_args(When), get_args(Effect)):
        sent = {"when": when, "effect": effect, "mana": "2", "pay": "tap", "target": "this_card"}
        fields = DubiousDesign().tidy({"abilities": {"0": sent}})
        card = site.library().checked("dubious", {"id": "a", "title": "A", "text": "B", **fields})
        assert card.abilities[0].when == when


def test_the_block_editor_offers_cancelling_and_costs_only_where_they_fit():
    def editor(when):
        return DubiousDesign().editor(DubiousCard("a", "A", abilities=(Ability(when),)))

    for offer in ('value="cancel"', "abilities.0.pay"):
        assert offer in editor("response")
        assert offer not in editor("on_play")


def test_editing_and_copying_leave_the_new_draft_alone():
    send(MakerScreen("dubious"), "revise", title="Half done")
    goose, gallery = add("Goose"), GalleryScreen(Search())
    send(gallery.do_remake("dubious", goose.id, True).screen, "save", title="Swan")
    ready = blocks.KIND.ready_made()[0]
    copier = gallery.do_remake("dubious", ready.id, False).screen
    send(copier, "save", **copier.draft.fields)
    copy, swan = cards()
    assert (swan.id, swan.title) == (goose.id, "Swan")
    assert replace(copy, id=ready.id) == ready
    assert 'value="Half done"' in MakerScreen("dubious").render()


def test_pages_hold_every_card_once_with_the_ready_made_last():
    made = [add(f"Zebu {number}").id for number in range(7)]
    ready = [card.id for card in blocks.KIND.ready_made()]
    paged = [each.card.id for n in range(1, 30) for each in Search("dubious").page(n, 5)[0]]
    assert paged == [*reversed(made), *ready]
    assert Search(words="ZEBU 3").page(1, 5)[1] == 1
    assert Search("dubious", owner=READY_MADE).page(1, 5)[1] == len(ready)


def test_a_search_finds_what_blocks_say_and_follows_the_library():
    def found(**narrowed):
        return [each.card.title for each in Search(words="steal each", **narrowed).page(1, 9)[0]]

    assert found() == ["The Last Biscuit"]
    add("Magpie", abilities=(Ability(effect="steal_vp", target="opponents"),))
    assert found(kind="dubious") == ["Magpie", "The Last Biscuit"]
    assert found(owner=READY_MADE) == ["The Last Biscuit"]
    assert found(kind="hero") == []


def test_d15_the_back_shows_signatures_the_star_and_a_rip():
    holding = add("Goose")
    gallery = GalleryScreen(Search(), ("dubious", holding.id))
    assert "An empty star" in gallery.render()
    site.library().put(replace(holding, signatures=("♞",), star=True, ripped=True))
    assert all(part in gallery.render() for part in ("♞", "A filled star", "Ripped up"))


def test_a_vetoed_card_is_not_printed_with_the_rest():
    gallery = GalleryScreen(Search(words="zebu"))
    add("Kind zebu")
    gallery.do_veto(add("Rude zebu").id, True)
    assert re.findall(r"(\w+) zebu", gallery.do_print().data.decode()) == ["Kind"]


def test_a_pupil_can_only_add_and_edit_their_own_prototypes(classroom):
    ada, ben = (Phone(classroom.register.code, name) for name in ("Ada", "Ben"))
    assert send_by(ada, "save", title="Goose") is None
    [goose] = site.library().holdings()
    assert site.library().owner(goose.owner).name == "Ada"
    assert "your own" in ben.do("edit", card=goose.id)
    for action in ("veto", "delete", "export", "put_up", "wording"):
        assert "cannot be done" in ada.do(action, card=goose.id, vetoed=False, school=True)
    ada.do("edit", card=goose.id)
    assert send_by(ada, "save", title="Swan") is None
    ada.do("edit", card=goose.id)
    site.library().put(replace(site.library().get(goose.id), signatures=("♞",)))
    assert "until they are signed" in send_by(ada, "save", title="Duck")
    assert [card.title for card in cards()] == ["Swan"]


def test_a_pupil_can_make_only_so_many(classroom):
    screen = ACTIVITY.for_pupil(classroom, Phone(classroom.register.code, "Ada").pupil.id)
    for _ in range(MAX_CARDS_A_PUPIL):
        send(screen, "save", title="Goose")
    with pytest.raises(Refusal, match=f"{MAX_CARDS_A_PUPIL} cards"):
        send(screen, "save", title="Goose")


def test_the_class_sees_a_card_only_while_the_teacher_shows_it(classroom):
    phone = Phone(classroom.register.code, "Ada")
    teacher, projector = ACTIVITY.for_teacher(classroom), ACTIVITY.for_projector(classroom)
    send_by(phone, "save", title="Zebu")
    assert "Zebu" in teacher.render()
    assert "Zebu" not in projector.render()
    teacher.do_put_up(cards()[0].id)
    assert "Zebu" in projector.render()
    teacher.do_veto(cards()[0].id, True)
    assert "Zebu" not in projector.render()
    assert "Vetoed" in phone.page


def test_a_card_that_is_edited_on_the_wall_comes_down_until_it_is_shown_again(classroom):
    phone = Phone(classroom.register.code, "Ada")
    teacher, projector = ACTIVITY.for_teacher(classroom), ACTIVITY.for_projector(classroom)
    send_by(phone, "save", title="Kind zebu")
    [card] = cards()
    teacher.do_put_up(card.id)
    phone.do("edit", card=card.id)
    assert send_by(phone, "save", title="Rude zebu") is None
    assert "Rude zebu" not in projector.render()
    teacher.do_put_up(card.id)
    assert "Rude zebu" in projector.render()


def test_a_drawing_far_larger_than_the_pad_is_refused():
    maker, drawing = MakerScreen("dubious"), io.BytesIO()
    Image.new("1", (3000, 3000)).save(drawing, "PNG")
    maker.do_picture(drawing.getvalue())
    with pytest.raises(Refusal, match="2 million pixels"):
        send(maker, "save", title="Goose")
    assert cards() == []


def test_a_dubious_card_leads_to_its_playtest_unless_it_is_vetoed():
    goose = add("Goose")
    gallery = GalleryScreen(Search(), ("dubious", goose.id))
    assert f'open/balance?card={goose.id}"' in gallery.render()
    gallery.do_veto(goose.id, True)
    assert "Test with bots" not in gallery.render()


def test_forgetting_an_owner_leaves_their_cards_and_no_name():
    asha = site.library().add_owner("Asha")
    goose = site.library().add("dubious", DubiousCard("a", "Goose"), maker=asha.id)
    gallery = GalleryScreen(Search())
    owners = gallery.do_owners().screen
    owners.act("ask_to_delete", {"owners": [asha.id]})
    owners.act("delete", {"with_cards": False})
    assert cards() == [goose.card]
    assert b"Asha" not in gallery.do_export().data


def test_a_draft_of_version_1_still_opens():
    fields = {"title": "Goose", "cost": "4", "abilities": [{"effect": "lose_vp"}]}
    draft = {"id": "d1", "fields": fields, "picture": "", "drawing": "", "maker": "", "version": 1}
    site.store().put("card-draft", "kind=dubious", draft)
    assert "you lose 1 VP" in MakerScreen("dubious").render().striptags()


def test_late_typing_does_not_undo_a_new_block():
    maker = MakerScreen("dubious")
    maker.do_arrange(maker.draft.id, {"title": "Goo", "_layout": "0"}, "add")
    send(maker, "save", title="Goose", _layout="0")
    assert [(card.title, card.abilities) for card in cards()] == [("Goose", (Ability(),))]


def test_the_page_has_its_block_editor_when_nothing_else_has_been_imported():
    code = (
        "from tablegames_widgets.pages.card_maker import card_maker;"
        "print('arrange' in card_maker('dubious').html)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"
