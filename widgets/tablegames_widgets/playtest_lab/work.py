"""The steps that the workers' threads take. The games themselves are played in processes."""

import time
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablegames.engine import Value, require
from tablegames.engine.match import Entry
from tablegames.games import GAMES
from tablegames.playtest_steps import log_of
from tablegames.simulation.playtest import Side

from ..boards import Board
from ..labs.workers import workers
from .lengths import Lengths, lengths_of
from .proposal import Proposal
from .sides import shared

if TYPE_CHECKING:
    from tablegames.simulation.comparison import Comparison
    from tablegames.simulation.curve import Curve

BEGINNING_SECONDS = 0.4
"""Of a curve's first steps. It is enough to begin every point, unless the games are very long."""


@dataclass(frozen=True)
class Outcome:
    comparison: "Comparison"
    lengths: Lengths

    @property
    def progress(self) -> float:
        return self.comparison.progress


class Sweep(Value):
    side: Side
    rule: str


@dataclass(frozen=True)
class Swept:
    curve: "Curve"
    unbegun: dict[int, Side]

    @property
    def whole(self) -> "Curve | None":
        return None if self.unbegun else self.curve

    @property
    def progress(self) -> float:
        return 0 if self.unbegun else self.curve.progress


class Showing(Value):
    side: Side
    number: int


class Recording(Value):
    log: tuple[Entry, ...]
    progress: float = 1


def load(board: Board) -> None:
    """These need NumPy, which no other page should wait for."""
    board.get_ready()
    for module in ("comparison", "curve"):
        import_module(f"tablegames.simulation.{module}")


def compare_on(proposal: Proposal, so_far: Outcome | None) -> Outcome:
    from tablegames.simulation.comparison import comparison

    count = so_far.comparison.count if so_far else 0
    sides = (proposal.side(rules) for rules in (proposal.before, proposal.rules))
    before, after = (shared(side).past(count) for side in sides)
    compared = comparison(proposal.of, before, after)
    lengths = (played.column("moves")[: compared.count].tolist() for played in (before, after))
    return Outcome(compared, lengths_of(*lengths))


def sweep_on(sweep: Sweep, so_far: Swept | None) -> Swept:
    """Each point is begun, and then a step is one point's, so a curve takes only its turn."""
    from tablegames.simulation.curve import curve, sides_along
    from tablegames.simulation.findings import report

    game = GAMES[sweep.side.game]
    if so_far is None:
        sides, refused = sides_along(game, sweep.side, sweep.rule)
        require(sides, next(iter(refused.values()), ""))
        so_far = Swept(curve(game, sweep.rule, [], refused), sides)
    points, unbegun = dict(so_far.curve.points), dict(so_far.unbegun)
    if not unbegun:
        value, behind = min(points.items(), key=lambda point: point[1].count)
        points[value] = report(game, shared(behind.side).past(behind.count))
    until = time.monotonic() + BEGINNING_SECONDS
    for value in so_far.unbegun:
        points[value] = report(game, shared(unbegun.pop(value)).past(0))
        if time.monotonic() >= until:
            break
    return Swept(replace(so_far.curve, points=points), unbegun)


def record(showing: Showing, so_far: Recording | None) -> Recording:
    return Recording(workers(True).in_a_process(log_of, showing.side, showing.number))
