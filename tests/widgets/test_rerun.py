"""Tweak and rerun, on its own page and as a pupil's lab."""

import base64
import json
import re
from html import unescape
from pathlib import Path

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.engine import Refusal, seat_ids
from tablegames.leader import GAME, LeaderSetup
from tablegames.leader.experiments import Card, chaos, example_game, finished_game, rerun
from tablegames.storage.saves import write_save
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.labs import Bench, Brief
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.labs.activity.pupil_screen import PupilScreen
from tablegames_widgets.leader.experiments import rerun_page
from tablegames_widgets.leader.rerun.axis import Axis, Spot
from tablegames_widgets.leader.rerun.games import example, leaders_of
from tablegames_widgets.leader.rerun.kind import RERUN
from tablegames_widgets.leader.rerun.tweaks import Tweaks
from tablegames_widgets.web import wording
from tests.classroom.classes import class_of
from tests.widgets.hosts import send

CARDS = {"kind": "cards", "spot": {"location": "testes", "turn": 1}, "high": 2, "steps": 3}
FOUR = ("Ada", "Ben", "Cy", "Di")


def lay_table(names=("Ada", "<i>Ben</i>"), bot="random", seed=1):
    seats = tuple(type(seat)(seat.id, seat.name, bot) for seat in seats_named(names))
    return site.tables().start(GAME, LeaderSetup(seat_ids(len(names)), "open"), seats, seed=seed)


def bench_of(page):
    return page.screen.workshop.bench


def ask(page, action, **fields):
    reply = send(page, action, **fields)
    if hasattr(page.screen, "workshop"):
        bench_of(page).result(30)
    return reply


def drawn(screen):
    with site.store().lock:
        return wording.worded_html(screen.render(), "leader")


def plan(page, first, second):
    """A new kind of thing is first given a range that suits it."""
    for _ in range(2):
        assert "refusal" not in ask(page, "plan", first=first, second=second)


def options(html, label):
    select = re.search(f'aria-label="{label}">(.*?)</select>', html, re.DOTALL)[1]
    return re.findall(r'value="(\w+)"', select), re.search(r'value="(\w+)" selected', select)[1]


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
    assert bench_of(page).settings.played.leader == table.match.state.leaders[1]
    assert "&lt;i&gt;Ben" in page.html


def test_a_refused_tweak_loses_no_other():
    page = rerun_page(lay_table().id)
    rule = {"first": "red", "second": "red", "effect": "destroy", "colour": "red"}
    ask(page, "chance", per_cent="60", **rule)
    too_much = rule | {"effect": "create", "colour": "blue"}
    assert "120%" in ask(page, "chance", per_cent="60", **too_much)["refusal"]
    assert bench_of(page).changes == ["red + red → destroy red: 60% instead of 0%"]


def reloaded(page, monkeypatch):
    address = re.search(r'data-address="([^"]*)"', page.html)[1]
    monkeypatch.setenv("QUERY_STRING", unescape(address))
    return rerun_page()


def test_a_refresh_keeps_the_game_and_its_tweaks(monkeypatch):
    page = rerun_page(lay_table(("Ada", "Ben", "Cy", "Di")).id)
    ask(page, "leader", number=1)
    ask(page, "set", runs="100")
    ask(page, "chance", first="red", second="red", effect="destroy", colour="red", per_cent="7.5")
    ask(page, "add_card")
    ask(page, "new_luck")
    left, tries = bench_of(page).settings, bench_of(page).work.numbers
    again = bench_of(reloaded(page, monkeypatch))
    assert (again.settings, again.work.numbers) == (left, tries)
    assert len(left.game.changes_from(left.played.game)) == 2


def test_an_address_from_the_first_release_opens_with_its_tweaks(monkeypatch):
    bookmark = {
        "tab": "chaos",
        "runs": 100,
        "seed": 3,
        "rules": "red + black -> destroy black 7%",
        "cards": [{"side": None, "location": "liver", "turn": 2}],
    }
    monkeypatch.setenv("QUERY_STRING", tweaked(json.dumps(bookmark)))
    game = example_game().with_rules(bookmark["rules"]).with_cards([Card(None, "liver", 2)])
    cell = f"black in {game.first_landing('black')} on turn 1"
    assert bench_of(rerun_page()).result(30).rows == chaos(game, cell, runs=100, seed=3).rows()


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


