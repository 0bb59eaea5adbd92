import base64
import csv
import html
import io
import json
import re
from pathlib import Path

import ipywidgets
import openpyxl
import plotly.graph_objects as go
import pytest
import traitlets

from tablegames.engine import Refusal
from tablegames.leader import PRESETS, Rules, Share, interact, trace
from tablegames_widgets import Lab
from tablegames_widgets.labs import Bench, Brief
from tablegames_widgets.leader.lab import Settings, curve, words
from tablegames_widgets.leader.lab.kind import LIVING
from tablegames_widgets.leader.lab.plan import Plan
from tablegames_widgets.web.host import Host
from tests.widgets.hosts import send

CERTAIN = "red + black -> destroy black\n"
COIN = "# a fair fight\nred + black -> destroy black 5%\nred + black -> destroy red 5%\n"
CELLS = {"black": 12, "red": 10}
RED_KILLS = {"first": "black", "second": "red", "effect": "destroy", "colour": "black"}
EARLIER_WORK = Path(__file__).with_name("test_lab_work_v1.json")
KEPT_PLAN = Path(__file__).parents[1] / "formats" / "living-plan-v1.json"


def duel(rules=COIN, **options):
    return Lab(rules, CELLS, 1, **{"runs": 200} | options)


def do(lab, action, /, **fields):
    """As a page would. Returns the reply, or raises the refusal."""
    answer = send(lab, action, **fields)
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return answer["reply"]


def upload(lab, name, data):
    do(lab, "upload", file={"name": name, "data": base64.b64encode(data).decode()})


def page(lab):
    """Once all the work is done."""
    lab.screen.bench.result(60)
    lab.redraw()
    return lab.html


def text_of(lab):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page(lab))).split())


def charts(lab):
    do(lab, "run")
    found = re.findall(r"figure='([^']*)'", page(lab))
    return [go.Figure(json.loads(html.unescape(figure))) for figure in found]


def shown(lab, label):
    [field] = [tag for tag in re.findall(r"<input[^>]*>", lab.html) if f'label="{label}"' in tag]
    return dict(re.findall(r'(\w+)="([^"]*)"', field))


def tried(lab):
    """The rules of every try, the oldest first."""
    return [LIVING.read(each.settings).text for each in reversed(lab.screen.bench.logbook.tries())]


def bring_back(lab):
    number = re.search(r'id="lab-bring-back"[^>]*?(\d+)\}', html.unescape(lab.html))[1]
    do(lab, "go_back", number=int(number))


def test_it_opens_on_the_dish_and_gives_no_answer_until_it_is_asked():
    lab = Lab()
    for view in ("tries", "dish"):
        do(lab, view, twins=False)
        assert "<tg-chart" not in page(lab)
        assert not re.search("ahead in|always win|nteraction", text_of(lab))
    assert "<tg-dish" in lab.html
    assert PRESETS[0].question in text_of(lab)
    assert "When black meets white, white bursts 10% of the time." in text_of(lab)
    assert "When black meets green, a new yellow is born 3% of the time." in text_of(lab)
    lab.change(runs=100)
    assert len(charts(lab)) == 3
    assert "The antibodies nearly always win" in text_of(lab)


def test_l10_the_charts_and_the_result_are_what_interact_gives():
    lab, rules = duel(seed=7), Rules.parse(COIN)
    over_time, outcomes, chances = charts(lab)

    paths = trace(CELLS, rules, 1, 200, 7, points=50)
    [black] = [line for line in over_time.data if line.name == "black"]
    assert (black.x[-1], list(black.y)) == (1000, paths[0, :, 0].tolist())
    ends = sorted(paths[:, -1, 0])
    assert over_time.data[0].y[50:52] == (ends[20], ends[-21])

    ends = [interact(CELLS, rules, cards, 200, 7) for cards in range(13)]
    wins = [int((end[:, 0] > end[:, 3]).sum()) for end in ends]
    assert list(chances.data[1].y) == [win / 2 for win in wins]
    assert sum(outcomes.data[0].y[11:]) == pytest.approx(wins[1] / 2)
    assert f"ahead in {wins[1] / 200:.0%} of 200 runs" in text_of(lab)

    result = lab.result()
    assert (result.paths == paths).all()
    assert (result.majority, result.progress) == (Share(wins[1], 200), 1)
    assert result.curve == {cards: Share(win, 200) for cards, win in enumerate(wins)}
    assert result.settings == lab.settings == Settings(rules, CELLS, 1, 200, 7)


