"""One thing to sweep, as the page's form describes it."""

import math
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import Value, require
from tablegames.leader import Colour, Location
from tablegames.leader.experiments import FinishedGame
from tablegames.leader.experiments.subject import Amount, name_of, rule_named
from tablegames.leader.house import MAX_TURNS

MAX_STEPS = 21
Number = Annotated[float, Meta(ge=0, le=1_000_000)]
TurnNumber = Annotated[int, Meta(ge=1, le=MAX_TURNS)]


class Spot(Value):
    """A place and a time in a game, and perhaps a colour."""

    location: Location = "brain"
    turn: TurnNumber = 1
    colour: Colour = "black"

    def name(self, what: str = "") -> str:
        return f"{what or self.colour} in {self.location} on turn {self.turn}"


class Axis(Value):
    kind: Literal["nothing", "rule", "cells", "cards"] = "nothing"
    rule: str = ""
    spot: Spot = Spot()
    low: Number = 0
    high: Number = 0
    steps: Annotated[int, Meta(ge=2, le=MAX_STEPS)] = 7

    def __post_init__(self) -> None:
        whole = self.kind == "rule" or self.low % 1 == self.high % 1 == 0
        require(whole, "Cells and cards come in whole numbers.")

    @property
    def words(self) -> str:
        unit = "%" if self.kind == "rule" else ""
        return f"{self.thing}, from {self.low:.7g} to {self.high:.7g}{unit}"

    @property
    def thing(self) -> str:
        if self.kind == "rule":
            require(self.rule, "This game has no rules to sweep. Add one under Tweak and rerun.")
            return self.rule
        return self.spot.name("stimulation" if self.kind == "cards" else "")

    @property
    def amounts(self) -> list[Amount]:
        gap = (self.high - self.low) / (self.steps - 1)
        spaced = [self.low + gap * step for step in range(self.steps)]
        return [f"{each:.2f}%" if self.kind == "rule" else round(each) for each in spaced]

    def suggested(self, game: FinishedGame, beside: "Axis | None" = None) -> "Axis":
        """With a range that suits its kind and the game's rules, and unlike the other axis."""
        if self.kind != "rule":
            where = self.spot.colour if self.kind == "cells" else "black"
            taken = beside and beside.kind == self.kind and beside.spot.turn == 1
            organ = game.first_landing(where)
            spot = Spot(organ, 1, self.spot.colour)
            if taken and game.house.turns > 1:
                spot = Spot(organ if organ in game.locations(2) else "brain", 2, spot.colour)
            elif beside and taken:
                spot = Spot("heart" if beside.spot.location == "brain" else "brain", 1, spot.colour)
            high = 6 * game.house.new_cells if self.kind == "cells" else 6
            return replace(self, spot=spot, low=0, high=high, steps=7)
        lines = game.rules.lines
        if not lines:
            return self
        place = rule_named(self.rule).place if self.rule else None
        spare = [each for each in lines if not beside or name_of(each) != beside.rule] or lines
        rule = next((each for each in lines if each.place == place), spare[0])
        others = sum(each.chance for each in game.rules.for_pair(*rule.pair) if each != rule)
        high = min(math.ceil(200 * rule.chance / 6) * 6, math.floor(100 * (1 - others)))
        return replace(self, rule=name_of(rule), low=0, high=max(high, 0), steps=7)
