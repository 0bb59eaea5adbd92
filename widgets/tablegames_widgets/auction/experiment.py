"""The designer's claim, put to the test: does an auction tame an overpowered card?"""

from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from tablegames.auction_trial import GAMES, MAX_GAMES, Playable, effect_of_auction, overpowered
from tablegames.crawl.cards import Hero, Location
from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value
from tablegames.simulation.holder_wins import HolderWins
from tablegames.simulation.results import Result, Row
from tablegames.simulation.shares import Share, interval, per_cent
from tablegames.towers.cards import Room

from ..charts.bars import Bar, Bars

__all__ = ["Experiment", "experiment", "hero", "location", "room"]


def hero(title: str, might: int, wits: int, agility: int) -> Hero:
    """`hero("Captain Perfect", might=5, wits=5, agility=5)`, for Dungeon Crawl."""
    fields = {"title": title, "might": might, "wits": wits, "agility": agility}
    return read_value({"id": "made", **fields}, Hero, "That hero")


def location(
    title: str, skill: str, difficulty: int, damage: int, gold: int, feature: str = "none"
) -> Location:
    """`location("Piggy Bank", "wits", difficulty=6, damage=1, gold=9)`, for Dungeon Crawl."""
    numbers = {"difficulty": difficulty, "damage": damage, "gold": gold}
    fields = {"title": title, "skill": skill, "feature": feature, **numbers}
    return read_value({"id": "made", **fields}, Location, "That location")


def room(title: str, difficulty: int, feature: str = "none", amount: int = 1) -> Room:
    """`room("Hammock Hall", difficulty=2, feature="rest", amount=3)`, for Towers."""
    fields = {"title": title, "difficulty": difficulty, "feature": feature, "amount": amount}
    return read_value({"id": "made", **fields}, Room, "That room")


@dataclass(frozen=True, repr=False)
class Experiment(Result):
    """How often the card's holder won. It draws itself in a notebook."""

    card: Playable
    dealt: Share
    auctioned: Share
    seed: int

    @property
    def effect(self) -> str:
        """What the auction clearly does to the win rate: "lowers", "raises", or "" if in doubt."""
        return effect_of_auction(self.dealt, self.auctioned)

    def rows(self) -> list[Row]:
        return HolderWins(self.dealt, self.auctioned).rows()

    def __repr__(self) -> str:
        return repr(self.bars())

    def bars(self) -> Bars:
        return holder_bars(HolderWins(self.dealt, self.auctioned), self.card.title, self.seed)


def holder_bars(wins: HolderWins, card: str = "the card", seed: int | None = None) -> Bars:
    ways = {"Dealt by shuffle": wins.dealt, "Sold by auction": wins.auctioned}
    effect = effect_of_auction(*wins)
    verdict = (
        f"The ranges do not overlap: the auction clearly {effect} the win rate."
        if effect
        else "The ranges overlap, so these games show no clear difference."
    )
    luck = "" if seed is None else f" Seed: {seed}."
    return Bars(
        f"How often the holder of {card} wins",
        tuple(
            Bar.of(way, share, f"{per_cent(share.value)} (likely {interval(share, other)})")
            for (way, share), other in zip(ways.items(), reversed(ways.values()), strict=True)
        ),
        f"{verdict} Games each way: {wins.dealt.runs:,}.{luck}",
    )


def experiment(card: Playable, games: int = GAMES, seed: int = 1) -> Experiment:
    """Bots play with this card among ordinary ones: first dealt by shuffle, then auctioned."""
    if not isinstance(card, Playable):
        raise Refusal("The experiment needs a card, from hero(...), location(...) or room(...).")
    fits = isinstance(games, int) and 1 <= games <= MAX_GAMES
    require(fits, f"The number of games is a whole number from 1 to {MAX_GAMES:,}.")
    require(isinstance(seed, int), "The seed is a whole number, such as 2.")
    return Experiment(card, *_played(replace(card, title="Card"), games, seed), seed)


auction_experiment = experiment
"""Its name in `tablegames_widgets`, where `experiment` is Save our Leader's."""


@lru_cache(maxsize=64)
def _played(card: Playable, games: int, seed: int) -> HolderWins:
    """Remembered, since a lesson checks the experiment that its pupil has just run."""
    return overpowered(card, games, seed)
