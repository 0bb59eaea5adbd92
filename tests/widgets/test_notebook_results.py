"""Every kind of result, and every game's match, as a cell's last line."""

import csv
import io
import json
import re
import sys
from base64 import b64decode
from functools import cache

import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter

import tablegames as t
import tablegames_widgets as w
from tablegames.simulation.results import Result
from tablegames_widgets.notebook.looks import LOOKS
from tablegames_widgets.web import wording
from tablegames_widgets.web.pruning import pruned

DUEL = w.Location.preset("duel")
MARKUP = "=<b>&"


def strategy(me):
    return "roll" if me.can("roll") else "wait"


def bot(view, rng):
    return t.GAMES["surgeon"].bots["random"](view, rng)


bot.__name__ = MARKUP + "x"

RESULTS = {
    "comparison": lambda: t.compare("surgeon", {"cures_at": 5}, games=20),
    "comparison of one game": lambda: t.compare("ward", games=1),
    "one side": lambda: result("comparison").after,
    "curve": lambda: t.sweep("surgeon", "cures_at", [3, 5], games=10),
    "one point of one measure": lambda: t.sweep("surgeon", "cards", [1], games=1).only("moves"),
    "bots' standings": lambda: t.bot_tournament("surgeon", bot, "random", "random", games=6),
    "strategies' standings": lambda: w.tournament(strategy, w.roller, games=4),
    "card": lambda: w.playtest(w.make_card(MARKUP, 3, w.block("gain_vp", 1)), games=2),
    "auction": lambda: w.auction_experiment(w.hero(MARKUP, 5, 5, 5), games=2),
    "holder": lambda: t.overpowered(w.room("Lift", 2), games=2),
    "experiment": lambda: w.experiment(DUEL, runs=20),
    "rerun": lambda: w.rerun(DUEL, DUEL.with_cells(black=70), runs=20),
    "game's rerun": lambda: w.rerun(w.example_game(), runs=5),
    "chaos": lambda: w.chaos(DUEL, runs=20),
    "sweep": lambda: w.sweep(DUEL, {"black": [40, 60]}, runs=20),
    "heat map": lambda: w.sweep(DUEL, {"black": [40, 60], "stimulation": [0, 1]}, runs=5),
    "lab": lambda: w.Lab(runs=5, remember=False).result(),
    "summary": lambda: t.leader.summarise(result("experiment").counts),
    "patient": lambda: t.surgeon.patient_odds([2, 0]),
    "pools": lambda: t.ward.pool_sizes(3),
    "bars": lambda: w.odds(2, 0),
}


@cache
def result(name):
    return RESULTS[name]()


def shown(value):
    page = DisplayFormatter().format(value)[0]["text/html"]
    assert not re.search(r"<script|<link|<tg-chart|@import|url\((?!#|[\"']?data:)", page)
    soup = BeautifulSoup(page, "html.parser")
    for element in soup.select("[src], a[href]"):
        assert (element.get("src") or element["href"]).startswith("data:")
    return soup


def kinds_of(kind):
    for each in kind.__subclasses__():
        yield each
        yield from kinds_of(each)


