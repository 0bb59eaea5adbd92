"""The lab's settings: a finished game, what was changed in it, and which experiment to run."""

from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import Refusal, Value, require
from tablegames.leader import Rules
from tablegames.leader.experiments import Card, FinishedGame
from tablegames.leader.house import DESIGNERS, Numbers
from tablegames.leader.state import Leader

from .axis import Axis, Spot

Tab = Literal["rerun", "chaos", "sweep"]
TABS: dict[Tab, str] = {"rerun": "Tweak and rerun", "chaos": "Chaos or noise?", "sweep": "Sweep"}
Runs = Literal[100, 1000, 10_000]
Seed = Annotated[int, Meta(ge=0, le=10**9)]


class Played(Value):
    """One leader's real game. It names nobody, and needs no table to be rerun."""

    rules: Rules
    leader: Leader
    table: str = ""
    """The id of the table that it was played at, if that was on this server."""
    number: int = 0
    """Among its game's leaders, from 0."""
    house: Numbers = DESIGNERS

    def __post_init__(self) -> None:
        finished = len(self.leader.turns) == self.house.turns
        require(finished, "Only a finished game can be rerun.", "L19")

    @property
    def game(self) -> FinishedGame:
        return FinishedGame.of(self.leader, self.rules, self.house)


class Tweaks(Value, kw_only=True):
    version: Literal[1] = 1
    played: Played
    own_game: bool = False
    """Whether a pupil's own game is to take the place of this one."""
    rules: Rules | None = None
    """None while they are as played, and likewise the cards."""
    cards: tuple[Card, ...] | None = None
    experiment: Tab = "rerun"
    cell: Spot
    """The extra one, for chaos."""
    axes: tuple[Axis, Axis]
    swept: bool = False
    """A sweep waits to be asked for once, so that there is time to predict it."""
    runs: Runs = 1000
    seed: Seed = 1

    def __post_init__(self) -> None:
        game = self.game
        things = [game.meaning(axis.thing) for axis in self.varied]
        require(len(set(things)) == len(things), "Choose two different things to sweep.")
        game.meaning(self.cell.name())  # It refuses an organ that is not there on that turn.

    @classmethod
    def of(cls, played: Played) -> Self:
        game = played.game
        across = Axis("rule" if game.rules.lines else "cells").suggested(game)
        return cls(played=played, cell=Spot(game.first_landing("black")), axes=(across, Axis()))

    @property
    def game(self) -> FinishedGame:
        """As tweaked."""
        game = self.played.game
        game = game if self.rules is None else game.with_rules(self.rules)
        return game if self.cards is None else game.with_cards(self.cards)

    @property
    def varied(self) -> list[Axis]:
        return [axis for axis in self.axes if axis.kind != "nothing"]

    def to(self, game: FinishedGame) -> Self:
        """With this game's rules and cards."""
        real = self.played.game
        return replace(
            self,
            rules=None if game.rules == real.rules else game.rules,
            cards=None if game.cards == real.cards else game.cards,
        )

    def on(self, played: Played, fixed: Collection[str] = ()) -> Self:
        """The same experiment on another leader, with whatever still makes sense there."""
        luck = {"runs": self.runs, "seed": self.seed}
        rules = self.rules if played.rules == self.played.rules else None
        moved = replace(self.of(played), experiment=self.experiment, rules=rules, **luck)
        suggested = self.of(self.played)
        for name in ("cell", "axes"):
            if getattr(self, name) != getattr(suggested, name) or name in fixed:
                with suppress(Refusal):  # Its organ may not be there.
                    moved = replace(moved, **{name: getattr(self, name)})
        return moved
