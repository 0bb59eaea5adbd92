import json
import subprocess
import sys
import threading
from html.parser import HTMLParser

import plotly.graph_objects as go
import pytest
from jinja2 import Template

from tablegames.engine import Refusal
from tablegames_widgets.charts import Chart, axes, band, line, round_top
from tablegames_widgets.charts.runner import Runner, batches


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def elements(markup):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def test_a_chart_in_a_template_is_one_element_whatever_its_text():
    text = """'"><script>alert(1)</script> &amp; co"""
    chart = Chart(text, [{**line([0], [1], "red"), "name": text}], {})
    [(tag, attributes)] = elements(Template("{{ chart }}", autoescape=True).render(chart=chart))
    assert (tag, attributes["summary"]) == ("tg-chart", text)
    assert json.loads(attributes["figure"])["data"][0]["name"] == text


def test_a_band_goes_out_along_the_bottom_and_back_along_the_top():
    chart = Chart("", [band([0, 5], [1, 2], [3, 4], "var(--ink)")], axes("x", "y", {}, {}))
    [trace] = go.Figure(chart.figure).data
    assert (trace.x, trace.y) == ((0, 5, 5, 0), (1, 2, 4, 3))


@pytest.mark.parametrize(
    ("highest", "top"), [(0, 1), (50, 64), (60, 64), (100, 120), (2_500, 3_200)]
)
def test_an_axis_ends_at_a_steady_height_above_the_data(highest, top):
    assert round_top(highest) == top


def test_batches_cover_every_run_once_and_settle_at_the_time_allowed():
    clock, seen = Clock(), []
    for batch in batches(5, 500, clock=clock):
        seen.append(batch)
        clock.now += len(batch) / 512
    assert [run for batch in seen for run in batch] == list(range(5, 500))
    assert [len(batch) for batch in seen[:4]] == [1, 8, 20, 20]


def test_only_the_latest_job_is_computed_once_the_item_under_way_is_shown():
    shown, steps = [], []
    begun, release = threading.Event(), threading.Event()

    def job(name):
        for step in range(3):
            steps.append(name)
            yield f"{name} {step}" if step else None

    def slow():
        begun.set()
        release.wait(10)
        yield "under way"
        steps.append("slow went on")

    runner = Runner(shown.append, shown.append, threading.RLock())
    runner.start(slow())
    assert begun.wait(10)
    for name in ("a", "b", "c"):
        runner.start(job(name))
    release.set()
    assert runner.wait(10)
    assert (steps, shown) == (["c"] * 3, ["under way", "c 1", "c 2"])


def test_a_cancelled_job_stops():
    runner = Runner(print, print, threading.RLock())
    runner.start(iter(lambda: None, "never"))
    assert not runner.wait(0.01)
    runner.cancel()
    assert runner.wait(10)


@pytest.mark.parametrize("error", [Refusal("Too many runs."), KeyError("Too many runs.")])
def test_a_failure_is_reported_and_the_next_job_still_runs(error):
    def failing():
        yield None
        raise error

    shown, failures = [], []
    runner = Runner(shown.append, failures.append, threading.RLock())
    for job in (failing(), iter(["fine"])):
        runner.start(job)
        assert runner.wait(10)
    assert shown == ["fine"]
    assert ["Too many runs." in failure for failure in failures] == [True]


def test_endless_work_does_not_keep_python_alive():
    script = (
        "from tablegames_widgets.charts import Runner\n"
        "from threading import RLock\n"
        "Runner(print, print, RLock()).start(iter(lambda: None, 'never'))"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0
