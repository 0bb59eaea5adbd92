import csv
import io
import re
import time
from dataclasses import replace

import pytest

from tablegames_widgets.labs import Bench, Brief, LabPage, Logbook
from tablegames_widgets.web.host import Host
from tests.labs.coins import COINS, Settings
from tests.widgets.hosts import send


def opened(logbook=None, kind=COINS, free=None):
    brief = Brief(Settings(), question="How bent is it?", free=free)
    bench = Bench(kind, brief, logbook, hands_in=True)
    return bench, Host(kind.screen(bench))


def shows(host, words):
    until = time.monotonic() + 30
    while words not in host.html and time.monotonic() < until:
        time.sleep(0.005)
    return words in host.html


def test_a_result_reaches_the_page_by_itself():
    _, host = opened()
    send(host, "set", bend="100")
    assert shows(host, "<h2 data-announce>30 heads in 30</h2>")
    assert "Bend: 50 → 100" in host.html


def test_the_list_of_tries_agrees_with_the_headline_while_it_sharpens():
    bench, host = opened()
    bench.adjust(bend=100, tosses=5000)
    while not bench.look().now.over:
        with bench.logbook.lock:  # As whatever draws a page holds it.
            page = host.screen.render()
        if found := re.search(r"<h2>(\d+ heads in \d+)</h2>", page):
            assert f"{found[1]} (unfinished)" in page


def test_two_devices_on_one_logbook_stay_in_step():
    (_, one), (bench, other) = (opened(Logbook.in_store("pair")) for _ in range(2))
    send(one, "set", bend=0)
    send(other, "set", tosses=20)
    assert bench.settings == Settings(bend=0, tosses=20)
    assert shows(one, "0 heads in 20</h2>")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"tosses": 40}, "fixed “Tosses”"),
        ({"bend": 150}, "from 0 to 100"),
        ({"bend": "lots"}, "whole number"),
        ({}, "needs a value"),
    ],
)
def test_a_refused_value_changes_nothing(fields, reason):
    bench, host = opened(free={"bend"})
    assert reason in send(host, "set", **fields)["refusal"]
    assert (bench.settings, bench.work.made) == (Settings(), 0)


def test_a_failure_is_shown_in_words_and_no_old_result_stands_beside_it():
    bench, host = opened()
    bench.result()
    send(host, "set", seed=13)
    assert shows(host, "Thirteen is unlucky.")
    assert bench.look().shown is None


def test_the_csv_says_what_was_found_and_what_was_changed():
    bench, _ = opened()
    bench.adjust(bend=100, tosses=2)
    bench.result()
    assert list(csv.reader(io.StringIO(bench.csv().data.decode("utf-8-sig")))) == [
        ["Lab", "Bent coins"],
        ["Question", "How bent is it?"],
        ["Result", "2 heads in 2"],
        ["Changed", "Bend: 50 → 100"],
        ["Changed", "Tosses: 30 → 2"],
        ["Bend", "100"],
        ["Tosses", "2"],
        ["Seed", "1"],
        [],
        ["toss", "heads"],
        ["1", "1"],
        ["2", "1"],
    ]


def test_a_page_does_not_give_away_its_key_in_the_store():
    _, host = opened(Logbook.in_store("secret-class-id/ada"))
    assert "secret-class-id" not in host.html


def test_only_a_page_of_its_own_has_the_teachers_switch():
    bench, pupils = opened(Logbook.in_browser("coins"))
    page = Host(LabPage(COINS.screen(bench)))
    assert "refusal" in send(pupils, "wording", school=True)
    assert "refusal" not in send(page, "wording", school=True)
    send(page, "set", bend=7)
    assert bench.settings.bend == 7


@pytest.mark.slow
def test_another_process_gives_the_same_result():
    there, _ = opened(kind=replace(COINS, in_processes=True))
    here, _ = opened()
    assert there.result() == here.result()