@pytest.mark.parametrize(
    ("cells", "bar", "headline"),
    [
        ({}, 10, "No cells yet"),
        ({"black": 5, "red": 5}, 10, "The sides mostly end level"),
        ({"black": 51, "red": 50}, 11, "The virus nearly always wins"),
        ({"black": 50, "red": 51}, 9, "The antibodies nearly always win"),
        ({"black": 1}, 20, "The virus nearly always wins"),
        ({"black": 1, "blue": 9}, 2, "The antibodies nearly always win"),
    ],
)
def test_l17_a_level_location_is_nobodys(cells, bar, headline):
    lab = Lab("", cells, runs=100)
    assert charts(lab)[1].data[0].y[bar] == 100
    assert headline in text_of(lab)


def test_a_few_runs_settle_nothing():
    lab = duel(CERTAIN, runs=2)
    do(lab, "run")
    assert "Too close to call" in text_of(lab)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_every_preset_draws_valid_figures_pinned_and_by_sides(preset):
    lab = Lab(runs=3)
    lab.pin()
    do(lab, "preset", name=preset.name)
    do(lab, "group", by="sides")
    _, over_time, _, _ = charts(lab)
    assert sum(line.y[0] for line in over_time.data if line.name) == sum(preset.cells.values())
    assert (lab.settings.rules, lab.stimulation) == (preset.rules, preset.stimulation)
    assert preset.question in text_of(lab)


def test_heavy_work_sharpens_and_ends_the_same_however_it_is_cut_up(monkeypatch):
    monkeypatch.setattr(curve, "BATCH", 3 * 2_048_000)
    plan = Plan.of(PRESETS[0], stimulation=12, runs=40, seed=5, counted=True)
    outcome = first = LIVING.sharpen(plan, None)
    while outcome.progress < 1:
        before, outcome = outcome, LIVING.sharpen(plan, outcome)
        assert outcome.progress > before.progress
    assert first.film.total == 2_048_000
    assert first.progress < 1
    assert (outcome.ends == interact(plan.cells, plan.rules, 12, 40, 5)).all()
    fewer_cards = LIVING.sharpen(Plan.of(PRESETS[0], runs=40, seed=5, counted=True), None)
    assert fewer_cards.curve.shares[12] == outcome.majority


def test_a_pupil_chooses_the_twins_cell_and_is_told_if_it_changed_the_odds():
    lab = Lab(preset="spark", cells={"black": 40, "red": 60}, runs=10)
    do(lab, "dish", twins=True)
    do(lab, "set", twin="green")
    assert "One extra green cell changed the odds" in text_of(lab)
    do(lab, "dish", twins=False)
    assert "One extra" not in text_of(lab)


def test_l12_a_sentence_is_changed_added_and_removed_and_the_text_keeps_its_comments():
    lab = duel()
    do(lab, "open", **RED_KILLS)
    do(lab, "chance", per_cent="7", **RED_KILLS)
    do(lab, "nudge", by=1, **RED_KILLS)
    assert lab.rules == COIN.replace("black 5%", "black 8%")
    do(lab, "swap", effect="create", colour="blue")
    assert "When black meets red, a new blue is born 8% of the time." in text_of(lab)
    with pytest.raises(Refusal, match="Another rule says that"):
        do(lab, "swap", effect="destroy", colour="red")

    do(lab, "meeting", first="red", second="black")
    for _ in range(2):
        do(lab, "add", **RED_KILLS)
    do(lab, "remove", **RED_KILLS | {"colour": "red"})
    assert lab.rules.startswith("# a fair fight\n")
    assert lab.settings.rules == Rules.parse(
        "black + red -> create blue 8%\nblack + red -> destroy black 10%"
    )
    do(lab, "form", form="grid")
    assert re.search(r"black meets red: − destroy black 10% \+ create blue 8%", text_of(lab))


