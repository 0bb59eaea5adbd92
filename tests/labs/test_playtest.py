"""The playtest lab: what it says, what it shares, and the games that it leads to."""

import csv
import io
import itertools
import re
from collections import Counter
from pathlib import Path

import pytest
import traitlets
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames.engine import Refusal
from tablegames.games import GAMES
from tablegames.simulation.playtest import side_of
from tablegames.storage.house_sets import read_house_set
from tablegames_widgets import PlaytestLab, site
from tablegames_widgets.cards.class_cards import restore_with_cards as restore
from tablegames_widgets.classroom.archive import download_everything
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.house.sets import kept_sets
from tablegames_widgets.labs import Brief
from tablegames_widgets.labs.activity.handouts import Handouts
from tablegames_widgets.lessons.steps.lab import Lab
from tablegames_widgets.pages.playtest_lab import playtest_page
from tablegames_widgets.playtest_lab import sides, work
from tablegames_widgets.playtest_lab.lengths import lengths_of
from tablegames_widgets.playtest_lab.practice import Practice, seat_in
from tablegames_widgets.registry import BOARDS, LABS, PLAYTESTS
from tests.labs.classes import settled
from tests.labs.pressing import open_lab, page_of, press, words
from tests.widgets.phones import Phone

SURGEON = PLAYTESTS["surgeon"]
BARE = {"patients": 10, "cards": 0, "sentence": 0}
"""With no cards and no jail, a patient dies just when all four dice miss."""
SEEDS = itertools.count(9000)


def bare(games=60, **start):
    return open_lab(SURGEON, rules=BARE, before=BARE, games=games, **start)


def finished(screen):
    screen.bench.result(120)
    return {each["data-topic"]: each for each in page_of(screen).select(".playtest-question")}


def shown(screen, selector):
    settled(lambda: page_of(screen).select(selector))
    return page_of(screen).select(selector)


def handed_out(pupils, free=None, **start):
    classroom = site.classrooms().start("9B")
    handouts = Handouts(classroom, LABS)
    handouts.start(SURGEON.name)
    start = replace(SURGEON.briefs()[0].start, **{"rules": BARE, "before": BARE} | start)
    handouts.hand_out(SURGEON, Brief(start, free=free))
    return classroom, [Phone(classroom.register.code, f"Pupil {n}") for n in range(pupils)]


def wait_for(phone):
    settled(lambda: 'data-over="true"' in phone.page)


def test_a_real_change_stands_out_and_agrees_with_the_exact_odds():
    lab = bare()
    assert not any(card.em for card in finished(lab).values())
    lab.act("put_rule", {"rule": "cures_at", "value": "6"})
    cards = finished(lab)
    assert (cards["own"].em.text, cards["seats"].em.text) == (
        "Real change",
        "Any change could be luck",
    )
    said = re.fullmatch(r"Patients who die: up from (\d+)% to (\d+)%", cards["own"].p.text)
    assert [*map(int, said.groups())] == pytest.approx([100 / 2**4, 100 * (5 / 6) ** 4], abs=5)
    assert page_of(lab).h2.text.startswith(f"Patients who die: {said[1]}% → {said[2]}%")
    assert "Beyond the bots" not in words(lab)


def test_a_rule_that_cannot_matter_is_no_finding_and_one_beyond_the_bots_says_so():
    lab = bare()
    lab.act("put_rule", {"rule": "turns_missed", "value": 4})
    assert {card.em.text for card in finished(lab).values()} == {"No change"}
    assert page_of(lab).h2.text == "No difference in any of these games"
    assert GAMES["surgeon"].house_rules["turns_missed"].beyond_bots in words(lab)


