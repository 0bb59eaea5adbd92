import json
import time
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from tablegames.engine import Refusal, require
from tablegames_widgets import site
from tablegames_widgets.labs import Bench, Brief, Logbook, browser_copy, group_topic, logbook
from tablegames_widgets.labs.bench import GESTURE_SECONDS
from tests.labs.coins import COINS, Settings

FORMATS = Path(__file__).parents[1] / "formats"


def stored(start=Settings(), free=None, kind=COINS):  # noqa: B008
    return Bench(kind, Brief(start, free=free), Logbook.in_store("ada", group="9b"), hands_in=True)


def bends(bench):
    return [COINS.read(each.settings).bend for each in reversed(bench.logbook.tries())]


@pytest.fixture(params=["store", "memory"])
def bench(request):
    return stored() if request.param == "store" else Bench(COINS, Brief(Settings()), hands_in=True)


def test_a_dragged_slider_is_one_try_and_a_pause_begins_another(bench, monkeypatch):
    for bend in (51, 60, 70):
        bench.adjust("bend", bend=bend)
    later = time.time() + GESTURE_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    bench.adjust("bend", bend=80)
    assert bends(bench) == [50, 70, 80]
    assert [each.step for each in bench.logbook.tries(2)] == [
        ("Bend: 70 → 80",),
        ("Bend: 50 → 70",),
    ]
    assert bench.current.changes == ("Bend: 50 → 80",)


@pytest.mark.parametrize(
    "between",
    [
        lambda bench: bench.pin(),
        lambda bench: (bench.result(), bench.hand_in()),
        lambda bench: bench.go_back(1),
        lambda bench: bench.adjust(seed=2),
    ],
)
def test_a_try_that_has_been_used_is_never_written_over(bench, between):
    bench.adjust("bend", bend=60)
    between(bench)
    bench.adjust("bend", bend=70)
    assert COINS.read(bench.logbook.get(2).settings) == Settings(bend=60)


def test_going_back_loses_nothing_and_its_result_is_there_at_once(bench):
    bench.adjust(bend=0)
    bench.result()
    bench.adjust(bend=100)
    bench.go_back(2)
    assert bench.look().now.summary.headline == "0 heads in 30"
    bench.adjust(bend=10)
    assert bends(bench) == [50, 0, 100, 10]


def test_the_same_change_twice_is_one_try(bench):
    bench.adjust(bend=1)
    bench.adjust(bend=1)
    assert bench.work.made == 1


def test_an_earlier_result_is_marked_as_stale_and_keeps_its_own_settings(bench, monkeypatch):
    bench.result()
    bench.look()
    monkeypatch.setattr("tablegames_widgets.labs.workers.Workers.ask", lambda *_: None)
    bench.adjust(seed=918)
    results = bench.look()
    assert (results.stale, results.now.result, results.shown.settings) == (True, None, Settings())
    with pytest.raises(Refusal, match="There is no result"):
        bench.csv()
    bench.hand_in()
    assert bench.logbook.get(bench.work.handed_in.number).summary is None


def test_past_the_limit_the_oldest_go_but_not_those_pinned_or_handed_in(bench, monkeypatch):
    monkeypatch.setattr(logbook, "MAX_TRIES", 4)
    bench.pin()
    bench.adjust(bend=1)
    bench.result()
    bench.hand_in("Mine")
    for bend in range(2, 10):
        bench.adjust(bend=bend)
    assert (bends(bench), bench.work.made) == ([50, 1, 8, 9], 9)
    with pytest.raises(Refusal, match="no longer kept"):
        bench.go_back(3)


def test_a_wall_reads_results_that_were_written_only_a_few_times():
    bench = stored()
    bench.adjust(bend=100, tosses=2000)
    before = site.store().revision
    while not bench.look().now.over:
        time.sleep(0.001)
    bench.look()
    assert Logbook.in_store("ada").current.summary.headline == "2000 heads in 2000"
    assert site.store().revision - before <= 2 * 5  # Of 200 steps. A write touches two topics.
    assert site.store().revision_of(group_topic("9b")) > before


def test_a_control_that_is_fixed_later_cannot_be_reached_through_an_earlier_try():
    earlier = stored()
    earlier.adjust(bend=99)
    earlier.pin()
    bench = stored(free={"seed"})
    assert (bench.settings, bench.work.pinned, bends(bench)) == (Settings(), None, [50, 99, 50])
    with pytest.raises(Refusal, match="fixed “Bend”"):
        bench.go_back(2)


def test_work_is_carried_on_until_the_teacher_changes_the_start():
    stored().adjust(bend=99)
    assert stored().settings.bend == 99
    assert bends(stored(Settings(bend=5))) == [50, 99, 5]


def test_settings_that_are_no_longer_admitted_are_left_behind():
    stored().adjust(bend=99)
    strict = replace(COINS, admit=lambda settings: require(settings.bend < 90, "Vetoed."))
    assert stored(kind=strict).settings == Settings()


def test_a_bench_whose_work_is_cleared_starts_again():
    bench = stored()
    bench.adjust(bend=99)
    for key in site.store().keys("bench"):
        site.store().delete("bench", key)
    assert bench.look().now.settings == Settings()


def test_a_version_1_logbook_opens_whole():
    for key, page in json.loads((FORMATS / "logbook-v1.json").read_bytes()).items():
        site.store().put("bench", key, page)
    bench = stored()
    assert (bends(bench), bench.settings.bend, bench.draft) == ([50, 0, 100], 0, "half a thought")
    assert (bench.work.pinned, bench.work.handed_in.note) == (3, "Zoë’s always lands heads")
    assert bench.logbook.get(3).summary.headline == "30 heads in 30"


def in_browser():
    return Bench(COINS, Brief(Settings()), Logbook.in_browser("coins"))


def test_a_version_1_copy_from_a_browser_opens_whole_however_often_it_is_offered():
    bench = in_browser()
    for _ in range(2):
        browser_copy.restore(bench, (FORMATS / "logbook-browser-v1.json").read_text("utf-8"))
    assert (bends(bench), bench.settings.bend, bench.draft) == ([50, 0, 100], 0, "half a thought")
    assert bench.look().now.settings.bend == 0
    assert COINS.read(bench.logbook.get(bench.work.pinned).settings).bend == 100


def test_a_browsers_copy_never_takes_the_place_of_newer_work():
    bench = in_browser()
    bench.adjust(bend=7)
    browser_copy.restore(bench, (FORMATS / "logbook-browser-v1.json").read_text("utf-8"))
    assert (bench.settings.bend, sorted(bends(bench))) == (7, [0, 7, 50, 100])


@pytest.mark.parametrize("saved", ["", "[]", '{"version": 2}', "[" * 100_000])
def test_a_copy_that_cannot_be_read_is_refused_in_words(saved):
    with pytest.raises(Refusal, match="cannot be read"):
        browser_copy.restore(in_browser(), saved)


def test_a_copy_with_too_many_tries_keeps_the_pinned_one_and_the_present_one(monkeypatch):
    first = in_browser()
    for bend in range(1, 9):
        first.adjust(bend=bend)
    tries = first.logbook.tries()[::-1]
    copy = browser_copy.BrowserCopy(tries=tries, current=tries[2].began, pinned=tries[1].began)
    for module in (logbook, browser_copy):
        monkeypatch.setattr(module, "MAX_TRIES", 5)
    browser_copy.restore(bench := in_browser(), msgspec.json.encode(copy).decode())
    assert bench.settings.bend == 2
    assert COINS.read(bench.logbook.get(bench.work.pinned).settings).bend == 1
    assert bends(bench)[-2:] == [7, 8]
