"""What a card did to the win rate, and no more than the games show."""

from collections.abc import Iterator
from typing import Literal

from tablegames.engine import Value
from tablegames.simulation.certainty import change_in_wins
from tablegames.simulation.results import Result, Row, rows_of_wins
from tablegames.simulation.shares import Share, span

from ..card_text import describe_ability
from ..cards import ACTIVATED, PASSIVE, DubiousCard
from .making import has_free_text

Verdict = Literal["stronger", "weaker", "too close to call"]

SELDOM = 0.25
"""A card that is played in fewer of its games than this has hardly been tried.

So has a block that happens in fewer of the games in which its card is played.
"""
DRAGGING = 0.1
"""A few games run out of rounds whatever the card. More than this share is worth a warning."""


class Playtest(Result, Value):
    """Counts from pairs of games: one with the card, and its twin with a starter in its place."""

    card: DubiousCard
    players: int
    seed: int
    planned: int
    games: int = 0
    wins_with: int = 0
    wins_without: int = 0
    wins_in_both: int = 0
    games_played_in: int = 0
    plays: int = 0
    uses: int = 0
    """Of its activated abilities."""
    loops: int = 0
    """Games with the card in which a combination looped and was stopped."""
    stalemates: int = 0
    blocks_used: tuple[int, ...] = ()
    """For each block, the games in which it was used or triggered. Passive ones count none."""

    @property
    def progress(self) -> float:
        return self.games / self.planned

    @property
    def with_card(self) -> Share:
        return Share(self.wins_with, self.games)

    @property
    def without_card(self) -> Share:
        return Share(self.wins_without, self.games)

    @property
    def played(self) -> Share:
        return Share(self.games_played_in, self.games)

    @property
    def change(self) -> float:
        """In percentage points."""
        return 100 * (self.wins_with - self.wins_without) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """95%, for the change. Only twins that differ count."""
        gained, lost = self.wins_with - self.wins_in_both, self.wins_without - self.wins_in_both
        low, high = change_in_wins(gained, lost, self.games)
        return 100 * low, 100 * high

    @property
    def verdict(self) -> Verdict:
        """Beside the random starter card whose place it took."""
        low, high = self.interval
        return "stronger" if low > 0 else "weaker" if high < 0 else "too close to call"

    @property
    def span(self) -> str:
        """The interval, rounded outwards."""
        return span(*self.interval, places=1)

    @property
    def finding(self) -> str:
        if self.verdict == "too close to call":
            return "These games cannot tell it from the average starter card."
        return f"In these bots' hands, it is {self.verdict} than the average starter card."

    @property
    def cautions(self) -> tuple[str, ...]:
        cautions = []
        if has_free_text(self.card):
            cautions.append(
                "Its free text cannot be simulated, because bots cannot read. "
                "This result is for its blocks alone."
            )
        if self.played.value < SELDOM:
            how_often = "seldom" if self.games_played_in else "never"
            cautions.append(
                f"The bots {how_often} played it, so this mostly shows the price of a wasted "
                "place in the deck. It may cost too much, or they may not see its use."
            )
        else:
            cautions += self._idle_blocks()
        if self.loops:
            cautions.append(
                f"In {self.loops:,} of these games a combination looped and was stopped. "
                "The bots played on, where people would have had to settle it."
            )
        if self.stalemates > DRAGGING * self.games:
            cautions.append(
                f"In {self.stalemates:,} of these games nobody reached 10 VP by the last round. "
                "The player in the lead was given the win."
            )
        return tuple(cautions)

    def _idle_blocks(self) -> Iterator[str]:
        # A try that an earlier release kept has no counts.
        for block, games in zip(self.card.abilities, self.blocks_used, strict=False):
            counted = block.when not in PASSIVE and block.effect != "free_text"
            if counted and games < SELDOM * self.games_played_in:
                how_often, words = "seldom" if games else "never", describe_ability(block)
                yield (
                    f"The bots {how_often} used “{words}” The result says little about it. It may "
                    "cost too much, or they may not see its use."
                    if block.when in ACTIVATED
                    else f"“{words}” That {how_often} happened, so the result says little about it."
                )

    def rows(self) -> list[Row]:
        return rows_of_wins("deck", {"with it": self.with_card, "without it": self.without_card})

    def __repr__(self) -> str:
        summary = (
            f"{self.card.title}: wins {self.with_card.value:.1%} with it and "
            f"{self.without_card.value:.1%} without, a change of {signed(round(self.change, 1))} "
            f"points (95% interval {self.span}). Played in {self.played.value:.0%} of "
            f"{self.games:,} games, seed {self.seed}."
        )
        return "\n".join([summary, self.finding, *self.cautions])


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"