def test_a_curve_follows_the_exact_odds_and_a_point_can_be_tried():
    lab = bare()
    lab.act("choose_rule", {"rule": "cures_at"})
    press(lab, "Curve")
    points = shown(lab, "[data-curve=over] .playtest-plot > button")
    drawn = [int(point.b.text.strip("<%")) for point in points]
    assert drawn == pytest.approx([100 * ((roll - 1) / 6) ** 4 for roll in range(2, 7)], abs=5)
    press(lab, points[3]["aria-label"])
    assert lab.bench.changes == ["Roll that cures: 4 → 5"]
    assert page_of(lab).select("[data-curve=over]")
    rows = csv.DictReader(io.StringIO(lab.act("curve_csv", {}).data.decode("utf-8-sig")))
    assert [row["cures_at"] for row in rows if row["measure"] == "deaths"] == [*"23456"]


def test_a_curve_of_slow_games_is_begun_a_point_at_a_time(monkeypatch):
    monkeypatch.setattr(work, "BEGINNING_SECONDS", 0)
    sweep, swept, seen = work.Sweep(side_of(GAMES["surgeon"], BARE, games=1), "cures_at"), None, []
    for _ in range(5):
        swept = work.sweep_on(sweep, swept)
        seen.append((len(swept.curve.points), swept.progress, swept.whole is not None))
    assert seen == [*((count, 0, False) for count in range(1, 5)), (5, 1, True)]


def test_a_whole_classs_curves_are_kept_at_once_but_only_so_many_bytes(monkeypatch):
    monkeypatch.setattr(sides, "_sides", {})
    one = side_of(GAMES["surgeon"], BARE, games=1)
    asked = [replace(one, seed=seed) for seed in range(32 * 14)]
    first = [*map(sides.shared, asked)]
    assert [*map(sides.shared, asked)] == first
    monkeypatch.setattr(sides, "BYTES_KEPT", len(first[0].past(0).figures) - 1)
    sides.shared(replace(one, games=2))
    assert [sides.shared(side) for side in asked[1:]] == first[1:]
    assert sides.shared(asked[0]) is not first[0]


def test_a_projected_try_leads_with_the_classs_question_and_says_if_it_is_unfinished():
    lab = bare(measure="skill")
    lab.act("put_rule", {"rule": "cures_at", "value": 6})
    proposal, whole = lab.bench.settings, lab.bench.result(60)
    early = work.compare_on(replace(proposal, games=5000), None)
    done, begun = (BeautifulSoup(SURGEON.stage(proposal, o), "html.parser") for o in (whole, early))
    assert [card["data-topic"] for card in done.select("[data-topic]")][:2] == ["skill", "own"]
    assert ["so far" in page.text for page in (done, begun)] == [False, True]
    assert ["Too soon to tell" in page.text for page in (done, begun)] == [False, True]


def test_the_lab_says_which_bots_play():
    assert "The best bots play" in words(bare(games=1))
    assert "The “random” bots play" in words(open_lab(PLAYTESTS["ward"], games=1))


def test_lengths_share_their_bins():
    lengths = lengths_of([10, 11, 49], [12, 12, 30])
    assert (lengths.shortest, lengths.longest, len(lengths.before)) == (10, 49, 20)
    assert [(n, count) for n, count in enumerate(lengths.before) if count] == [(0, 2), (19, 1)]
    assert [(n, count) for n, count in enumerate(lengths.after) if count] == [(1, 2), (10, 1)]


def test_the_game_that_is_watched_is_one_that_was_counted():
    lab = bare(games=1)
    lab.act("put_rule", {"rule": "cures_at", "value": 6})
    counted = lab.bench.result(60).comparison
    press(lab, "Watch")
    for button, report in (("Before", counted.before), ("After", counted.after)):
        press(lab, button)
        lab.act("watch_from", {"step": 10**6})
        shown(lab, ".on-stage")
        (deaths,) = (each.of for each in GAMES["surgeon"].measures if each.name == "deaths")
        assert lab._replay.match.over
        assert deaths(lab._replay.match.state) == report.measures["deaths"].value
    assert counted.before.measures["deaths"] != counted.after.measures["deaths"]


