"""The steps that the workers' threads take. The games themselves are played in processes."""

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


def sweep_on(sweep: Sweep, so_far: "Curve | None") -> "Curve":
    """After the first, a step is one point's, so a curve takes no more than its turn."""
    from tablegames.simulation.curve import curve, sides_along
    from tablegames.simulation.findings import report

    game = GAMES[sweep.side.game]
    if so_far is None:
        sides, refused = sides_along(game, sweep.side, sweep.rule)
        require(sides, next(iter(refused.values()), ""))
        return curve(game, sweep.rule, [shared(side).past(0) for side in sides.values()], refused)
    value, behind = min(so_far.points.items(), key=lambda point: point[1].count)
    sharper = report(game, shared(behind.side).past(behind.count))
    return replace(so_far, points=so_far.points | {value: sharper})


def record(showing: Showing, so_far: Recording | None) -> Recording:
    return Recording(workers(True).in_a_process(log_of, showing.side, showing.number))
