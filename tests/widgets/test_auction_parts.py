"""What the auction's macros say, whichever board draws them."""

import re

import jinja2
import pytest
from markupsafe import Markup

from tablegames.engine import AUDIENCE
from tablegames.engine.cards import Card
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Bid, Sale
from tablegames_widgets.auction import tokens
from tablegames_widgets.auction.news import just_sold
from tablegames_widgets.web.assets import PACKAGE
from tablegames_widgets.web.templates import act, own, play, plural

TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(PACKAGE), autoescape=True)
TEMPLATES.filters.update(own=own, plural=plural)
TEMPLATES.globals.update(act=act, play=play)
PARTS = TEMPLATES.get_template("auction/parts.html").module
CARDS = {"a": Card("a", "Owl"), "b": Card("b", "Yak")}
who = {"s1": "Ada", "s2": "Ben"}.get


def test_x3_the_room_sees_who_has_bid_and_then_every_bid():
    sale = auction.start("a", {"s1": 50, "s2": 50}, share=1, currency="gold")
    sale = auction.apply(sale, "s1", Bid(37))
    before = PARTS.bidders(auction.view(sale, AUDIENCE), who).striptags()
    assert before.endswith("Ada 50 0 of 1 ✓ Sealed Ben 50 0 of 1 Thinking…")
    sold = auction.view(auction.apply(sale, "s2", Bid(41)), AUDIENCE)
    after = PARTS.last_sale(just_sold(sold.sales, set()), CARDS, who, "gold").striptags()
    assert after == "Owl went to Ben for 41 gold. ★ Ben 41 Ada 37"


def test_x3_the_pad_offers_no_more_than_can_be_spared():
    assert re.findall(r"Bid (\d+)", PARTS.bid_pad(3, "gold", "Owl")) == ["0", "1", "2", "3"]
    assert "<input" not in PARTS.bid_pad(3, "gold", "Owl")
    assert "18 to 40" in PARTS.bid_pad(40, "gold", "Owl")


def test_the_price_list_sets_each_price_beside_its_deed_dearest_first():
    sales = Sale("a", "s1", 0, {}), Sale("b", "s2", 4, {"s1": 1, "s2": 4})
    did = {"a": (6, "a bargain"), "b": (3, "a flop")}
    html = Markup(PARTS.price_list(sales, CARDS, who, did, "Gold won", "health"))
    assert html.striptags().endswith("Yak Ben · bids 4, 1 4 3 (a flop) Owl Ada 0 6 (a bargain)")
    assert re.findall(r"--part: ([\d.]+)", html) == ["1.0", "0.5", "0.0", "1.0"]


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (("ada", "Ben"), ["A", "B"]),
        (("ada", "Ben", "Al"), ["Ad", "B", "Al"]),
        (("Player 1", "Player 2"), ["1", "2"]),
    ],
)
def test_a_piece_bears_an_initial_or_two_letters_or_else_a_number(names, letters):
    assert [token.letters for token in tokens(dict(enumerate(names))).values()] == letters
