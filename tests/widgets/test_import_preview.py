"""The one preview, on the class's page and in the gallery."""

import msgspec
import pytest

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.web import Upload


def file(text, encoding="utf-8"):
    return {"file": msgspec.to_builtins(Upload("list.csv", text.encode(encoding)))}


def names(page):
    page.classroom.refresh()
    return [pupil.name for pupil in page.classroom.register.pupils]


@pytest.fixture
def page():
    return ClassScreen(site.classrooms().start("9B"))


def test_nothing_is_stored_before_one_click_and_a_second_adds_nothing(page):
    revision = site.store().revision
    page.act("paste", {"names": "Name,Needs\nAda Byron,a laptop\n<i>Zoë,\nClass average,"})
    html = page.render()
    assert "Add 2 pupils" in html
    assert "Left out: 1 row and 1 column" in html
    assert "<i>" not in html
    assert "laptop" not in html
    assert site.store().revision == revision
    for _ in range(2):
        page.act("confirm_import", {})
    assert names(page) == ["Ada Byron", "<i>Zoë"]


def test_cancel_keeps_nothing(page):
    page.act("paste", {"names": "Ada"})
    page.act("cancel_import", {})
    page.act("confirm_import", {})
    assert names(page) == []


def test_the_teacher_corrects_columns_rows_and_the_alphabet(page):
    page.act("upload", file("Šimon;novák\nRůžena;černá\nPetr;malý\nTotal;", "cp1250"))
    assert "not UTF-8" in page.render()
    page.act("choose_column", {"place": 1, "use": "last"})
    page.act("tick_row", {"row": 0, "ticked": False})
    page.act("edit_row", {"row": 2, "cells": {"name": " Péťa "}})
    page.act("tick_row", {"row": 3, "ticked": True})
    page.act("choose_alphabet", {"alphabet": "cp1250"})
    page.act("confirm_import", {})
    assert names(page) == ["Růžena černá", "Péťa", "Total"]


def test_a_list_added_by_first_names_adds_only_the_missing_next_time(page):
    page.act("paste", {"names": "Ada Byron\nZoë Li"})
    page.act("first_names", {"only": True})
    page.act("confirm_import", {})
    page.act("paste", {"names": "Ada Byron\nCy Fox\nZoë Li"})
    page.act("confirm_import", {})
    assert names(page) == ["Ada", "Zoë", "Cy"]
    assert "Added 1 pupil. 2 were in the class already." in page.render()


def test_two_tabs_add_a_list_or_a_sheet_once(page):
    classes = [page, ClassScreen(site.classrooms().open(page.classroom.id))]
    galleries = [GalleryScreen(Search()), GalleryScreen(Search())]
    for tab in classes:
        tab.act("paste", {"names": "Ada\nZoë"})
    for tab in galleries:
        tab.act("import_sheet", {"kind": "dubious", **file("Title,Cost,Made by\nFox,1,Ada")})
    for tab in classes + galleries:
        tab.act("confirm_import", {})
    assert names(page) == ["Ada", "Zoë"]
    assert (site.library().search().total, len(site.library().owners())) == (1, 1)


def test_a_long_list_comes_in_pages_and_one_too_long_stays_open(page):
    page.act("paste", {"names": "\n".join(f"Kim {number}" for number in range(401))})
    assert "Kim 400" not in page.render()
    with pytest.raises(Refusal, match="at most 400"):
        page.act("confirm_import", {})
    page.act("turn_preview", {"page": 4})
    assert "Kim 400" in page.render()
    page.act("tick_row", {"row": 400, "ticked": False})
    page.act("confirm_import", {})
    assert len(names(page)) == 400


def test_a_sheet_with_unknown_headings_and_a_bad_row_is_mended_in_the_preview():
    gallery = GalleryScreen(Search())
    sheet = "Jina,Bei,Kazi\nFox,1,Hide.\nOwl,lots,Peek.\nEel,99,Slip."
    gallery.act("import_sheet", {"kind": "dubious", **file(sheet)})
    with pytest.raises(Refusal, match="Title, Mana cost"):
        gallery.act("confirm_import", {})
    gallery.act("choose_column", {"place": 0, "use": "title"})
    gallery.act("choose_column", {"place": 1, "use": "cost"})
    with pytest.raises(Refusal, match="“Kazi”"):
        gallery.act("confirm_import", {})
    gallery.act("choose_column", {"place": 2, "use": "text"})
    gallery.act("open_row", {"row": 1})
    assert "not a number" in gallery.render()
    gallery.act("edit_row", {"row": 1, "cells": {"title": "Owl", "cost": "4"}, "done": True})
    assert site.library().search().total == 0
    gallery.act("confirm_import", {})
    cards = {(h.card.title, h.card.cost, h.card.text) for h in site.library().holdings()}
    assert cards == {("Fox", 1, "Hide."), ("Owl", 4, "Peek.")}
    assert "Added 2 cards." in gallery.render()