def test_the_lab_finds_what_the_notebooks_function_does():
    table = lay_table()
    page, game = rerun_page(table.id), finished_game(table)
    ask(page, "add_card")
    extra = game.with_stimulation(game.stimulation("brain", 1) + 1, "brain", 1)
    expected, found = rerun(game, extra), bench_of(page).result(30)
    assert (found.rows, found.summary.figure) == (expected.rows(), expected.after.share.value)
    download = page.screen.workshop.do_csv().data.decode()
    assert f'"Result","{expected.findings()[0][:-1]}' in download
    assert '"Changed","an extra card in the brain on turn 1"' in download


def test_of_two_like_cards_the_one_that_was_touched_moves():
    page = rerun_page(lay_table().id)
    ask(page, "tweak", cards=True)
    for _ in range(2):
        ask(page, "add_card")
    ask(page, "move_card", card=1, spot={"location": "liver", "turn": 1})
    chosen = [options(page.html, f"Card {number}: organ")[1] for number in (1, 2)]
    assert chosen == ["brain", "liver"]


def test_only_organs_that_exist_on_a_turn_are_offered():
    tables = (lay_table(seed=seed) for seed in range(50))
    games = (leaders_of(table.match, table.seats)[0].played for table in tables)
    played = next(each for each in games if "testes" not in each.game.locations(5))
    screen = RERUN.screen(Bench(RERUN, Brief(Tweaks.of(played))))
    screen.act("set", {"experiment": "chaos"})
    screen.act("cell", {"spot": {"location": "heart", "turn": 5}})
    assert options(drawn(screen), "Extra cell: organ") == ([*played.leader.turns[3].body], "heart")
    with pytest.raises(Refusal, match="On turn 5 there is no"):
        screen.act("cell", {"spot": {"location": "testes", "turn": 5}})
    screen.act("cell", {"spot": {"location": "testes", "turn": 1}})
    assert "5" not in options(drawn(screen), "Extra cell: turn")[0]


def test_another_tab_or_leader_drops_neither_tweaks_nor_a_finished_sweep():
    page = rerun_page(lay_table(FOUR).id)
    for action, fields in [
        ("set", {"runs": 100}),
        ("add_card", {}),
        ("set", {"experiment": "sweep"}),
    ]:
        ask(page, action, **fields)
    ask(page, "sweep")
    bench = bench_of(page)
    left, swept = bench.settings, bench.result(30)
    assert len(swept.rows) == 8
    for action, field, away, back in [
        ("set", "experiment", "chaos", "sweep"),
        ("leader", "number", 1, 0),
    ]:
        ask(page, action, **{field: away})
        send(page, action, **{field: back})
        assert bench.settings == left
        assert bench.look().now.result is swept


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (CARDS, "two different things"),
        (CARDS | {"spot": {}, "high": 13}, "0 to 12"),
        (CARDS | {"high": 1.5}, "whole"),
    ],
)
def test_a_sweep_that_cannot_be_run_is_refused_and_changes_nothing(second, cause):
    page = rerun_page(lay_table().id)
    plan(page, CARDS, CARDS | {"spot": {}})
    before = bench_of(page).settings
    assert cause in ask(page, "plan", first=CARDS, second=second)["refusal"]
    assert bench_of(page).settings == before


def test_school_wording_reaches_the_charts_and_the_csv():
    page = rerun_page(lay_table().id)
    ask(page, "set", runs=100, experiment="sweep")
    plan(page, CARDS, {})
    ask(page, "sweep")
    wording.use_school_wording(True)
    try:
        shown = re.sub(r'(value|data-fields)="[^"]*"', "", drawn(page.screen))
        data = page.screen.workshop.do_csv().data.decode()
        assert "testes" not in (shown + data).lower()
        assert wording.worded("testes", "leader") in data
    finally:
        wording.use_school_wording(False)


def starts_of(classroom, brief):
    return [RERUN.for_pupil(classroom, p.id, brief.start).played for p in classroom.register.pupils]


def test_each_pupil_gets_the_leader_that_they_played_for_or_else_the_example():
    classroom = class_of("leader", tables=2, seats=4, unfinished=1)
    finished, _ = classroom.tables().values()
    one, two = finished.match.state.leaders
    own, *_, shared = RERUN.briefs()
    leaders = [played.leader for played in starts_of(classroom, own)]
    assert leaders == [one, one, two, two, *[example().leader] * 4]
    assert starts_of(classroom, shared) == [example()] * 8


