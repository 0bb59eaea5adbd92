import re

from tablegames.leader.experiments import Sweep
from tablegames.leader.experiments.sweeps import Point
from tablegames.simulation.shares import Share
from tablegames_widgets.leader.experiments import Location, experiment, notebook, sweep
from tablegames_widgets.leader.findings.drawing import draw
from tablegames_widgets.leader.findings.figures import cells_over_time


def test_an_experiments_chart_has_a_moment_for_each_count():
    chart = cells_over_time(experiment(Location.preset("duel"), runs=5))
    assert {len(trace["x"]) - len(trace["y"]) for trace in chart.data} == {0}


def test_an_interrupted_sweep_keeps_its_points(monkeypatch):
    real = notebook.sweeping

    def interrupted(*arguments, **options):
        steps = real(*arguments, **options)
        yield from (next(steps) for _ in range(3))
        raise KeyboardInterrupt

    monkeypatch.setattr(notebook, "sweeping", interrupted)
    assert list(sweep(Location.preset("duel"), {"red": range(9)}, runs=5).chances) == [0, 1]


def test_squares_that_read_alike_are_painted_alike_and_as_the_key_has_them():
    hits = {(0, 0): 497, (0, 1): 503, (1, 0): 250, (1, 1): 510}
    points = tuple(Point(at, Share(n, 1000), (0,) * 6, 0) for at, n in hits.items())
    html = draw(Sweep(Location.preset("duel"), {"red": (0, 1), "black": (0, 1)}, 1, points))
    painted = r'<{} class="heat" style="--heat: ([^"]*)"[^>]*>(\d+)<'
    squares, key = (re.findall(painted.format(tag), html) for tag in ("td", "span"))
    assert sorted(squares) == [("-0.5", "25"), ("0.0", "50"), ("0.0", "50"), ("0.02", "51")]
    assert {("-1.0", "0"), ("-0.5", "25"), ("0.0", "50"), ("1.0", "100")} <= set(key)
