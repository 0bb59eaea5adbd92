"""Heroes, locations and rooms, from the maker or a spreadsheet to a game's set-up."""

import re

import pytest

from tablegames import crawl, towers
from tablegames.cards.spreadsheet import import_sheet, sheet_template
from tablegames.engine import Refusal
from tablegames.games import CARD_KINDS
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.auction import CardChoice, Pile
from tablegames_widgets.cards import card_face
from tablegames_widgets.cards.activity import ACTIVITY
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.cards.maker_screen import MakerScreen
from tablegames_widgets.classroom.game_step import GameStep
from tests.widgets.phones import Phone

every_kind = pytest.mark.parametrize(
    ("kind", "number", "most"),
    [("hero", "wits", 5), ("location", "gold", 9), ("room", "difficulty", 7)],
)
HEROES = CardChoice(crawl.GAME, Pile("heroes", crawl.HERO, lambda setup: 1))


def add_hero(title, maker):
    library = site.library()
    return library.add("hero", crawl.Hero("x", title), maker=library.owner_named(maker).id).id


@every_kind
def test_x1_the_maker_refuses_a_number_out_of_range_and_loses_nothing(kind, number, most):
    maker = MakerScreen(kind)
    card = {"title": "Goose", "flavour": "Honk", number: str(most + 1)}
    with pytest.raises(Refusal, match=f"{number}”, the most allowed is {most}"):
        maker.act("save", {"draft": maker.draft.id, "card": card})
    page = MakerScreen(kind).render()
    assert all(typed in page for typed in ('value="Goose"', ">Honk<", f'value="{most + 1}"'))


@every_kind
def test_x1_a_pupil_makes_a_card_on_a_phone_and_it_prints(kind, number, most):
    classroom = site.classrooms().start("9B")
    classroom.change(activity=ACTIVITY.name)
    teacher = ACTIVITY.for_teacher(classroom)
    teacher.do_kind(kind)
    phone = Phone(classroom.register.code, "Ada")
    draft = re.search(r'name="draft" value="(\w+)"', phone.page)[1]
    assert phone.do("save", draft=draft, card={"title": "Goose", number: str(most)}) is None
    [made] = site.library().holdings(kind)
    assert getattr(made.card, number) == most
    assert b"Goose" in teacher.do_print().data
    assert "Goose" in GalleryScreen(Search(kind)).render()


@every_kind
def test_x1_the_blank_sheet_imports_once_filled_in(kind, number, most):
    headings = sheet_template(CARD_KINDS[kind]).decode("utf-8-sig").strip().replace('"', "")
    example = CARD_KINDS[kind].card("x", "Goose")

    def sheet(value):
        row = (value if name == number else getattr(example, name) for name in headings.split(","))
        return f"{headings}\n{','.join(map(str, row))}\n"

    with pytest.raises(Refusal, match=f"row 2.*the most allowed is {most}"):
        import_sheet(site.library(), kind, sheet(most + 1))
    [added] = import_sheet(site.library(), kind, sheet(most))
    assert (added.card.title, getattr(added.card, number)) == ("Goose", most)


def test_x4_a_face_gives_its_feature_with_its_numbers():
    assert re.search(
        "Rest: .*3 stamina", card_face(towers.Room("x", "A", feature="rest", amount=3))
    )
    assert "Amount" not in card_face(towers.Room("x", "A"))
    assert re.search(r"Heal: .*\d health", card_face(crawl.Location("x", "A", feature="heal")))


def test_x1_each_player_gets_a_card_in_before_anybody_gets_two():
    for title in "ABCDEF":
        add_hero(title, "Ada"), add_hero(title, "Somebody else")
    add_hero("G", "Ben")
    fields = HEROES.prepare(seats_named(["Ada", "ben"]), {"budgets": True})
    assert sorted(fields["writers"].values()) == ["s1", "s2"]
    assert {card["id"] for card in fields["heroes"]} == set(fields["writers"])
    assert fields["budgets"] is True


def test_x1_vetoed_and_unticked_cards_stay_out():
    kept, unticked, vetoed = (add_hero(title, "Ada") for title in "ABC")
    site.library().veto(vetoed)
    seats = seats_named(["", "", ""])
    fields = HEROES.prepare(seats, {"cards": {unticked: False, vetoed: True}})
    assert [card["id"] for card in fields["heroes"]] == [kept]
    assert HEROES.prepare(seats, {"own_cards": False}) == {}


def test_x1_each_table_of_a_class_plays_with_its_own_pupils_heroes():
    names = [f"Pupil {letter}" for letter in "ABCDEFGH"]
    heroes = {name: add_hero(f"Hero of {name}", name) for name in names}
    classroom = site.classrooms().start("9B")
    classroom.enrol(names)
    step = GameStep(classroom)
    step.do_game("crawl")
    assert "Hero of Pupil H" in step.render()
    step.do_start(mix=True)
    for pupil in classroom.register.pupils:
        setup = site.tables().open(pupil.table).match.setup
        assert setup.writers[heroes[pupil.name]] == pupil.seat