def test_a_new_rule_takes_no_more_chance_than_is_left():
    lab = duel("black + red -> destroy red 96%")
    do(lab, "add", **RED_KILLS)
    assert "black bursts 4% of the time" in text_of(lab)
    with pytest.raises(Refusal, match="100% already"):
        do(lab, "add", **RED_KILLS | {"effect": "create", "colour": "blue"})


def test_a_control_shows_what_was_run():
    lab = duel()
    do(lab, "open", **RED_KILLS)
    for typed, reason in (("150", "more than certain"), ("99", "add up to 104%")):
        with pytest.raises(Refusal, match=reason):
            do(lab, "chance", per_cent=typed, **RED_KILLS)
    assert (shown(lab, "Per cent chance")["value"], lab.rules) == ("5", COIN)

    do(lab, "count", colour="black", count="500", typed=True)
    slider = shown(lab, "black cells")
    assert slider["value"] == shown(lab, "Number of black cells")["value"] == "500"
    assert int(slider["max"]) >= 500
    assert lab.screen.bench.result().film.starts == ((500, 0, 0, 10, 0, 0),)


def test_a_mistake_is_shown_at_its_line_and_the_text_and_charts_stay():
    lab = duel()
    before = charts(lab)
    do(lab, "write", text=COIN + "<b>\nred + blak -> destroy red")
    assert charts(lab) == before
    assert re.findall(r'class="faulty"><bdi>(.*?)<', lab.html) == [
        "&lt;b&gt;",
        "red + blak -&gt; destroy red",
    ]
    assert "Line 5: “blak” is not a colour of cell. Did you mean “black”?" in text_of(lab)
    for action, fields in (("form", {"form": "grid"}), ("download", {"kind": "csv"})):
        with pytest.raises(Refusal, match="line 4"):
            do(lab, action, **fields)


def test_rules_come_from_files_and_pastes_and_go_back_out():
    rows = [
        ["first", "second", "effect", "colour", "chance"],
        ["red", "blue", "create", "black", "3%"],
    ]
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(file)
    pasted = "\n".join("\t".join(row) for row in rows)
    wanted = Rules.parse("red + blue -> create black 3%")

    lab = duel()
    do(lab, "write", text=pasted)
    assert lab.settings.rules == wanted
    files = {"a.xlsx": file.getvalue(), "a.tsv": pasted.encode()}
    for kind in ("txt", "csv"):
        download = do(lab, "download", kind=kind)
        files[download["name"]] = base64.b64decode(download["data"])
    for name, data in files.items():
        lab.change(COIN)
        upload(lab, name, data)
        assert lab.settings.rules == wanted


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no rules in that file"),
        (b"# only a comment\n\n", "no rules in that file"),
        ((CERTAIN + "#" * 20_000).encode(), "up to 20,000 characters"),
    ],
    ids=["empty", "comment", "long"],
)
def test_an_empty_or_overlong_file_leaves_the_rules_alone(data, reason):
    lab = duel()
    with pytest.raises(Refusal, match=reason):
        upload(lab, "rules.txt", data)
    assert lab.rules == COIN


def test_own_rules_outlast_uploads_presets_and_bringing_back():
    lab, half_written = duel(), CERTAIN + "red + wh"
    files = [f"green + red -> destroy red {n}%\n" for n in (1, 2)]
    do(lab, "write", text=half_written)
    for text in files:
        upload(lab, "rules.txt", text.encode())
    for preset in PRESETS[1:3]:
        do(lab, "preset", name=preset.name)
    do(lab, "count", colour="black", count=77)
    bring_back(lab)
    assert (lab.rules, lab.cells["black"]) == (files[1], 12)
    assert tried(lab)[:4] == [COIN, half_written, *files]
    do(lab, "go_back", number=7)
    assert (lab.rules, lab.cells["black"]) == (PRESETS[2].text, 77)


