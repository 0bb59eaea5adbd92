"""Scripted races, with the hands and the dice chosen."""

from tablegames.engine import CHANCE, Dice, Match, seat_ids
from tablegames.surgeon import GAME, SurgeonSetup
from tablegames.surgeon.deck import deck_of
from tablegames.surgeon.moves import Deal, Roll

FREE, MISS, DRUGS, DIBS = "jail_free", "miss_a_turn", "drugs", "dibs"
A, B, C = seat_ids(3)


def dealt(players=2, **options):
    """Everyone holds three of each kind, but the extra cards replace some of A's first."""
    match = Match(GAME, SurgeonSetup(seat_ids(players), **{"cards": 9} | options), seed=1)
    deck = deck_of(match.setup)
    hands = [[] for _ in range(players)]
    hands[0] = [card for card in deck if card not in (FREE, MISS, DRUGS)]
    for card in sorted(card for card in deck if card in (FREE, MISS, DRUGS)):
        with_room = (hand for hand in hands if len(hand) < match.setup.cards)
        min(with_room, key=lambda hand: hand.count(card)).append(card)
    match.play(CHANCE, Deal(tuple(map(tuple, hands)), tuple(range(match.setup.patients))))
    return match


def take(match, *turns):
    """Whoever is awaited takes each turn. A number is a roll."""
    for turn in turns:
        match.play(match.waiting.seats[0], Roll() if isinstance(turn, int) else turn)
        if isinstance(turn, int):
            match.play(CHANCE, Dice((turn,)))
    return match
