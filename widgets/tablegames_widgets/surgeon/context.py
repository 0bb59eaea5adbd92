"""What the templates need, beyond the view: words for cards and patients, odds and lanes."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil

from markupsafe import Markup, escape

from tablegames.surgeon import SurgeonView, legal_moves, table_odds
from tablegames.surgeon.cards import COUNTERS
from tablegames.surgeon.content import CARD_TITLES, patients_of
from tablegames.surgeon.deck import own_cards
from tablegames.surgeon.moves import Play
from tablegames.surgeon.state import CardName, Step, SurgeonSetup

from ..boards import Scene
from ..web import art
from ..web.templates import own


@dataclass(frozen=True)
class Caption:
    """A patient's name and complaint, or the title and text of a table's own card."""

    title: Markup
    text: Markup


def context(scene: Scene) -> dict[str, object]:
    view: SurgeonView = scene.view
    seats, odds = table_odds(view)
    my_turn = view.step is Step.TURN and view.acting.seat == view.seat
    plays = [move for move in legal_moves(view) if isinstance(move, Play)] if my_turn else []
    playable = {move.card for move in plays}
    return {
        "patient": partial(_patient, view.setup),
        "card": partial(_card, view.setup),
        "card_art": _card_art,
        "chance": _chance,
        "dies": odds.dies,
        "cure_odds": dict(zip(seats, odds.cures, strict=True)),
        "jail_odds": dict(zip(seats, odds.jailed, strict=True)),
        "turns": {turn.seat: turn for turn in view.turns},
        "track": _track_length(view),
        "my_turn": my_turn,
        "hand": Counter(sorted(view.hand, key=lambda card: card not in playable)),
        "plays": plays,
        "counters": {
            surgeon.seat: {counter: getattr(surgeon, counter) for counter in COUNTERS}
            for surgeon in view.surgeons
        },
    }


def _patient(setup: SurgeonSetup, number: int) -> Caption:
    name, _, complaint = patients_of(setup)[number].partition(": ")
    mark = own if number < len(setup.own_patients) else escape
    return Caption(mark(name), mark(complaint))


def _card(setup: SurgeonSetup, card: CardName) -> Caption:
    if card in CARD_TITLES:
        return Caption(escape(CARD_TITLES[card]), Markup())
    title, colon, text = own_cards(setup)[card].partition(": ")
    return Caption(own(title), own(text)) if colon else Caption(Markup("House card"), own(title))


def _card_art(card: CardName) -> str:
    return art.url("surgeon", card) if card in CARD_TITLES else art.creature_url(card)


def _chance(odds: Fraction) -> str:
    """A whole percentage that never rounds a possibility to a certainty."""
    if 0 < odds < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < odds < 1 else f"{float(odds):.0%}"


def _track_length(view: SurgeonView) -> int:
    """In cures: about a winning score, so that the lanes are used and the winner ends the track."""
    lead = max(surgeon.cures for surgeon in view.surgeons)
    if not view.patients_left:
        return max(lead, 1)
    return max(ceil(view.setup.patients / len(view.surgeons)) + 2, lead + 1)
