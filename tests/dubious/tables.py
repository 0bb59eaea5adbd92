"""Small games of Dubious, set up for one test each."""

from msgspec.structs import replace

from tablegames.dubious import GAME, Ability, DubiousCard, DubiousSetup, Entrant, Signed, moves
from tablegames.dubious.state import InPlay
from tablegames.engine import CHANCE, FACILITATOR, Match, seat_ids

TROPHY = DubiousCard("cup", "Cup")


def card(name, *abilities, cost=0, **more):
    return DubiousCard(name, name.title(), cost=cost, abilities=abilities, **more)


def block(when, effect, target="you", amount=1, **costs):
    return Ability(when, effect=effect, target=target, amount=amount, **costs)


def entrant(seat, cards, starred=(), size=5):
    """These cards, and blank ones to make a deck."""
    blanks = [card(f"{seat}-{number}") for number in range(len(cards), size)]
    signed = tuple(Signed(each, each.id in starred) for each in (*cards, *blanks))
    return Entrant(seat, f"owner-{seat}", f"mark-{seat}", signed)


class Table(Match):
    """A game in which s1 goes first. Each argument lists one seat's cards."""

    def __init__(self, *decks, starred=(), **rules):
        seats = seat_ids(len(decks))
        size = rules.get("deck_size", 5)
        entrants = tuple(entrant(*pair, starred, size) for pair in zip(seats, decks, strict=True))
        super().__init__(GAME, DubiousSetup(seats, entrants, TROPHY, **rules), seed=1)
        self.play(CHANCE, moves.Deal("s1", {}))

    def arrange(self, **changes):
        self._states[self.position] = replace(self.state, **changes)

    def give(self, seat, **changes):
        self.arrange(players=self.state.players | {seat: replace(self[seat], **changes)})

    def lay(self, *names, tapped=False, host=None):
        """Put cards from their owners' hands straight onto the field."""
        for name in names:
            seat, laid = next(
                (seat, each)
                for seat, player in self.state.players.items()
                for each in player.hand
                if each.id == name
            )
            self.give(seat, hand=tuple(each for each in self[seat].hand if each != laid))
            self.arrange(field=(*self.state.field, InPlay(laid, seat, host or seat, tapped)))
        return self

    def do(self, *steps):
        """Each move is made by whoever is asked."""
        for move in steps:
            self.play(self.waiting.seats[0], move)

    def call(self, move):
        self.play(FACILITATOR, move)

    def end_turn(self, raise_cap=False):
        self.do(moves.EndMain(), moves.EndTurn(raise_cap))

    def __getitem__(self, seat):
        return self.state.players[seat]

    @property
    def asked(self):
        return self.state.step, *self.waiting.seats

    @property
    def vp(self):
        return [player.vp for player in self.state.players.values()]

    @property
    def field(self):
        return {placed.card.id: placed for placed in self.state.field}

    @property
    def said(self):
        return [f"{line.seat} {line.words} {line.other}".strip() for line in self.view().chronicle]


def ids(cards):
    return [each.id for each in cards]
