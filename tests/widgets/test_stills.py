"""The pictures that stand for charts in a saved notebook."""

from base64 import b64decode
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tablegames.leader.experiments import Location, chaos, experiment, rerun, sweep
from tablegames_widgets.charts import Chart, axes, line
from tablegames_widgets.charts.stills import stilled
from tablegames_widgets.leader.findings.drawing import draw

DUEL = Location.preset("duel")


def pictures(page):
    images = BeautifulSoup(stilled(page), "html.parser").select("img")
    return {img["alt"]: b64decode(img["src"].partition(",")[2]).decode() for img in images}


def test_a_line_is_drawn_to_scale_and_its_words_stay_text():
    layout = axes("<b>'s", "Up", {"range": [0, 10]}, {"range": [0, 100], "ticksuffix": "%"})
    chart = Chart('A "rise" <i>', [line([0, 5, 10], [0, 25, 100], "var(--tg-accent)")], layout)
    drawing = ElementTree.fromstring(pictures(chart.__html__())['A "rise" <i>'])
    drawn = drawing.find("{*}polyline")
    (x0, y0), (x1, y1), (x2, y2) = (map(float, p.split(",")) for p in drawn.get("points").split())
    assert ((x1 - x0) / (x2 - x0), (y1 - y0) / (y2 - y0)) == (0.5, 0.25)
    assert y2 < y0
    assert drawn.get("stroke") == "rgb(67 48 214)"
    assert {"<b>'s", "0%", "100%", "10"} <= {text.text for text in drawing.findall(".//{*}text")}


@pytest.mark.parametrize(
    "result",
    [
        lambda: experiment(DUEL, runs=20),
        lambda: experiment(Location({}, ""), runs=1),
        lambda: rerun(DUEL, DUEL.with_cells(black=70), runs=20),
        lambda: chaos(DUEL, "black", runs=20),
        lambda: sweep(DUEL, {"black": [50]}, runs=20),
    ],
)
def test_every_chart_of_a_result_becomes_a_picture(result):
    page = draw(result())
    drawn = pictures(page)
    assert len(drawn) == page.count("<tg-chart") > 0
    assert "<tg-chart" not in stilled(page)
    for picture in drawn.values():
        assert ElementTree.fromstring(picture).find("{*}text") is not None
        assert "var(" not in picture