def test_pin_keeps_a_result_beside_the_next_and_says_what_changed():
    lab = duel()
    alone = charts(lab)[0]
    lab.pin()
    lab.change(CERTAIN, {"red": 11})
    pinned, now, _, _ = charts(lab)
    assert pinned.data == alone.data != now.data
    assert pinned.layout.yaxis.range == now.layout.yaxis.range
    said = "Changed: red cells: 10 → 11; black + red: destroy black 5% → 100%; and 1 more."
    assert f"more than luck. {said}" in text_of(lab)
    lab.pin(False)
    assert len(charts(lab)) == 3


def test_more_than_luck_is_said_only_beside_intervals_that_are_apart():
    assert words.difference(Share(50, 100), Share(55, 100)) == "Up 5 points, which could be luck."
    lab, verdicts = duel(), set()
    lab.pin()
    for seed in range(2, 22):
        lab.change(cells={"black": 13 + seed % 2}, seed=seed)
        text = text_of(lab)
        now, was = ([*map(float, ends)] for ends in re.findall(r"ably ([\d.]+)–([\d.]+)%", text))
        verdicts.add(real := "more than luck" in text)
        assert real == (now[0] > was[1] or was[0] > now[1])
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("chart", "rows"), [("dish", 501), ("over-time", 51), ("endings", 200), ("cards", 13)]
)
def test_every_charts_numbers_download_with_the_headline_the_changes_and_the_settings(chart, rows):
    lab = duel(seed=7)
    lab.change(cells={"red": 11}, stimulation=0)
    charts(lab)
    data = base64.b64decode(do(lab, "numbers", chart=chart)["data"]).decode("utf-8-sig")
    table = list(csv.reader(io.StringIO(data)))
    about, (heading, *numbers) = table[: table.index([])], table[table.index([]) + 1 :]
    ends = interact({"black": 12, "red": 11}, Rules.parse(COIN), 0, 200, 7)
    wins = (ends[:, 0] > ends[:, 3]).sum()
    for row in (
        ["Result", f"The virus ends ahead in {wins / 200:.0%} of 200 runs"],
        ["Changed", "red cells: 10 → 11"],
        ["Cells at the start", "12 black, 11 red"],
        ["Rules", "black + red -> destroy black 5%; black + red -> destroy red 5%"],
        ["Seed", "7"],
    ):
        assert row in about
    assert [len(row) for row in numbers] == [len(heading)] * rows
    if chart == "endings":
        assert [[*map(int, row[1:7])] for row in numbers] == ends.tolist()
    if chart == "cards":
        assert numbers[0][:4] == ["0", "500", "200", str(wins)]


def test_fixed_controls_look_fixed_and_cannot_be_moved():
    start = Plan.of(PRESETS[1], runs=10)
    lab = Host(LIVING.screen(Bench(LIVING, Brief(start, free={"stimulation"}))))
    assert text_of(lab).count("Fixed by your teacher") == 2
    assert not re.search('data-action="(open|meeting|preset|new_luck)"', lab.html)
    for action, fields in [
        ("chance", RED_KILLS | {"per_cent": "9"}),
        ("write", {"text": "red + wh"}),
        ("count", {"colour": "red", "count": 1}),
        ("preset", {"name": "fever"}),
        ("dish", {"twins": True}),
        ("new_luck", {}),
        ("earlier_work", {"saved": EARLIER_WORK.read_text()}),
    ]:
        with pytest.raises(Refusal):
            do(lab, action, **fields)
    assert lab.screen.bench.settings == start
    do(lab, "set", stimulation=3)
    assert charts(lab)[0].data[0].x[50] == 4000


