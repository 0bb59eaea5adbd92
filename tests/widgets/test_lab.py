import base64
import html
import io
import json
import re
import threading
from pathlib import Path

import openpyxl
import plotly.graph_objects as go
import pytest

from tablegames.engine import Refusal
from tablegames.leader import PRESETS, Rules, Share, interact, trace
from tablegames.simulation.shares import interval, per_cent
from tablegames_widgets.leader.lab import Lab, experiment, words
from tablegames_widgets.leader.lab.screens import Editor, Question, Results
from tests.widgets.hosts import classes_of, host_of, send, within

CERTAIN = "red + black -> destroy black\n"
COIN = "# a fair fight\nred + black -> destroy black 5%\nred + black -> destroy red 5%\n"
RED_KILLS = {"first": "black", "second": "red", "effect": "destroy", "colour": "black"}
SAMPLE = Path(__file__).with_name("test_lab_work_v1.json")


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(experiment, "REST_SECONDS", 0)


def duel(rules=COIN, **options):
    return Lab(rules, {"black": 12, "red": 10}, 1, **{"runs": 200} | options)


def question(lab):
    return host_of(lab, Question)


def editor(lab):
    return host_of(lab, Editor)


def results(lab):
    return host_of(lab, Results)


def slider(lab, card):
    [box] = [widget for widget in within(lab) if card in classes_of(widget)]
    return box.children[-1]


def do(host, action, **fields):
    """As a page would. Returns the reply, or raises the refusal."""
    answer = send(host, action, **fields)
    if "refusal" in answer:
        raise Refusal(answer["refusal"])
    return answer["reply"]


def upload(lab, name, data):
    do(editor(lab), "upload", file={"name": name, "data": base64.b64encode(data).decode()})


def text_of(host):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", host.html)).split())


def charts(lab):
    lab.result()
    found = re.findall(r"figure='([^']*)'", results(lab).html)
    return [go.Figure(json.loads(html.unescape(figure))) for figure in found]


def kept(lab):
    return html.unescape(re.search(r'<tg-keep .*value="([^"]*)"', question(lab).html)[1])


def rules_text(lab):
    return json.loads(kept(lab))["text"]


def test_l10_the_charts_show_what_interact_gives():
    lab = duel(seed=7)
    over_time, outcomes, chances = charts(lab)
    rules, cells = Rules.parse(COIN), {"black": 12, "red": 10}

    paths = trace(cells, rules, 1, 200, 7, points=50)
    [black] = [line for line in over_time.data if line.name == "black"]
    assert (black.x[-1], list(black.y)) == (1000, paths[0, :, 0].tolist())
    ends = sorted(paths[:, -1, 0])
    assert over_time.data[0].y[50:52] == (ends[20], ends[-21])

    ends = [interact(cells, rules, cards, 200, 7) for cards in range(13)]
    wins = [int((end[:, 0] > end[:, 3]).sum()) for end in ends]
    assert list(chances.data[1].y) == [win / 2 for win in wins]
    assert sum(outcomes.data[0].y[11:]) == pytest.approx(wins[1] / 2)
    assert f"ahead in {wins[1] / 200:.0%} of 200 runs" in text_of(results(lab))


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
    assert headline in text_of(results(lab))


def test_a_few_runs_settle_nothing():
    lab = duel(CERTAIN, runs=2)
    lab.result()
    assert "Too close to call" in text_of(results(lab))


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_every_preset_draws_valid_figures_pinned_and_by_sides(preset):
    lab = Lab(runs=3)
    do(results(lab), "pin", pinned=True)
    do(question(lab), "preset", name=preset.name)
    do(results(lab), "group", by="sides")
    _, over_time, _, _ = charts(lab)
    assert sum(line.y[0] for line in over_time.data if line.name) == sum(preset.cells.values())
    assert lab.settings.rules == preset.rules
    assert slider(lab, "lab-stimulation").value == preset.stimulation
    assert preset.question in text_of(question(lab))


def test_the_final_picture_is_the_same_however_it_was_reached(monkeypatch):
    direct = duel()
    direct.result()
    monkeypatch.setattr(experiment, "FIRST_BATCH", 1)
    winding = duel()
    for cards, black in ((12, 100), (5, 100), (5, 12), (1, 12)):
        slider(winding, "lab-stimulation").value = cards
        slider(winding, "cell-black").value = black
    winding.result()
    assert results(winding).html == results(direct).html
    do(editor(winding), "new_seed")
    assert (winding.result().counts != direct.result().counts).any()


def test_heavy_work_shows_a_first_picture_and_then_sharpens(monkeypatch):
    monkeypatch.setattr(experiment, "FIRST_PICTURE_SECONDS", 0)
    lab, pages = duel(), []
    lab.result()
    results(lab).observe(lambda change: pages.append(change.new), "html")
    slider(lab, "lab-stimulation").value = 12
    assert lab.result().progress == 1
    assert "<progress" in pages[0]
    assert re.search(r"of \d runs?\.", pages[0])
    assert "<progress" not in pages[-1]


