"""One status table, with all that a page says about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tablegames.leader import Location
from tablegames.leader.body import EMPTY, Body, Row, Side, cells_of, empty_body
from tablegames.leader.commentary import commentary
from tablegames.leader.house import Numbers
from tablegames.leader.verdict import Verdict, owner, verdict
from tablegames.leader.view import Chart, LeaderView

from ..web.wording import school_wording

Spot = tuple[Literal["left", "right"], int, int, int]
"""The column and row of a location's tag, then the point in `body.svg` that it is tied to."""

SPOTS: dict[Location, Spot] = {
    "brain": ("left", 1, 178, 66),
    "heart": ("right", 2, 222, 206),
    "lungs": ("left", 2, 174, 198),
    "liver": ("left", 3, 170, 246),
    "colon": ("right", 3, 226, 280),
    "testes": ("left", 4, 185, 316),
    "testes2": ("right", 4, 215, 316),
}
TONSIL_SPOTS: dict[Location, Spot] = SPOTS | {
    "heart": ("right", 3, 220, 210),
    "lungs": ("left", 3, 172, 208),
    "liver": ("left", 4, 172, 252),
    "colon": ("right", 4, 226, 284),
    "testes": ("left", 2, 187, 144),
    "testes2": ("right", 2, 213, 144),
}


@dataclass(frozen=True)
class Organ:
    location: Location
    column: str
    row: int
    x: int
    y: int
    counts: Row
    before: Row | None
    """None if it was not there in the report before."""

    @property
    def name(self) -> str:
        return self.location.title()

    @property
    def shape(self) -> str:
        return "pair" if self.location.startswith("testes") else self.location

    @property
    def owner(self) -> Side | None:
        return owner(self.counts)

    @property
    def changes(self) -> Row:
        return tuple(new - old for new, old in zip(self.counts, self.before or EMPTY, strict=True))

    def cells(self, side: Side) -> int:
        return cells_of(side, self.counts)


@dataclass(frozen=True)
class Report:
    chart: Chart
    turn: int
    """0 before the first report."""
    house: Numbers

    @classmethod
    def chosen(cls, view: LeaderView, choice: Mapping[str, int | str]) -> "Report":
        """The report asked for, if there is one: by default a player's own leader's latest."""
        own = view.leaders[view.own.leader if view.own else 0]
        chart = next((each for each in view.leaders if each.number == choice.get("leader")), own)
        latest, turn = len(chart.reports), choice.get("turn")
        return cls(
            chart, turn if isinstance(turn, int) and 0 < turn < latest else latest, view.house
        )

    @property
    def organs(self) -> list[Organ]:
        spots = TONSIL_SPOTS if school_wording() else SPOTS
        before = self._body(self.turn - 1)
        rows = self._body(self.turn).items()
        return [Organ(at, *spots[at], row, before.get(at)) for at, row in rows]

    @property
    def gone(self) -> list[Location]:
        return [at for at in self._body(self.turn - 1) if at not in self._body(self.turn)]

    @property
    def standing(self) -> Verdict:
        return verdict(self._body(self.turn))

    @property
    def final(self) -> bool:
        return self.chart.verdict is not None and self.turn == len(self.chart.reports)

    @property
    def mood(self) -> str:
        if self.final:
            return "well" if self.standing.lives else "dead"
        return "ill" if self.standing.lives else "worse"

    @property
    def commentary(self) -> tuple[str, ...]:
        return commentary(self.chart.reports[: self.turn], self.house)

    def _body(self, turn: int) -> Body:
        return self.chart.reports[turn - 1] if turn > 0 else empty_body()


def brief(count: int) -> str:
    """A count in at most four characters, to fit a tag or a narrow table."""
    if count < 10_000:
        return str(count)
    return f"{count // 1000}k" if count < 1_000_000 else f"{count / 1e6:.1f}M"
