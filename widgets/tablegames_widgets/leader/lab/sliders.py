"""The ipywidgets sliders: stimulation, and the six starting counts."""

import ipywidgets
from traitlets.utils.bunch import Bunch

from tablegames.leader import COLOURS
from tablegames.leader.cells import MAX_CELLS
from tablegames.leader.interactions import MAX_STIMULATION

from ...boards import render
from ...charts import round_top
from .bench import Bench

MOST_CELLS = 200
"""A side places 150 of each colour in a whole game. A slider stretches if it is given more."""


class Sliders:
    """They change the bench, and `follow` moves them when something else has."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.stimulation = ipywidgets.IntSlider(
            description="Stimulation cards", max=MAX_STIMULATION
        )
        self.cells = {
            colour: ipywidgets.IntSlider(description=colour, max=MOST_CELLS).add_class(
                f"cell-{colour}"
            )
            for colour in COLOURS
        }
        self.follow()
        self.stimulation.observe(lambda change: self._moved(stimulation=change.new), "value")
        for slider in self.cells.values():
            slider.observe(self._count_moved, "value")
        self.stimulation_card = _card("stimulation", [self.stimulation])
        self.cells_card = _card("cells", list(self.cells.values()))

    def follow(self) -> None:
        settings = self._bench.work.settings
        self.stimulation.value = settings.stimulation
        for colour, count in settings.cells.items():
            slider = self.cells[colour]
            if slider.value != count:
                with slider.hold_trait_notifications():
                    slider.max = MOST_CELLS if count <= MOST_CELLS else _top(count)
                    slider.value = count

    def _count_moved(self, change: Bunch) -> None:
        self._moved(cells=self._bench.work.settings.cells | {change.owner.description: change.new})

    def _moved(self, **changes: object) -> None:
        with self._bench.lock:
            self._bench.adjust(**changes)


def _top(count: int) -> int:
    return min(int(round_top(count)), MAX_CELLS)


def _card(name: str, sliders: list[ipywidgets.IntSlider]) -> ipywidgets.Box:
    words = ipywidgets.HTML(render(f"leader/lab/{name}.html"))
    return ipywidgets.Box([words, *sliders]).add_class("card").add_class(f"lab-{name}")