def test_a_pupil_keeps_their_finished_game_through_a_new_game_and_a_new_table():
    classroom = class_of("leader", tables=1, seats=2)
    (table,) = classroom.tables().values()
    theirs = [leaders_of(table.match, table.seats, table.id)[0].played] * 2
    site.tables().play_again(table)
    assert starts_of(classroom, RERUN.briefs()[0]) == theirs
    classroom.lay([])
    assert starts_of(classroom, RERUN.briefs()[0]) == theirs


def test_l19_a_game_that_an_undo_has_reopened_is_hidden_again():
    classroom = class_of("leader", tables=1, seats=2)
    (table,) = classroom.tables().values()
    screen = RERUN.screen(
        Bench(RERUN, Brief(Tweaks.of(starts_of(classroom, RERUN.briefs()[0])[0])))
    )
    assert "meets" in drawn(screen)
    table.undo(table.at)
    assert "meets" not in drawn(screen)
    with pytest.raises(Refusal, match="still secret"):
        screen.act("csv", {})


def test_fixed_rules_cannot_be_changed_while_the_cards_can():
    screen = RERUN.screen(Bench(RERUN, Brief(Tweaks.of(example()), free={"cards"})))
    rule = {"first": "red", "second": "red", "effect": "destroy", "colour": "red"}
    with pytest.raises(Refusal, match="fixed “Rules”"):
        screen.act("nudge", rule | {"by": 1})
    screen.act("add_card", {})
    assert screen.bench.changes == ["an extra card in the brain on turn 1"]


def test_version_1_of_a_kept_try_opens_whole():
    tweaks = RERUN.read((Path(__file__).parents[1] / "formats/rerun-try-v1.json").read_bytes())
    assert tweaks.game.changes_from(tweaks.played.game) == [
        "black + red → destroy red: 7% instead of 3%",
        "an extra card in the heart on turn 2",
    ]
    assert (tweaks.experiment, tweaks.cell.name()) == ("sweep", "red in liver on turn 3")
    assert [axis.amounts[-1] for axis in tweaks.varied] == ["6.00%", 4]


def test_the_teachers_choices_go_with_a_pupil_to_their_game_and_on_to_its_other_leader():
    classroom = class_of("leader", tables=1, seats=4)
    hers = replace(RERUN.briefs()[0].start, experiment="chaos", cell=Spot("heart", 3, "blue"))
    start = RERUN.for_pupil(classroom, classroom.register.pupils[0].id, hers)
    screen = RERUN.screen(Bench(RERUN, Brief(start, free={"played"})))
    screen.act("leader", {"number": 1})
    now = screen.bench.settings
    assert (now.played.number, now.experiment, now.cell) == (1, "chaos", hers.cell)


@pytest.mark.parametrize(("brief", "shared"), [(0, False), (2, True)])
def test_handed_out_each_pupil_has_their_own_tries_and_the_chart_marks_only_a_shared_start(
    brief, shared
):
    classroom = class_of("leader", tables=2, seats=2)
    handouts = Handouts(classroom, {"rerun": RERUN})
    desks = handouts.desks(handouts.hand_out(RERUN, RERUN.briefs()[brief]))
    ada, _, cy, _ = (pupil.id for pupil in classroom.register.pupils)
    PupilScreen(handouts, ada).act("add_card", {})
    benches = [desks.bench_for(pupil) for pupil in (ada, cy)]
    assert [bench.work.made for bench in benches] == [1, 0]
    assert (benches[0].settings.played == benches[1].settings.played) is shared
    assert desks.share_a_start() is shared


@pytest.mark.parametrize("turns", [1, 12])
def test_every_experiment_follows_the_tables_house_rules(turns):
    setup = LeaderSetup(seat_ids(2), "open", turns=turns, interactions=40, card_power=3)
    seats = tuple(replace(seat, bot="shrewd") for seat in seats_named(("Ada", "Ben")))
    page = rerun_page(site.tables().start(GAME, setup, seats, seed=1).id)
    ask(page, "set", runs=100)
    ask(page, "tweak", cards=True)
    ask(page, "add_card")
    html = drawn(page.screen)
    assert "Each card triples" in html
    assert "Meetings a turn" in html
    assert options(html, "Card 1: turn")[0][-1] == str(turns)
    ask(page, "set", experiment="chaos")
    assert re.search("After (40|120) meetings", drawn(page.screen))
    tweaks = bench_of(page).settings
    first = Axis("cards").suggested(tweaks.game)
    assert Axis("cards").suggested(tweaks.game, first).thing != first.thing
    assert RERUN.read(json.dumps(to_builtins(tweaks)).encode()).game.house.turns == turns
