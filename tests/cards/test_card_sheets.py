"""Sheets as teachers keep them, for the games' own kinds of card."""

import io

import openpyxl
import pytest
from msgspec.structs import replace

from tablegames.cards import import_sheet, read_cards
from tablegames.cards.spreadsheet import CardsPreview
from tablegames.dubious.cards import Ability
from tablegames.engine import Refusal
from tablegames_widgets import site

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def library():
    return site.library()


@pytest.mark.parametrize(
    "headings",
    [
        "Card name,Mana,Ability,Designer",
        "Name,Cost (mana),What does it do?,Made by",
        "Titel,Kosten,Fähigkeit,Autor",
    ],
)
def test_cards_keep_their_text_and_their_makers(library, headings):
    ada = library.add_owner("Ada")
    fox, owl = import_sheet(library, "dubious", f"{headings}\nFox,1,Hide.,ada\nOwl,4,Peek.,Cy")
    assert (fox.card.text, fox.maker) == ("Hide.", ada.id)
    assert (owl.card.text, library.owner(owl.maker).name) == ("Peek.", "Cy")


def test_an_unread_column_is_a_warning_that_names_it(library):
    with pytest.warns(UserWarning, match="“Gimmick” was not read") as caught:
        read_cards(library, "dubious", "Title,Cost,Gimmick\nFox,1,Hide.")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("total", ["Total,5,,,1", "Total cards:,2,,,", "Average cost,2.5,,,"])
def test_totals_and_cards_with_no_copies_are_left_out_and_python_is_told(library, total):
    sheet = f"Title,Cost,Effect,Type,Count\nTotal Recall,1,,One-off,3\nOwl,4,Peek.,stays,0\n{total}"
    with pytest.warns(UserWarning, match="“Count” adds no copies|Row [34] was left out") as caught:
        [kept] = import_sheet(library, "dubious", sheet)
    assert (kept.card.title, kept.card.lasts, len(caught)) == ("Total Recall", "once", 3)


@pytest.mark.parametrize(("skill", "feature"), [("Stat", "Special"), ("Ability", "Twist")])
def test_a_column_of_choices_is_known_by_its_cells(library, skill, feature):
    sheet = (
        f"Name,{skill},Difficulty,Damage,Gold,{feature}\nFord,Agility,7,1,2,toll\nBog,wits,9,2,4,-"
    )
    cards = read_cards(library, "location", sheet)
    assert [(card.skill, card.feature, card.text) for card in cards] == [
        ("agility", "toll", ""),
        ("wits", "none", ""),
    ]


def test_the_preview_asks_before_cards_get_a_default(library):
    sheet = "Title,Stat,Difficulty,Damage,Gold,Notes\nFord,brains,7,1,2,redraw"
    preview = CardsPreview(library, "location", sheet)
    assert [column.heading for column in preview.columns() if column.asks] == ["Stat"]
    preview.choose_use(1, "skill")
    assert "“brains”. The choices are" in preview.entries()[0].fault
    preview.edit(0, {"skill": "wits"})
    assert (preview.obstacle(), preview.keep()) == ("", 1)
    assert next(library.holdings()).card.skill == "wits"


def test_merged_cells_give_every_row_their_value(library):
    book = openpyxl.Workbook()
    for row in (["Our deck"], ["Title", "Cost", "Lasts"], ["Fox", 1, "once"], ["Owl"]):
        book.active.append(row)
    for cells in ("A1:C1", "B3:B4", "C3:C4"):
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    cards = read_cards(library, "dubious", file.getvalue())
    assert [(card.title, card.cost, card.lasts) for card in cards] == [
        ("Fox", 1, "once"),
        ("Owl", 1, "once"),
    ]


def test_a_choice_left_empty_is_pointed_out(library):
    fox, owl = CardsPreview(library, "dubious", "Title,Cost,Lasts\nFox,1,once\nOwl,1,").entries()
    assert (fox.remark, owl.remark) == ("", "“Afterwards” is empty, so it is “stays”.")


def test_a_card_that_has_been_given_blocks_is_not_imported_again(library):
    sheet = "Title,Cost,Text\nFox,1,Gain 1 VP."
    [fox] = import_sheet(library, "dubious", sheet)
    blocked = replace(fox.card, abilities=(Ability(effect="gain_vp"),))
    library.edit(fox.id, blocked)
    assert import_sheet(library, "dubious", sheet) == []
    library.edit(fox.id, replace(blocked, text=""))
    with pytest.warns(UserWarning, match="Row 2 was left out.*edited since"):
        assert import_sheet(library, "dubious", sheet) == []


def test_another_pupils_card_may_have_an_edited_cards_title(library):
    [fox] = import_sheet(library, "dubious", "Title,Cost,Made by\nFox,1,Ada")
    library.edit(fox.id, replace(fox.card, cost=2))
    assert len(import_sheet(library, "dubious", "Title,Cost,Made by\nFox,5,Cy")) == 1


def test_a_maker_who_could_be_two_people_is_asked_for(library):
    _, second = library.add_owner("Sam"), library.add_owner("Sam")
    with pytest.raises(Refusal, match=second.label):
        import_sheet(library, "dubious", "Title,Cost,Made by\nFox,1,Sam")
    [fox] = import_sheet(library, "dubious", f"Title,Cost,Made by\nFox,1,{second.label}")
    assert fox.maker == second.id
