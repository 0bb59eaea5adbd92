"""The living lab's one screen: for a pupil's device, a Voila page and a notebook."""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from tablegames.engine import require
from tablegames.leader import (
    ANTIBODIES,
    COLOURS,
    PRESETS,
    VIRUS,
    Colour,
    Preset,
    interactions_for,
)
from tablegames.leader.cells import MAX_CELLS
from tablegames.leader.simulator.interactions import MAX_STIMULATION

from ...charts import round_top
from ...labs import Bench, LabScreen, Results, Try
from ...web import Download
from .. import dish, figures
from ..luck import another_seed
from . import downloads, words
from .earlier_work import take_up
from .outcome import Outcome
from .plan import Plan
from .rule_editing import RuleEditing
from .settings import MAX_RUNS, MAX_SEED
from .statistics import charts_of

View = Literal["dish", "runs", "tries"]

MOST_CELLS = 200
"""A side places 150 of each colour in a whole game. A slider stretches if it is given more."""
LIMITS = {"cards": MAX_STIMULATION, "cells": MAX_CELLS, "runs": MAX_RUNS, "seed": MAX_SEED}
ONE_RUN = "This step looks at one run at a time."
BY_NAME = {preset.name: preset for preset in PRESETS}


class LivingLab(LabScreen[Plan, Outcome], RuleEditing):
    template = "leader/lab/lab.html"

    def __init__(self, bench: Bench[Plan, Outcome]) -> None:
        super().__init__(bench)
        self.view: View = "runs" if bench.brief.in_lesson and bench.brief.start.counted else "dish"
        self.grouping: figures.Grouping = "colours"
        self.run = 0
        self._slider_ends = dict.fromkeys(COLOURS, MOST_CELLS)
        # A moved slider redraws the page once before its result has come.
        self._charts = lru_cache(maxsize=1)(charts_of)
        self._not_own: set[int] = set()

    def context(self, results: Results[Plan, Outcome]) -> Mapping[str, object]:
        plan, shown = self.bench.settings, results.shown
        if self.view == "runs" and not plan.counted:
            self.view = "dish"
        counted = shown.result if shown and shown.settings.counted and plan.counted else None
        pinned = results.pinned if results.pinned and results.pinned.settings.counted else None
        charts = None
        if counted and self.view == "runs":
            charts = self._charts(
                counted, pinned.result if pinned else None, self.grouping, self.run
            )
        return {
            "plan": plan,
            "counted": counted,
            "pinned": pinned,
            "charts": charts,
            "dish": dish,
            "words": words,
            "limits": LIMITS,
            "sides": {"virus": VIRUS, "antibodies": ANTIBODIES},
            "meetings": interactions_for(plan.stimulation),
            "edition": zlib.crc32(plan.text.encode()),
        }

    @property
    def preset(self) -> Preset | None:
        """The one that has been chosen in place of the brief's start."""
        name = self.bench.settings.preset
        return None if name == self.bench.brief.start.preset else BY_NAME.get(name)

    @property
    def presets(self) -> dict[str, str]:
        """Titles by name. A preset moves every control, so a fixed one leaves none on offer."""
        bench, start = self.bench, self.bench.brief.start
        fixed = not all(bench.is_free(control.name) for control in bench.kind.controls)
        if fixed or bench.brief.in_lesson:
            return {}
        titles = {name: preset.title for name, preset in BY_NAME.items()}
        return {start.preset: bench.brief.title or "This lesson"} | titles

    @property
    def own_rules(self) -> int | None:
        """While a preset's rules are in use, the latest try that had the pupil's own."""
        bench = self.bench
        given = {bench.brief.start.text, *(preset.text for preset in PRESETS)}
        if bench.settings.text not in given or not self.presets:
            return None
        for number in sorted({*bench.work.numbers} - self._not_own - {bench.work.current})[::-1]:
            each = bench.logbook.get(number)
            if each and bench.kind.read(each.settings).text not in given:
                return number
            self._not_own.add(number)
        return None

    @property
    def as_left(self) -> Plan:
        plan = self.bench.settings
        return replace(plan, counted=False) if self.view == "dish" else plan

    def listed(self, each: Try) -> str:
        """It gives away no statistics that the pupil has yet to ask for."""
        if each.summary and not self.bench.kind.read(each.settings).counted:
            return words.ending([int(count) for count in each.summary.sketch[0]])
        return super().listed(each)

    def slider_end(self, colour: Colour) -> int:
        """It never shrinks under a finger."""
        count = self.bench.settings.cells[colour]
        if count > self._slider_ends[colour]:
            self._slider_ends[colour] = min(int(round_top(count)), MAX_CELLS)
        return self._slider_ends[colour]

    def do_dish(self, twins: bool) -> None:
        plan = self.bench.settings
        usual = BY_NAME.get(plan.preset, PRESETS[0]).extra
        self.bench.adjust("twin", twin=(plan.twin or usual) if twins else None)
        self.view = "dish"

    def do_run(self) -> None:
        require(self.bench.brief.statistics, ONE_RUN)
        self.bench.adjust(counted=True)
        self.view = "runs"

    def do_tries(self) -> None:
        self.view = "tries"

    def do_preset(self, name: str) -> None:
        require(name in self.presets, "There is no such rule set to start from.")
        start = self.bench.brief.start
        plan = start if name == start.preset else Plan.of(BY_NAME[name], runs=start.runs)
        self.bench.change(plan)
        self.view = "dish"
        self.do_close()

    def do_count(self, colour: Colour, count: int, typed: bool = False) -> None:
        self.bench.adjust(colour, cells=self.bench.settings.cells | {colour: count})
        if typed:
            self._slider_ends[colour] = MOST_CELLS

    def do_new_luck(self) -> None:
        self.bench.adjust(seed=another_seed(self.bench.settings.seed))

    def do_pin(self, pinned: bool) -> None:
        if pinned:
            require(self.bench.brief.statistics, ONE_RUN)
            self.bench.change(replace(self.bench.settings, counted=True))
        super().do_pin(pinned)

    def do_group(self, by: figures.Grouping) -> None:
        self.grouping = by

    def do_another_run(self) -> None:
        self.run += 1

    def do_numbers(self, chart: downloads.Chart) -> Download:
        require(self.bench.brief.statistics or chart == "dish", ONE_RUN)
        return self.bench.csv(chart, lambda _, outcome: downloads.rows(chart, outcome, self.run))

    def do_csv(self) -> Download:
        require(self.bench.brief.statistics, ONE_RUN)
        return super().do_csv()

    def do_earlier_work(self, saved: str, typed: str | None = None) -> None:
        require(self.bench.logbook.browser_key, "That cannot be done from this page.")
        take_up(self.bench, saved, typed)
