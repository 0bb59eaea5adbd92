"""A sweep as a curve, or as a heat map with a number in each square."""

from tablegames.leader import COLOURS, GAME
from tablegames.leader.experiments import Sweep
from tablegames.leader.experiments.subject import is_rule
from tablegames.leader.experiments.sweeps import Point, written
from tablegames.simulation.shares import interval, per_cent

from ...charts import Chart, axes
from ...web.wording import worded
from ..figures import share_curve
from .figures import AFTER


def chart(result: Sweep) -> Chart:
    return curve(result) if len(result.varied) == 1 else _heat_map(result)


def _heat_map(result: Sweep) -> Chart:
    labels, rows = zip(*reversed(squares(result)), strict=True)
    trace = {
        "type": "heatmap",
        "x": columns(result),
        "y": labels,
        "z": [[point and 100 * point.share.value for point in row] for row in rows],
        "zmin": 0,
        "zmax": 100,
        "colorscale": [[0, "#f5bd8b"], [0.5, "#fffdf8"], [1, "#9cb0db"]],
        "texttemplate": "%{z:.0f}",
        "colorbar": {"title": {"text": result.subject.outcome, "side": "right"}, "ticksuffix": "%"},
    }
    across, upwards = titles(result)
    by_name = {"type": "category"}
    return Chart(" ".join(result.findings()), [trace], axes(across, upwards, by_name, by_name))


def curve(result: Sweep) -> Chart:
    ((thing, values),) = result.varied.items()
    scale = 100 if is_rule(thing) else 1
    x = [scale * point.values[0] for point in result.points]
    shares = [point.share for point in result.points]
    readings = [reading(result, point) for point in result.points]
    room = scale * ((values[-1] - values[0]) / 30 or 1 / scale)
    across: dict[str, object] = {"range": [scale * values[0] - room, scale * values[-1] + room]}
    if is_rule(thing):
        across["ticksuffix"] = "%"
    elif values[-1] - values[0] <= 12:
        across["dtick"] = 1
    return Chart(
        worded(" ".join(result.findings()), GAME.name),
        share_curve(x, shares, readings, AFTER, "solid"),
        axes(
            worded(_title(thing), GAME.name),
            result.subject.outcome,
            {**across, "tickangle": 0},
            {"range": [-4, 104], "dtick": 25, "ticksuffix": "%"},
        ),
    )


def squares(result: Sweep) -> list[tuple[str, list[Point | None]]]:
    """The heat map's rows, the second thing's highest value first. None is still to come."""
    (_, across), (upwards, values) = result.varied.items()
    done = {point.values: point for point in result.points}
    return [(written(upwards, y), [done.get((x, y)) for x in across]) for y in reversed(values)]


def heat(share: float) -> float:
    """From -1 to 1. Squares that read alike are painted alike."""
    return round(100 * share - 50) / 50


def columns(result: Sweep) -> list[str]:
    thing, values = next(iter(result.varied.items()))
    return [written(thing, value) for value in values]


def reading(result: Sweep, point: Point) -> str:
    share = point.share
    return worded(
        f"{result.describe(point)}:\n{per_cent(share.value)} ({interval(share)})", GAME.name
    )


def titles(result: Sweep) -> list[str]:
    return [_title(thing) for thing in result.varied]


def _title(thing: str) -> str:
    if thing in COLOURS:
        return f"{thing.capitalize()} cells at the start"
    if thing == "stimulation":
        return "Stimulation cards"
    return thing.replace("->", "→") if is_rule(thing) else thing[:1].upper() + thing[1:]