def test_without_our_server_the_browser_is_sent_pictures_of_the_charts():
    lab = Lab(runs=3)
    send(lab, "run")
    lab.screen.bench.result()
    lab.redraw()
    sent = str(lab.get_state()["_page"])
    assert (sent.count('class="still"'), sent.count("<tg-chart")) == (3, 0)


def test_traits_link_both_ways():
    lab, slider, text = duel(), ipywidgets.IntSlider(), ipywidgets.Textarea()
    traitlets.link((lab, "stimulation"), (slider, "value"))
    traitlets.link((lab, "rules"), (text, "value"))
    assert (slider.value, text.value) == (1, COIN)
    slider.value, text.value, lab.cells = 4, CERTAIN, {"green": 3}
    assert lab.settings == Settings(Rules.parse(CERTAIN), {"green": 3}, 4, 200, 1)
    assert "8,000 meetings" in text_of(lab)
    text.value = "red + wh"
    assert "Line 1 has a mistake" in text_of(lab)

    heard = []
    lab.observe(lambda change: heard.append(change.new), "cells")
    do(lab, "preset", name="duel")
    assert (slider.value, text.value) == (2, PRESETS[1].text)
    assert heard == [{"black": 60, "green": 0, "yellow": 0, "red": 40, "white": 0, "blue": 0}]
    with pytest.raises(Refusal, match="from 0 to 12"):
        lab.stimulation = 13
    assert lab.stimulation == lab.settings.stimulation == 2


def test_work_kept_for_the_released_lab_comes_back_pin_mistakes_and_all():
    lab = duel()
    do(lab, "earlier_work", saved=EARLIER_WORK.read_text())
    assert lab.rules == "red + black -> destroy black 10%\nred + wh"
    rules = Rules.parse("red + black -> destroy black 10%")
    assert lab.settings == Settings(rules, {"black": 500, "red": 30}, 4, 20, 42)
    assert len(charts(lab)) == 4
    assert "Line 2:" in text_of(lab)


def test_kept_work_never_overrides_newer_work_and_damage_is_refused():
    lab, saved = duel(), EARLIER_WORK.read_text()
    with pytest.raises(Refusal, match="started afresh"):
        do(lab, "earlier_work", saved=saved.replace('"runs": 20', '"runs": 0'))
    lab.change(seed=5)
    do(lab, "earlier_work", saved=saved, typed=CERTAIN)
    assert (lab.settings.seed, tried(lab)[-1]) == (5, CERTAIN)


def test_a_kept_plan_opens():
    plan = LIVING.read(KEPT_PLAN.read_bytes())
    assert plan.settings == Settings(Rules.parse(CERTAIN), CELLS, 3, 500, 9)
    assert (plan.twin, plan.counted, plan.mistakes[0].line) == ("green", True, 2)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        ({"runs": 10_001}, "from 1 to 10,000"),
        ({"seed": -1}, "The seed must be"),
        ({"stimulation": 13}, "from 0 to 12"),
        ({"cells": {"purple": 1}}, "not a colour"),
        ({"cells": 50}, "a count for each colour"),
        ({"rules": "red + red -> create red"}, "Line 1"),
        ({"rules": 5}, "as text"),
    ],
)
def test_bad_settings_are_refused_and_change_nothing(bad, reason):
    with pytest.raises(Refusal, match=reason):
        Lab(**bad)
    lab = duel()
    before = lab.settings
    with pytest.raises(Refusal, match=reason):
        lab.change(**{"seed": 9} | bad)
    assert lab.settings == before


def test_the_lab_shows_its_luck_and_takes_another():
    lab = duel(seed=7)
    do(lab, "set", seed=8)
    assert re.search(r'name="seed"[^>]*value="8"', page(lab))
    do(lab, "new_luck")
    assert lab.settings.seed != 8
    assert (lab.result().counts != duel(seed=8).result().counts).any()
