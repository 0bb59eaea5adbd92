"""What the ceremony announces is what the library keeps, whoever is a guest."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

from tablegames.dubious import GAME, DubiousSetup, Entrant, Signed, collection, moves
from tablegames.engine import AUDIENCE, CHANCE, FACILITATOR, Match
from tablegames.mechanics.manual import Adjust
from tablegames_widgets import site
from tablegames_widgets.dubious import BOARD
from tests.widgets.dubious_tables import NAMES, card, cards, scene


def entrant(seat, starred):
    library = site.library()
    owner = library.add_owner(NAMES[seat])
    for number in range(5):
        made = library.add("dubious", card("x", f"{seat} card {number}"), maker=owner.id)
        library.put(replace(made, signatures=("A",), star=starred))
    return collection.entrant(library, seat, owner)


def words(part, match, seat):
    return " ".join(re.sub(r"<[^>]*>", " ", BOARD.draw(part, scene(match, seat))).split())


def won_by_ada(entrants, **rules):
    cup = site.library().add("dubious", card("x", "Cup")).card
    match = Match(GAME, DubiousSetup(("s1", "s2"), tuple(entrants), cup, **rules), seed=1)
    match.play(CHANCE, replace(match.roll(), first="s1"))
    match.play(FACILITATOR, moves.Settle(Adjust("s1", "vp", 10)))
    match.settle()
    return match


@pytest.mark.parametrize(("ada", "ben", "starred"), list(product([True, False], repeat=3)))
def test_only_what_is_kept_is_announced(ada, ben, starred):
    library = site.library()
    match = won_by_ada(entrant(seat, starred) for seat, has in (("s1", ada), ("s2", ben)) if has)
    offer = words("public", match, AUDIENCE)
    match.play("s2", moves.Punish(match.state.players["s1"].deck[0].id))
    match.settle()
    said = words("facilitator", match, FACILITATOR)
    lots = match.state.ceremony.lots
    match.play("s2", moves.Take(lots[-1].id))
    GAME.keep(library.store, match.state, "game")

    events = {event.what for holding in library.holdings() for event in holding.history}
    keepers = {
        each.card.title: library.owner(each.owner).name for each in library.holdings() if each.owner
    }
    assert ("Rip it up" in offer, "is no more" in said) == ("ripped" in events,) * 2
    assert ("Punish it" in offer, "star is filled" in said) == ("punished" in events,) * 2
    assert ("signed the trophy" in said) == ("signed" in events)
    assert ("a real card now" in words("facilitator", match, FACILITATOR)) == ("Cup" in keepers)
    [outcome] = BOARD.outcomes(scene(match, AUDIENCE))
    assert ("ripped" in outcome.headline) == ("ripped" in events)
    for part, seat in (("table", AUDIENCE), ("phone", "s1")):
        page = words(part, match, seat)
        assert ("is ripped up" in page) == ("ripped" in events)
        assert ("is punished" in page) == ("punished" in events)
        assert ("dub-signatures" in BOARD.draw(part, scene(match, seat))) == ("signed" in events)
        assert ("guest" in page) == (not (ada and ben))
        for lot in lots:
            fate = (
                f"(goes to|stays with) {keepers[lot.title]}" if lot.title in keepers else "was only"
            )
            assert re.search(f"{lot.title} (★ )?{fate}", page)


@pytest.mark.parametrize("for_keeps", [False, True])
def test_house_rules_make_a_friendly_unless_it_is_for_keeps_and_the_pages_say_which(for_keeps):
    library = site.library()
    entrants = [entrant(seat, starred=True) for seat in ("s1", "s2")]
    match = won_by_ada(entrants, vp_to_win=7, deck_size=6, for_keeps=for_keeps)
    before = list(library.holdings())
    assert ("Rip it up" in words("public", match, AUDIENCE)) == for_keeps
    match.play("s2", moves.Punish(match.state.players["s1"].deck[0].id))
    match.play_out()
    GAME.keep(library.store, match.state, "game")
    assert (list(library.holdings()) != before) == for_keeps
    assert any(holding.ripped for holding in library.holdings()) == for_keeps
    for part, seat in (("table", AUDIENCE), ("phone", "s1"), ("facilitator", FACILITATOR)):
        assert ("friendly" in words(part, match, seat)) != for_keeps


def test_a_table_is_told_if_a_collection_has_gone_from_the_library():
    gone = entrant("s1", starred=False)
    match = won_by_ada([gone])
    match.play_out("sensible")
    site.library().delete_owner(gone.owner)
    assert "keep nothing from this game" in GAME.keep(site.store(), match.state, "game")


def test_a_star_shows_in_its_holders_hand_and_to_others_only_once_played():
    marked = tuple(Signed(each, each.id == "a0") for each in cards("a"))
    match = Match(GAME, DubiousSetup(("s1", "s2"), (Entrant("s1", cards=marked),)), seed=1)
    match.play(CHANCE, replace(match.roll(), first="s1"))

    def stars():
        pages = (("seat", "s1"), ("seat", "s2"), ("table", AUDIENCE))
        return ["★" in words(part, match, seat) for part, seat in pages]

    assert (stars(), match.view("s2").starred) == ([True, False, False], set())
    match.play("s1", moves.PlayCard("a0"))
    assert stars() == [True, True, True]
