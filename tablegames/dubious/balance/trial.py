"""Bots play the same games with a card and without it."""

from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tablegames.engine import Move, SeatId, require, seat_ids
from tablegames.engine.match import check_seat_count
from tablegames.simulation.limits import check_games_and_seed
from tablegames.simulation.series import Series

from .. import GAME
from ..cards import Ability, DubiousCard
from ..content import starters
from ..moves import PlayCard, Use
from ..setup import DESIGNERS
from ..state import DubiousSetup, Duel, Entrant, Signed, Step
from .making import blocks_only, checked, has_free_text
from .results import Playtest

MAX_GAMES = 100_000
ON_TRIAL = "on-trial"
"""The card's id during its games, which no starter's can be."""
HOLDER = seat_ids(1)[0]
"""The seat that holds it. Chance picks the first player, so no seat is better than another."""


class Played(NamedTuple):
    """One game, from the holder's side."""

    won: bool
    plays: int
    uses: int
    looped: bool
    stalemate: bool
    blocks: frozenset[Ability | None]
    """Those of the card on trial that were used or triggered."""


def playtest(card: DubiousCard, *, games: int = 1000, players: int = 2, seed: int = 1) -> Playtest:
    """What the card does to a random starter deck's win rate, in place of one of its five."""
    return deque(playtesting(card, games=games, players=players, seed=seed), maxlen=1)[0]


def playtesting(
    card: DubiousCard, *, games: int = 1000, players: int = 2, seed: int = 1
) -> Iterator[Playtest]:
    """The result so far, after each pair of games. To stop, stop asking."""
    require(isinstance(card, DubiousCard), "Only a card can be playtested. Use make_card first.")
    check_games_and_seed("A playtest", games, seed, MAX_GAMES)
    check_seat_count(GAME, players)
    card = checked(card)
    unused = (0,) * len(card.abilities)
    return playing_on(Playtest(card, players, seed, games, blocks_used=unused))


def playing_on(so_far: Playtest) -> Iterator[Playtest]:
    """The rest of a playtest that was stopped."""
    return _running(so_far, replace(blocks_only(so_far.card), id=ON_TRIAL))


def decks(left_out: str, players: int, rng: Random) -> dict[SeatId, list[DubiousCard]]:
    """Five random starters each. None has free text, or the title that is left out."""
    return {
        seat: rng.sample(_pool(seat, left_out), DESIGNERS.deck_size) for seat in seat_ids(players)
    }


def _running(so_far: Playtest, card: DubiousCard) -> Iterator[Playtest]:
    # A starter on trial must not turn up in the games that are meant to be without it.
    left_out = card.title if any(card.title == each.title for each in starters()) else ""
    for number in range(so_far.games, so_far.planned):
        game = _play(card, left_out, so_far.players, so_far.seed, number)
        twin = _play(None, left_out, so_far.players, so_far.seed, number)
        so_far = replace(
            so_far,
            games=number + 1,
            wins_with=so_far.wins_with + game.won,
            wins_without=so_far.wins_without + twin.won,
            wins_in_both=so_far.wins_in_both + (game.won and twin.won),
            games_played_in=so_far.games_played_in + (game.plays > 0),
            plays=so_far.plays + game.plays,
            uses=so_far.uses + game.uses,
            loops=so_far.loops + game.looped,
            stalemates=so_far.stalemates + game.stalemate,
            blocks_used=tuple(
                count + (block in game.blocks)
                for block, count in zip(so_far.card.abilities, so_far.blocks_used, strict=True)
            ),
        )
        yield so_far


@cache
def _pool(seat: SeatId, left_out: str) -> tuple[DubiousCard, ...]:
    return tuple(
        replace(card, id=f"{seat}-{number}")
        for number, card in enumerate(starters())
        if card.title != left_out and not has_free_text(card)
    )


# Every tweak of a card has the same twins, and a lesson checks games that were just played.
@lru_cache(maxsize=50_000)
def _play(card: DubiousCard | None, left_out: str, players: int, seed: int, number: int) -> Played:
    def set_up(rng: Random) -> DubiousSetup:
        dealt = decks(left_out, players, rng)
        if card:
            dealt[HOLDER][0] = card
        entrants = (Entrant(seat, cards=tuple(map(Signed, deck))) for seat, deck in dealt.items())
        return DubiousSetup(tuple(dealt), tuple(entrants))

    seen = _Watcher()
    duel = Series(GAME, f"{seed}/playtest", one_stream=True).play(number, set_up, watch=seen)
    ceremony = duel.ceremony
    assert ceremony is not None
    stalemate = ceremony.won_by == "stalemate"
    blocks = frozenset(block for card_id, block in duel.happened if card_id == ON_TRIAL)
    return Played(ceremony.winner == HOLDER, seen.plays, seen.uses, seen.looped, stalemate, blocks)


class _Watcher:
    """A note of what the bots do with the card on trial."""

    def __init__(self) -> None:
        self.plays = self.uses = 0
        self.looped = False

    def __call__(self, seat: SeatId, move: Move, duel: Duel) -> None:
        self.looped |= duel.step is Step.LOOP
        self.plays += isinstance(move, PlayCard) and move.card == ON_TRIAL
        self.uses += isinstance(move, Use) and move.card == ON_TRIAL
