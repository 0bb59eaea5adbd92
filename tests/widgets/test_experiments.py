import base64
import re
from html import unescape

import pytest

from tablegames.engine import seat_ids
from tablegames.leader import GAME, LeaderSetup
from tablegames.storage.saves import write_save
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.leader.experiments import Location, experiment, notebook, rerun_page, sweep
from tablegames_widgets.leader.experiments.figures import cells_over_time
from tablegames_widgets.web import wording
from tests.widgets.hosts import send

CARDS = {"kind": "cards", "spot": {"location": "testes", "turn": 1}, "high": 2, "steps": 3}


def lay_table(names=("Ada", "<i>Ben</i>"), bot="random"):
    seats = tuple(type(seat)(seat.id, seat.name, bot) for seat in seats_named(names))
    return site.tables().start(GAME, LeaderSetup(seat_ids(len(names)), "open"), seats, seed=1)


def ask(page, action, **fields):
    reply = send(page, action, **fields)
    if runner := getattr(page.screen, "runner", None):
        assert runner.wait(30)
    return reply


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


def test_l19_an_unfinished_table_is_neither_offered_nor_opened():
    table = lay_table(bot="")
    page = rerun_page(table.id)
    assert "still secret" in page.html
    assert table.id not in page.html
    data = base64.b64encode(write_save(table.save())).decode()
    assert "still secret" in ask(page, "save", file={"name": "x", "data": data})["refusal"]


def test_a_finished_table_is_offered_and_any_leader_can_be_chosen():
    table = lay_table(("Ada", "<i>Ben</i>", "Cy", "Di"))
    page = rerun_page()
    assert table.id in page.html
    ask(page, "table", id=table.id)
    ask(page, "leader", number=1)
    assert page.screen.result.original.leader == table.match.state.leaders[1]
    assert "&lt;i&gt;Ben" in page.html


def test_a_refused_tweak_loses_no_other():
    page = rerun_page(lay_table().id)
    rule = {"first": "red", "second": "red", "effect": "destroy", "colour": "red"}
    ask(page, "chance", per_cent="60", **rule)
    too_much = rule | {"effect": "create", "colour": "blue"}
    assert "120%" in ask(page, "chance", per_cent="60", **too_much)["refusal"]
    assert page.screen.result.changes == ["red + red → destroy red: 60% instead of 0%"]


def reloaded(page, monkeypatch):
    address = re.search(r'data-address="([^"]*)"', page.html)[1]
    monkeypatch.setenv("QUERY_STRING", unescape(address))
    return rerun_page()


def test_a_refresh_keeps_the_game_and_its_tweaks(monkeypatch):
    page = rerun_page(lay_table(("Ada", "Ben", "Cy", "Di")).id)
    ask(page, "leader", number=1)
    ask(page, "runs", runs="100")
    ask(page, "chance", first="red", second="red", effect="destroy", colour="red", per_cent="7.5")
    ask(page, "add_card")
    ask(page, "new_seed")
    again = reloaded(page, monkeypatch).screen
    assert again.runner.wait(30)
    assert len(again.result.changes) == 2
    assert again.result.rows() == page.screen.result.rows()


def tweaked(text):
    return f"example=1&tweaks={base64.urlsafe_b64encode(text.encode()).decode()}"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("example=-1", "The example"),
        ("example=1&tweaks=é", "cannot be read"),
        (tweaked("{"), "cannot be read"),
        (tweaked('{"leader":1}'), "no such leader"),
        (tweaked('{"rules":"red+blak->destroy red"}'), "blak"),
        (tweaked('{"cards":[{"side":null,"location":"brain","turn":6}]}'), "The turn"),
    ],
)
def test_a_damaged_address_opens_the_chooser_and_says_why(monkeypatch, address, cause):
    monkeypatch.setenv("QUERY_STRING", address)
    html = rerun_page().html
    assert "Try an example" in html
    assert cause in html


def test_school_wording_reaches_the_charts_and_the_csv():
    page = rerun_page(lay_table().id)
    wording.use_school_wording(True)
    try:
        for action, fields in [
            ("runs", {"runs": 100}),
            ("tab", {"name": "chaos"}),
            ("cell", {"spot": {"location": "testes"}}),
            ("tab", {"name": "sweep"}),
            ("sweep", {"first": CARDS, "second": {}}),
            ("sweep", {"first": CARDS, "second": CARDS | {"kind": "cells"}}),
        ]:
            assert "refusal" not in ask(page, action, **fields)
            shown = re.sub(r'(value|data-fields)="[^"]*"', "", page.html)
            data = page.screen.do_csv().data.decode() if page.screen.result else ""
            assert "testes" not in (shown + data).lower()
        assert wording.worded("testes", "leader") in data
    finally:
        wording.use_school_wording(False)


def test_a_stopped_sweep_goes_no_further():
    page = rerun_page(lay_table().id)
    ask(page, "tab", name="sweep")
    with site.store().lock:
        page.screen.act("sweep", {"first": CARDS, "second": {}})
        page.screen.act("stop", {})
    assert page.screen.runner.wait(30)
    assert (page.screen.busy, page.screen.result) == (False, None)
