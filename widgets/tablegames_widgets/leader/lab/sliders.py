"""The ipywidgets sliders: stimulation, and the six starting counts."""

from functools import partial

import ipywidgets
from traitlets.utils.bunch import Bunch

from tablegames.leader import COLOURS, Colour
from tablegames.leader.cells import MAX_CELLS
from tablegames.leader.simulator.interactions import MAX_STIMULATION

from ...charts import round_top
from ...web import render
from .bench import Bench

MOST_CELLS = 200
"""A side places 150 of each colour in a whole game. A slider stretches if it is given more."""


class Sliders:
    """They change the bench, and `follow` moves them when something else has."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.stimulation = ipywidgets.IntSlider(max=MAX_STIMULATION)
        self.cells = {colour: ipywidgets.IntSlider(max=MOST_CELLS) for colour in COLOURS}
        self.follow()
        self.stimulation.observe(self._stimulation_moved, "value")
        for colour, slider in self.cells.items():
            slider.observe(partial(self._count_moved, colour), "value")

        self.stimulation_card = _box(
            "stimulation", [self.stimulation], "card lab-slider lab-stimulation"
        )
        counts = [_box(c, [slider], f"lab-slider cell-{c}") for c, slider in self.cells.items()]
        self.cells_card = _box("sides", counts, "card lab-cells")

    def follow(self) -> None:
        settings = self._bench.work.settings
        self.stimulation.value = settings.stimulation
        for colour, count in settings.cells.items():
            slider = self.cells[colour]
            if slider.value != count:
                with slider.hold_trait_notifications():
                    slider.max = _most(count)
                    slider.value = count

    def _stimulation_moved(self, change: Bunch) -> None:
        with self._bench.lock:
            self._bench.adjust(stimulation=change.new)

    def _count_moved(self, colour: Colour, change: Bunch) -> None:
        with self._bench.lock:
            self._bench.adjust(cells=self._bench.work.settings.cells | {colour: change.new})


def _most(count: int) -> int:
    return MOST_CELLS if count <= MOST_CELLS else min(int(round_top(count)), MAX_CELLS)


def _box(part: str, children: list[ipywidgets.Widget], classes: str) -> ipywidgets.Box:
    # Not a slider's own `description`, which can hold no shape and makes Voila load MathJax.
    words = ipywidgets.HTML(render("leader/lab/slider_words.html", part=part))
    return ipywidgets.Box([words, *children], _dom_classes=classes.split())
