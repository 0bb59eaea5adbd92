"""Every ready-made card has its picture wherever it goes, and no other card can borrow it."""

import base64
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec import Struct
from msgspec.structs import astuple, replace

from tablegames.dubious import DubiousCard
from tablegames.dubious.content import starters
from tablegames.engine import AUDIENCE, CHANCE, Match, seat_ids
from tablegames.engine.cards import Card
from tablegames.games import CARD_KINDS, GAMES
from tablegames.storage.saves import read_save
from tablegames.surgeon.content import CARD_TITLES
from tablegames_widgets import site
from tablegames_widgets.cards import card_face
from tablegames_widgets.cards.exhibits import Exhibit
from tablegames_widgets.cards.printing import print_cards
from tablegames_widgets.dubious import BOARD
from tablegames_widgets.web import art
from tablegames_widgets.web.assets import PACKAGE
from tablegames_widgets.web.cell_output import styled
from tablegames_widgets.web.host import Host
from tablegames_widgets.web.screen import Screen
from tests.widgets.dubious_tables import scene

SEAGULL = next(card for card in starters() if card.id == "seagull")
SEAGULL_DRAWN = (PACKAGE / "dubious/art/seagull.svg").read_text(encoding="utf-8")


def pictures_in(html):
    return re.findall(r'src="/tablegames/art/([^"]+)\.svg"', html)


def test_every_ready_made_card_has_a_picture_of_its_own_and_none_is_spare():
    wanted = {f"surgeon/{name}" for name in CARD_TITLES}
    for name, game in GAMES.items():
        for card in (card for kind in game.cards for card in kind.ready_made()):
            assert pictures_in(card_face(card)) == [f"{name}/{card.id}"]
            wanted.add(f"{name}/{card.id}")
    files = list(PACKAGE.glob("*/art/*"))
    assert {f"{path.parts[-3]}/{path.stem}" for path in files} == wanted
    assert len({path.read_bytes() for path in files}) == len(files)
    for path in files:
        assert ElementTree.parse(path).getroot().get("viewBox") == "0 0 120 100", path


def test_a_dealt_copy_has_the_picture_and_a_namesake_has_a_creature():
    assert pictures_in(card_face(replace(SEAGULL, id="seagull-2"))) == ["dubious/seagull"]
    for namesake in (
        DubiousCard("seagull", "Seagull"),
        replace(SEAGULL, cost=0),
        replace(SEAGULL, text="You win."),
    ):
        assert pictures_in(card_face(namesake))[0].startswith("creature/")
    assert pictures_in(card_face(replace(SEAGULL, picture="a" * 64))) == []


def test_a_game_deals_its_cards_with_their_pictures():
    match = Match(GAMES["dubious"], GAMES["dubious"].setup(seat_ids(2)), seed=1)
    while not match.view().field:
        seat = CHANCE if match.waiting.chance else match.waiting.seats[0]
        match.play(seat, match.roll() if seat == CHANCE else match.bot_move(seat, "random"))
    for template, seat in (("table", AUDIENCE), ("seat", seat_ids(2)[0])):
        shown = pictures_in(BOARD.draw(template, scene(match, seat)))
        assert {each.split("/")[0] for each in shown} == {"dubious"}


def cards_within(value):
    if isinstance(value, Card):
        yield value
    elif isinstance(value, Struct | tuple):
        for part in value if isinstance(value, tuple) else astuple(value):
            yield from cards_within(part)


@pytest.mark.parametrize("game", ["dubious", "crawl", "towers"])
def test_a_version_1_save_gets_the_pictures(game):
    saved = (Path(__file__).parents[1] / "formats" / f"save-v1-{game}.json").read_bytes()
    cards = cards_within(read_save(saved, GAMES).match.state)
    assert {pictures_in(card_face(card))[0].split("/")[0] for card in cards} == {game}


def test_every_part_of_a_creature_is_drawn():
    for number in range(0, art.CREATURES, 37):
        svg = art.drawing(art.CREATURE, str(number))
        parts = {each.get("id") for each in ElementTree.fromstring(svg).iter()}
        assert set(re.findall(r'href="#(\w+)"', svg)) <= parts
        assert f".{ElementTree.fromstring(svg).get('class')} {{" in svg


@pytest.mark.parametrize(
    "address", [("dubious", "nobody"), ("web", "creature"), ("creature", "9" * 5000)]
)
def test_no_other_address_is_a_picture(address):
    assert art.drawing(*address) is None


class OneCard(Screen):
    def render(self):
        return card_face(SEAGULL)


def test_paper_and_notebooks_without_our_server_carry_the_picture(monkeypatch):
    carried = base64.b64encode(SEAGULL_DRAWN.encode()).decode()
    assert carried in print_cards([Exhibit(CARD_KINDS["dubious"], SEAGULL)]).data.decode()
    assert carried in styled(card_face(SEAGULL))
    monkeypatch.delenv(site.BASE_URL, raising=False)
    assert carried in first_page_of(OneCard())
    monkeypatch.setenv(site.BASE_URL, "/")
    assert carried not in first_page_of(OneCard())


def first_page_of(screen):
    host = Host(screen)
    page = str(host.get_state()["_page"])
    host.close()
    return page