@pytest.mark.parametrize("game", PLAYTESTS)
def test_any_game_can_be_compared_watched_and_played_against_bots(game):
    lab = open_lab(PLAYTESTS[game], games=2)
    rule, limits = next(iter(GAMES[game].house_rules.items()))
    lab.act("put_rule", {"rule": rule, "value": limits.low})
    assert {"length", "endings"} <= finished(lab).keys()
    press(lab, "Watch")
    first = shown(lab, ".on-stage")
    lab.act("watch_from", {"step": 10**6})
    assert shown(lab, ".on-stage") != first
    press(lab, "Play it")
    played = lab.practice.game
    assert GAMES[game].changes_in(played.match.setup) == {rule: limits.low}
    while not played.match.over:
        assert page_of(lab).select("#controls [data-action]")
        move = played.match.bot_move(seat_in(played), GAMES[game].best_bot)
        played.match.play(seat_in(played), move)
        played.match.settle({seat.id: seat.bot for seat in played.seats if seat.bot})
    press(lab, "The table")
    assert shown(lab, ".on-stage")


def test_a_class_plays_each_set_of_rules_once(monkeypatch):
    played, step = Counter(), sides._step

    def counted(side, so_far):
        after = step(side, so_far)
        played[side.rules.get("cures_at", 4)] += after.count - (so_far.count if so_far else 0)
        return after

    monkeypatch.setattr(sides, "_step", counted)
    _, phones = handed_out(6, games=80, seed=next(SEEDS))
    for phone, value in zip(phones, (2, 3, 5, 5, 6, 6), strict=True):
        assert phone.do("put_rule", rule="cures_at", value=value) is None
    for phone in phones:
        wait_for(phone)
    assert played == dict.fromkeys((2, 3, 4, 5, 6), 80)


def test_a_pupil_changes_only_what_is_free_and_keeps_nothing_of_the_teachers():
    _, (phone,) = handed_out(1, free={"sentence"}, games=2)
    assert "fixed “Roll that cures”" in phone.do("put_rule", rule="cures_at", value=5)
    assert "fixed “Players”" in phone.do("set", players=2)
    assert "from 0 to 20" in phone.do("put_rule", rule="sentence", value=21)
    assert phone.do("put_rule", rule="sentence", value=2) is None
    assert "fixed" in phone.do("compare_with", these=True)
    for action in ("keep_rules", "start_table", "playtest", "play_by"):
        assert "cannot be done" in phone.do(action, name="Mine", game="ward")


def test_a_pupils_game_against_bots_outlasts_a_refresh_a_second_press_and_a_restore():
    classroom, (phone,) = handed_out(1, games=2)
    phone.do("look_at", view="play")
    at = re.search(r'data-at="(\d+)"', phone.page)[1]
    assert phone.do("play", type="roll") is None
    assert phone.do("play", type="roll", at=at)
    again = Phone(device=phone.device)
    again.do("look_at", view="play")
    boards = (
        BeautifulSoup(each.page, "html.parser").select("#controls") for each in (phone, again)
    )
    assert next(boards) == next(boards) != []
    assert f'data-at="{at}"' not in again.page
    assert not site.tables().recent()
    assert classroom.id not in "".join(phone.received)
    desks = Handouts(restore(download_everything(classroom).data), LABS).desks(1)
    (desk,) = desks.all()
    assert Practice(BOARDS["surgeon"], desks.logbook(desk)).game.match.progress > int(at)