def test_only_the_latest_value_is_computed(monkeypatch):
    lab, asked = duel(), set()
    lab.result()
    begun, release = threading.Event(), threading.Event()

    def watched(cells, rules, stimulation, *rest, **options):
        asked.add(stimulation)
        begun.set()
        release.wait(10)
        return trace(cells, rules, stimulation, *rest, **options)

    monkeypatch.setattr(experiment, "trace", watched)
    for cards in range(2, 9):
        slider(lab, "lab-stimulation").value = cards
        assert begun.wait(10)
    release.set()
    assert lab.result().settings.stimulation == 8
    assert asked == {2, 8}


def test_l12_the_grid_and_the_text_stay_in_step():
    lab = duel()
    assert editor(lab).html.count('class="pair"') == 21
    do(editor(lab), "chance", per_cent="7", **RED_KILLS)
    do(editor(lab), "nudge", by=1, **RED_KILLS)
    assert rules_text(lab) == COIN.replace("black 5%", "black 8%")
    with pytest.raises(Refusal, match="add up to 104%"):
        do(editor(lab), "chance", per_cent="99", **RED_KILLS)
    do(editor(lab), "write", text="green + blue -> create red 12.5%")
    assert re.search(r"green meets blue: \+ create red 12.5%", text_of(editor(lab)))


def test_a_mistake_is_shown_at_its_line_and_the_text_and_charts_stay():
    lab = duel()
    before = charts(lab)
    do(editor(lab), "write", text=COIN + "<b>\nred + blak -> destroy red")
    assert charts(lab) == before
    assert re.findall(r'class="faulty"><bdi>(.*?)<', editor(lab).html) == [
        "&lt;b&gt;",
        "red + blak -&gt; destroy red",
    ]
    assert "Line 5: “blak” is not a colour of cell. Did you mean “black”?" in text_of(editor(lab))
    for action, fields in (("view", {"as_text": False}), ("download", {"kind": "csv"})):
        with pytest.raises(Refusal, match="line 4"):
            do(editor(lab), action, **fields)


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
    do(editor(lab), "write", text=pasted)
    assert lab.settings.rules == wanted
    files = {"a.xlsx": file.getvalue(), "a.tsv": pasted.encode()}
    for kind in ("txt", "csv"):
        download = do(editor(lab), "download", kind=kind)
        files[download["name"]] = base64.b64decode(download["data"])
    for name, data in files.items():
        lab.change(COIN)
        upload(lab, name, data)
        assert lab.settings.rules == wanted


def test_presets_never_cost_a_pupil_their_own_rules():
    lab = duel()
    do(editor(lab), "write", text=CERTAIN)
    for preset in PRESETS[1:3]:
        do(question(lab), "preset", name=preset.name)
    do(question(lab), "bring_back")
    assert (rules_text(lab), slider(lab, "cell-black").value) == (CERTAIN, 12)


def test_pin_keeps_a_result_beside_the_next_and_says_what_changed():
    lab = duel()
    alone = charts(lab)[0]
    lab.pin()
    lab.change(CERTAIN, {"red": 11})
    pinned, now, _, _ = charts(lab)
    assert pinned.data == alone.data != now.data
    assert pinned.layout.yaxis.range == now.layout.yaxis.range
    said = "more than luck. Changed: red 10 → 11; black + red: destroy black 5% → 100%; and 1 more."
    assert said in text_of(results(lab))
    lab.pin(False)
    assert len(charts(lab)) == 3


def test_words_claim_no_more_than_the_runs_show():
    assert words.difference(Share(50, 100), Share(55, 100)) == "Up 5 points, which could be luck."
    assert words.difference(Share(80, 100), Share(20, 100)) == "Down 60 points: more than luck."
    assert [per_cent(x) for x in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert interval(Share(50, 100)) == "40–60%"


def test_work_kept_by_a_browser_comes_back_mistakes_and_all():
    lab = duel()
    do(question(lab), "restore", saved=SAMPLE.read_text())
    assert json.loads(kept(lab)) == json.loads(SAMPLE.read_text())
    assert (slider(lab, "cell-black").value, slider(lab, "lab-stimulation").value) == (500, 4)
    assert len(charts(lab)) == 4
    assert "Line 2:" in text_of(editor(lab))


def test_kept_work_never_overrides_newer_work_and_damage_is_refused():
    lab = duel()
    with pytest.raises(Refusal, match="started afresh"):
        do(question(lab), "restore", saved=SAMPLE.read_text().replace('"runs": 20', '"runs": 0'))
    lab.change(seed=5)
    do(question(lab), "restore", saved=SAMPLE.read_text())
    assert lab.settings.seed == 5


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
    before = kept(lab)
    with pytest.raises(Refusal, match=reason):
        lab.change(**{"seed": 9} | bad)
    assert kept(lab) == before


def test_rules_past_the_limit_are_refused():
    lab = duel()
    with pytest.raises(Refusal, match="up to 20,000 characters"):
        upload(lab, "long.txt", (CERTAIN + "#" * 20_000).encode())
    assert rules_text(lab) == COIN


def test_the_lab_shows_its_seed_and_takes_another():
    lab = duel(seed=7)
    do(editor(lab), "seed", seed=8)
    assert re.search(r'name="seed"[^>]*value="8"', editor(lab).html)
    assert (lab.result().counts == duel(seed=8).result().counts).all()
    assert (lab.result().counts != duel(seed=7).result().counts).any()
