"""What a table agrees before it plays: whose cards, which trophy, and the house rules."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import SeatId, Setup, Value
from tablegames.engine.house_rules import house_rule, house_rules_of

from .cards import DubiousCard

MOST_TO_CHOOSE_FROM = 500

_ONLY_AFTERWARDS = "Bots have no collection to lose. People play differently when more is at stake."


class Signed(Value):
    card: DubiousCard
    starred: bool = False
    """Whether its star is filled, so that another punishment rips it up (D15)."""


class Entrant(Value):
    """What one seat brings: its signed cards or, to a playtest game, its prototypes.

    The rules never look inside `owner` or `symbol`.
    """

    seat: SeatId
    owner: Annotated[str, Meta(max_length=100)] = ""
    symbol: Annotated[str, Meta(max_length=100)] = ""
    cards: Annotated[tuple[Signed, ...], Meta(max_length=MOST_TO_CHOOSE_FROM)] = ()


class DubiousSetup(Setup):
    entrants: tuple[Entrant, ...] = ()
    """A seat that is not listed plays with starter cards."""
    trophy: DubiousCard | None = None
    """A prototype. Without one, a ready-made trophy is drawn."""
    vp_to_win: Annotated[
        int, house_rule("VP to win", "D9", 1, 30, "Have this many on your own turn, and you win.")
    ] = 10
    vp_price: Annotated[
        int, house_rule("Price of a VP", "D8", 1, 10, "The mana that it costs to buy one.")
    ] = 3
    tokens: Annotated[
        int, house_rule("Mana to start", "D6", 1, 15, "The tokens that each player starts with.")
    ] = 5
    first_handicap: Annotated[
        int,
        house_rule("First player's handicap", "D7", 0, 10, "Tokens tapped on their first turn."),
    ] = 2
    second_handicap: Annotated[
        int,
        house_rule("Second player's handicap", "D7", 0, 10, "Tokens tapped on their first turn."),
    ] = 1
    deck_size: Annotated[
        int,
        house_rule(
            "Cards in a deck",
            "D6",
            2,
            8,
            "They all start in your hand.",
            beyond_bots="Bots are dealt their cards. People choose cards that work well together.",
        ),
    ] = 5
    starting_vp: Annotated[
        int, house_rule("VP to start", "D6", 0, 10, "What everyone has before the first turn.")
    ] = 0
    draws: Annotated[
        int,
        house_rule(
            "Cards taken back",
            "D8",
            0,
            5,
            "From your discard pile, each turn.",
            beyond_bots="Bots never save a card for later because it is slow to come back.",
        ),
    ] = 1
    cap_rise: Annotated[
        int,
        house_rule(
            "Rise in the mana cap",
            "D8",
            0,
            3,
            "The tokens that everyone gains when it is raised.",
            beyond_bots="Bots raise the cap when they want mana, and forget who else it helps.",
        ),
    ] = 1
    last_round: Annotated[
        int, house_rule("Last round", "D9", 1, 50, "If nobody has won by then, the most VP wins.")
    ] = 30
    loop_limit: Annotated[
        int,
        house_rule(
            "Uses of a card in a turn",
            "D12",
            4,
            40,
            "Any more, and it counts as an endless loop.",
            beyond_bots="Bots skip a loop that is stopped. People agree what came of it.",
        ),
    ] = 24
    judge_lots: Annotated[
        int,
        house_rule(
            "Cards the Judge risks",
            "D17",
            0,
            2,
            "Laid out from the Judge's deck after the game.",
            beyond_bots=_ONLY_AFTERWARDS,
        ),
    ] = 1
    winner_lots: Annotated[
        int,
        house_rule(
            "Cards the Winner risks",
            "D17",
            1,
            3,
            "Laid out from the Winner's deck after the game.",
            beyond_bots=_ONLY_AFTERWARDS,
        ),
    ] = 2
    for_keeps: bool = False
    """Whether the ceremony changes collections even under house rules."""
    playtest_game: Annotated[
        bool,
        Meta(
            title="Playtest game",
            description="Our option: players play the cards that they have made, and no "
            "collection changes.",
        ),
    ] = False

    def entrant(self, seat: SeatId) -> Entrant:
        return next((each for each in self.entrants if each.seat == seat), None) or Entrant(seat)

    @property
    def friendly(self) -> bool:
        """A rip is for ever, so an experiment costs nobody a card unless the table agrees to it."""
        rules = house_rules_of(DubiousSetup).items()
        changed = any(getattr(self, name) != rule.default for name, rule in rules)
        return self.playtest_game or (changed and not self.for_keeps)

    @property
    def guests(self) -> tuple[SeatId, ...]:
        """Those who keep nothing and lose nothing: in a friendly, everybody."""
        if self.friendly:
            return self.seats
        return tuple(seat for seat in self.seats if not self.entrant(seat).owner)

    def in_public(self) -> "DubiousSetup":
        """The seats and the house rules, without anybody's cards."""
        rules = {name: getattr(self, name) for name in house_rules_of(DubiousSetup)}
        return DubiousSetup(
            self.seats, for_keeps=self.for_keeps, playtest_game=self.playtest_game, **rules
        )


DESIGNERS = DubiousSetup(())
"""The designer's rules."""