def test_the_teacher_charts_a_figure_with_no_ceiling_and_seats_the_class_by_a_pupils_rules():
    classroom, phones = handed_out(3, games=4, players=3, measure="moves")
    phones[0].do("put_rule", rule="patients", value=7)
    wait_for(phones[0])
    teacher = ClassScreen(classroom)
    teacher.act("view", {"view": "chart"})
    chart = BeautifulSoup(ClassProjectorScreen(classroom).render(), "html.parser")
    assert 0.3 < float(re.search(r"--at: ([\d.]+)", chart.select_one(".track")["style"])[1]) < 1
    press(teacher, "Play it: Pupil 0’s try 2")
    teacher.act("start", {})
    (table,) = classroom.tables().values()
    assert len(table.seats) == 3
    assert table.game.changes_in(table.match.setup) == BARE | {"patients": 7}


def test_the_page_opens_at_its_address_keeps_its_rules_and_starts_a_table(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "game=surgeon&cures_at=5")
    page = playtest_page().screen
    page.act("set", {"players": 3, "games": 2})
    page.act("keep_rules", {"name": "Harsh"})
    (kept,) = kept_sets().of(GAMES["surgeon"])
    assert kept == read_house_set(
        page.act("download_rules", {"name": "Harsh"}).data, GAMES["surgeon"]
    )
    address = page.act("start_table", {}).url
    (table,) = site.tables().recent()
    assert table.id in address
    assert (len(table.seats), table.match.setup.cures_at, kept.rules) == (3, 5, {"cures_at": 5})


def test_the_widgets_traits_follow_its_page_and_move_it():
    lab = PlaytestLab("surgeon", BARE, games=2)
    other = PlaytestLab("surgeon", games=2)
    traitlets.link((lab, "cures_at"), (other, "cures_at"))
    lab.screen.act("put_rule", {"rule": "cures_at", "value": 6})
    assert other.rules == {"cures_at": 6}
    other.rules = {}
    assert lab.rules == BARE
    with pytest.raises(Refusal, match="from 2 to 6"):
        lab.cures_at = 7
    assert (lab.cures_at, lab.result().after.side.rules) == (4, BARE)


@pytest.mark.parametrize("served", [True, False])
def test_the_widget_links_to_the_rules_only_where_they_are_served(served, monkeypatch):
    monkeypatch.delenv(site.BASE_URL, raising=False)
    if served:
        monkeypatch.setenv(site.BASE_URL, "/")
    lab = PlaytestLab("surgeon", BARE, games=1).screen
    for view in ("results", "play"):
        lab.act("look_at", {"view": view})
        assert bool(page_of(lab).select("a[href*='/rules/']")) == served


def test_a_lessons_step_starts_as_the_teacher_leaves_the_lab():
    saved = []
    editor = Lab.blank("fix").editor(saved.append)
    editor.act("step_lab", {"lab": SURGEON.name})
    editor.act("step_preset", {"preset": "moves"})
    editor.act("put_rule", {"rule": "cures_at", "value": 6})
    editor.act("compare_with", {"these": True})
    editor.act("step_goal", {"high": "100"})
    assert saved[-1].start == {"cures_at": 6, "before": {"cures_at": 6}}
    assert saved[-1].goal.words(saved[-1].scale) == "Moves in a game: at most 100"
    assert saved[-1].brief.start == editor.lab.bench.settings


def test_a_teacher_can_fix_every_rule_at_one_press():
    classroom = site.classrooms().start("9B")
    Handouts(classroom, LABS).start(SURGEON.name)
    teacher = ClassScreen(classroom)
    assert page_of(teacher).select("[name='free[]'][checked]")
    press(teacher, "Untick all")
    assert not page_of(teacher).select("[name='free[]'][checked]")


def test_kept_settings_open_and_say_what_was_changed():
    kept = (Path(__file__).parents[1] / "formats" / "playtest-lab-v1.json").read_bytes()
    assert SURGEON.changes(SURGEON.briefs()[0].start, SURGEON.read(kept)) == [
        "Roll that cures: 4 → 5",
        "Turns in jail: 3 → 1",
        "Players: 4 → 3",
        "What counts as “before”: the designer’s rules → Roll that cures 6",
        "Games: 1,000 → 400",
        "Seed: 1 → 2",
    ]
