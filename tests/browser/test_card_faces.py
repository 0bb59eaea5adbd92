"""Picture and words fill a card, and stay on it, from the shortest text to the longest."""

from tablegames.crawl import Hero, Location
from tablegames.dubious import Ability, DubiousCard
from tablegames.games import CARD_KINDS
from tablegames.towers import Room
from tablegames_widgets.cards.exhibits import Exhibit
from tablegames_widgets.cards.printing import print_cards

WORDS = "Whenever somebody mumbles, swap two cards and hum. " * 8
LONGEST = {"title": WORDS[:60], "text": WORDS[:400], "flavour": WORDS[:200]}
BLOCK = Ability("others_end", mana=10, pay="sacrifice", effect="steal_vp", target="opponents")
SORTS = {"dubious": DubiousCard, "hero": Hero, "location": Location, "room": Room}

# What lies between the lowest thing on a face and its frame, in hundredths of its width.
BADLY_FILLED = """async () => {
  await Promise.all([...document.images].map((image) => image.decode()));
  return [...document.querySelectorAll('.card-face .card-frame')].flatMap((frame) => {
    const { bottom, width } = frame.getBoundingClientRect();
    const lowest = Math.max(...[...frame.children].map((c) => c.getBoundingClientRect().bottom));
    const spare = (100 * (bottom - lowest)) / width;
    return spare < 4 || spare > 7 ? [[frame.textContent.trim().slice(0, 30), spare]] : [];
  });
}"""


def extremes():
    yield "dubious", DubiousCard("most", abilities=(BLOCK,) * 4, **LONGEST)
    yield "dubious", DubiousCard("shouted", "A", text=WORDS[:400].upper())
    yield "dubious", DubiousCard("wide", "A", text="猫" * 400)
    for kind, sort in SORTS.items():
        yield kind, sort("least", "A")
        yield kind, sort("middling", WORDS[:25], text=WORDS[:90])
        yield kind, sort("longest", **LONGEST)


def test_every_face_is_full_and_loses_no_word(visit):
    ready = [(name, card) for name, kind in CARD_KINDS.items() for card in kind.ready_made()]
    exhibits = [Exhibit(CARD_KINDS[name], card) for name, card in (*extremes(), *ready)]
    page = visit("about:blank")
    page.set_content(print_cards(exhibits).data.decode())
    assert page.locator(".card-face > .card-frame > .card-art").count() == len(exhibits)
    assert page.evaluate(BADLY_FILLED) == []


def test_a_picture_needs_no_login_and_is_kept_by_the_browser(server, visit):
    fetch = visit("about:blank").request.get
    picture = fetch(server.url("tablegames/art/dubious/seagull.svg"))
    assert picture.headers["content-type"] == "image/svg+xml"
    assert "max-age" in picture.headers["cache-control"]
    assert "A seagull" in picture.text()
    assert fetch(server.url("tablegames/art/dubious/nobody.svg")).status == 404