def test_every_kind_of_result_has_a_look_and_is_walked_here():
    kinds = {kind for kind in kinds_of(Result) if not getattr(kind, "__abstractmethods__", ())}
    assert {type(result(name)) for name in RESULTS} == kinds >= set(LOOKS)


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_a_table_a_file_a_frame_a_figure_and_a_picture(name, tmp_path):
    found = result(name)
    headings, *rows = found.rows()
    assert rows
    assert {len(row) for row in rows} == {len(set(headings))}

    found.to_csv(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == found.to_csv()
    lines = list(csv.reader(io.StringIO(found.to_csv().decode("utf-8-sig"))))
    assert (lines[0], len(lines)) == (list(headings), len(rows) + 1)
    assert not any(cell.startswith("=") for line in lines for cell in line)

    frame = found.to_frame()
    assert list(frame.columns) == list(headings)
    assert frame.to_numpy(dtype=object).tolist() == [list(row) for row in rows]
    assert frame.select_dtypes("number").size

    figure = found.figure().to_json()
    assert json.loads(figure)["data"]
    assert "var(" not in figure
    assert "<b>" not in str(json.loads(figure))

    soup = shown(found)
    assert b64decode(soup.select_one("a[download]")["href"].partition(",")[2]) == found.to_csv()
    assert soup.select("img, table, .track, svg")
    assert not soup.select("b:-soup-contains('&')")
    assert len(repr(found)) < 3000


def test_the_numbers_are_the_same_in_the_table_the_figure_and_the_picture():
    odds = result("patient")
    assert ("Nobody cures", 1 / 12, 1, 12) in odds.rows()  # 1 with +2, and 1 to 3 without.
    (bars,) = odds.figure().data
    assert dict(zip(bars.y, bars.x, strict=True))["Nobody cures"] == 1 / 12
    assert "1/12 = 8.3%" in shown(odds).text

    curve = result("curve").only("deaths")
    deaths = [100 * point.measures["deaths"].value for point in curve.points.values()]
    assert (curve.figure().data[1].x, curve.figure().data[1].y) == ((3, 5), tuple(deaths))
    assert f"{deaths[1]:.1f}% at 5" in shown(curve).img["alt"]

    sides = result("comparison").before, result("comparison").after
    moves = tuple(side.measures["moves"].value for side in sides)
    assert result("comparison").figure().data[0].y == moves


def test_without_pandas_a_frame_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ModuleNotFoundError, match="pip install pandas"):
        result("patient").to_frame()


def test_school_wording_reaches_the_picture_and_the_figure():
    curve = t.sweep("surgeon", "drug_bonus", [1], games=1).only("moves")
    assert "Drug" in shown(curve).text
    wording.use_school_wording(True)
    drawing = b64decode(shown(curve).img["src"].partition(",")[2]).decode()
    for words in (shown(curve).text, drawing, curve.figure().to_json()):
        assert "Revision bonus" in words
        assert "Drug" not in words


def test_a_tournament_names_the_function_whose_move_was_refused():
    def stubborn(view):
        return t.surgeon.moves.Roll()

    with pytest.raises(t.Refusal, match=r"“stubborn” played Roll\(\), which was refused"):
        t.bot_tournament("surgeon", "random", stubborn, games=20)
    with pytest.raises(t.Refusal, match="Nobody wins Diagnostic Ward"):
        t.bot_tournament("ward", *["random"] * 4)


@pytest.mark.parametrize("game", t.GAMES)
def test_a_match_is_drawn_at_any_point_from_the_audiences_view_alone(game, monkeypatch):
    match = t.new_match(game, seed=424242)
    match.play_out("random")
    asked, view = set(), match.view
    monkeypatch.setattr(match, "view", lambda seat: asked.add(seat) or view(seat))
    end, boards = match.position, set()
    for match.position in (0, 1, end // 3, end // 2, end - 1, end):
        soup = shown(match)
        assert "424242" not in str(soup)
        assert match.game.title in soup.figure.select("figcaption")[-1].text
        boards.add(str(soup.select_one(f".stage.game-{game}")))
    assert len(boards - {"None"}) > 1
    assert asked == {t.AUDIENCE}


def test_an_output_carries_only_the_styles_that_it_needs():
    css = """:root { --a: 1 } .a, .b .a { top: 0 } .a:not(.c)::after { animation: hop 1s }
    @media print { .b { top: 1 } } @media screen { .a { top: 2; left: 3 } }
    @keyframes hop { to { top: 4 } } @keyframes skip { to { top: 5 } }"""
    assert pruned(css, {"a"}, "§").split("\n") == [
        ":root{--a: 1}",
        ".a§{top: 0}",
        ".a:not(.c)§::after{animation: hop 1s}",
        "@media screen{.a§{top: 2;left: 3}}@keyframes hop{to{top: 4}}",
    ]
