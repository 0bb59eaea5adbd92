"""Games of Dubious with decks made to order, for the board's tests."""

from tablegames.dubious import GAME
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.moves import ChooseDeck
from tablegames.dubious.state import Entrant, Signed
from tablegames.engine import CHANCE, Match, seat_ids
from tablegames_widgets.boards import Scene

NAMES = dict(zip(seat_ids(5), ("Ada", "Ben", "Cy", "Di", "Maximiliana-Rose"), strict=True))
HOSTILE = "<img src=x onerror=alert(1)>"


def card(card_id, title="Suspiciously Good Essay", **fields):
    return DubiousCard(card_id, title, **{"cost": 0, **fields})


def cards(prefix, **fields):
    return [card(f"{prefix}{number}", **fields) for number in range(5)]


def at_main(decks, choose=True):
    seats = seat_ids(len(decks))
    entrants = tuple(
        Entrant(seat, cards=tuple(map(Signed, deck)))
        for seat, deck in zip(seats, decks, strict=True)
    )
    match = Match(GAME, GAME.setup(seats, entrants=entrants), seed=1)
    if match.waiting.chance:
        match.play(CHANCE, match.roll())
    while choose and match.view().step == "choose":
        seat = match.waiting.seats[0]
        match.play(seat, ChooseDeck(tuple(each.id for each in decks[seats.index(seat)][:5])))
    return match


def scene(match, seat):
    return Scene.of(match, seat, NAMES)
