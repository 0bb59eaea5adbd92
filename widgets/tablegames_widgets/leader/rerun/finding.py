"""What the lab's settings lead to, worked out a step at a time."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from tablegames.leader import COLOURS
from tablegames.leader.body import empty_body
from tablegames.leader.experiments import Chaos, GameRerun, Result, Sweep
from tablegames.leader.experiments.chaos_and_noise import chaos_further
from tablegames.leader.experiments.reruns import rerun_further
from tablegames.leader.experiments.results import Row, from_and_to
from tablegames.leader.experiments.sweeps import UnderWay, begin_sweep
from tablegames.leader.simulator.meetings import film
from tablegames.leader.turn import before_interactions
from tablegames.simulation.shares import Share

from ...labs import Summary
from .. import dish
from .tweaks import Tweaks

PREDICT = "Will the leader’s chance go up, go down or stay level?"


@dataclass(frozen=True)
class Finding:
    """Once it is finished it lets go of the runs, so that many can be remembered."""

    progress: float
    summary: Summary
    work: GameRerun | Chaos | UnderWay | None = None
    drawn: Markup | None = None
    final_rows: list[Row] | None = None
    twins: Markup | None = None

    @property
    def drawing(self) -> Markup:
        # A sweep's chart names organs, so it is drawn afresh in the wording in force.
        if isinstance(self.work, UnderWay):
            return _draw(self.work.sweep)
        return self.drawn or Markup()

    @property
    def rows(self) -> list[Row]:
        result = self.work.sweep if isinstance(self.work, UnderWay) else self.work
        return result.rows() if result else self.final_rows or []


def sharpen(tweaks: Tweaks, so_far: Finding | None) -> Finding:
    work, luck = so_far.work if so_far else None, (tweaks.runs, tweaks.seed)
    if tweaks.experiment == "rerun":
        earlier = work if isinstance(work, GameRerun) else None
        rerun = rerun_further(earlier, tweaks.played.game, tweaks.game, *luck)
        shares = [rerun.before.share, rerun.after.share][: 2 if rerun.changes else 1]
        return _found(rerun, tweaks, _summary(_headline(rerun), shares, shares[-1]))
    if tweaks.experiment == "chaos":
        begun = work if isinstance(work, Chaos) else None
        chaos = chaos_further(begun, tweaks.game, tweaks.cell.name(), *luck)
        shares = [runs.share for runs in chaos.trials.values()]
        found = _found(chaos, tweaks, _summary(chaos.findings()[0], shares, shares[0]))
        return replace(found, twins=so_far.twins if so_far else _twins(tweaks))
    if not tweaks.swept:
        return Finding(1, Summary(PREDICT))
    if not isinstance(work, UnderWay):
        varied = {axis.thing: axis.amounts for axis in tweaks.varied}
        work = begin_sweep(tweaks.game, varied, *luck)
    work = work.further()
    return Finding(work.progress, _sweep_summary(work.sweep), work)


def _found(result: GameRerun | Chaos, tweaks: Tweaks, summary: Summary) -> Finding:
    runs = result.before if isinstance(result, GameRerun) else result.original
    progress, drawn = runs.share.runs / tweaks.runs, _draw(result)
    if progress < 1:
        return Finding(progress, summary, result, drawn)
    return Finding(progress, summary, None, drawn, result.rows())


def _draw(result: Result) -> Markup:
    from ..findings.drawing import draw  # It needs NumPy, which a page that lists labs does not.

    return draw(result, alone=False)


def _twins(tweaks: Tweaks) -> Markup:
    """The extra cell's organ and turn, from the cells that the real game had there."""
    game, spot = tweaks.game, tweaks.cell
    turns = game.leader.turns
    body, turn = turns[spot.turn - 2].body if spot.turn > 1 else empty_body(), turns[spot.turn - 1]
    row = before_interactions(body, turn.virus, turn.doctor)[spot.location]
    cells, cards = dict(zip(COLOURS, row, strict=True)), game.stimulation(spot.location, spot.turn)
    twins = film(cells, game.rules, cards, tweaks.seed, spot.colour, game.house)
    return dish.player(twins, id="twins")


def _headline(rerun: GameRerun) -> str:
    differ = rerun.difference.more_than_luck
    before, after = from_and_to(rerun.before.share, rerun.after.share, differ)
    if not rerun.changes:
        return f"The leader lives in {before} of runs."
    return f"{rerun.findings()[0].removesuffix('.')}: {before} → {after}."


def _summary(headline: str, bars: list[Share], share: Share) -> Summary:
    sketch = (tuple(each.value for each in bars),)
    return Summary(headline, share.value, sketch, spread=(share.low, share.high))


def _sweep_summary(sweep: Sweep) -> Summary:
    """Its sketch has a line for each value of the second thing."""
    if not sweep.points:
        return Summary("Working out the first point…")
    lines: dict[tuple[float, ...], list[float]] = {}
    for point in sweep.points:
        lines.setdefault(point.values[1:], []).append(round(point.share.value, 2))
    return Summary(sweep.findings()[0], sketch=tuple(map(tuple, lines.values())))
