"""The lab as one widget, whose traits are its main controls."""

import os
import zlib
from contextlib import suppress
from typing import Any

import ipywidgets
import msgspec
import traitlets
from msgspec.structs import replace
from traitlets.utils.bunch import Bunch

from tablegames.engine import Refusal
from tablegames.leader import PRESETS, Rules
from tablegames.leader.cells import Cells, in_a_row

from ... import site
from ...charts.stills import stilled
from ...labs import Bench, Brief, LabPage, Logbook
from ...web.host import Host
from .kind import LIVING
from .plan import Plan
from .result import Result, result_of
from .screen import BY_NAME, LivingLab
from .settings import Settings

GLANCE_SECONDS = 0.03
_AS_IT_IS: Any = ipywidgets.fixed(None)
"""As a default, since `ipywidgets.interact` would try to make a control for None."""


class Lab(Host):
    """One organ of Save our Leader, run again whenever anything changes.

    It starts from the named `preset`, or the first. `rules` (text, or a `Rules`), `cells`,
    `stimulation` and `question` each take the place of the preset's own. With `remember`, the
    browser keeps a pupil's tries, separately for each different start.
    """

    stimulation = traitlets.Int().tag(sync=True)
    cells = traitlets.Dict().tag(sync=True)
    """A count for each colour. One that is left out has none."""
    rules = traitlets.Unicode().tag(sync=True)
    """As text. While it has a mistake, the lab marks the line and runs the last good rules."""

    def __init__(
        self,
        rules: Rules | str | None = None,
        cells: Cells | None = None,
        stimulation: int | None = None,
        *,
        preset: str | None = None,
        question: str | None = None,
        runs: int = 1000,
        seed: int | None = None,
        remember: bool = True,
        masthead: bool = False,
    ) -> None:
        given = _given(rules=rules, cells=cells, stimulation=stimulation, question=question)
        brief = _brief(preset, given, _given(runs=runs, seed=seed))
        start = msgspec.json.encode([preset, given, runs, brief.start.seed], enc_hook=str)
        logbook = Logbook.in_browser(f"lab.{zlib.crc32(start):x}") if remember else None
        self._bench = Bench(LIVING, brief, logbook)
        self._lab = LivingLab(self._bench)
        super().__init__(LabPage(self._lab, "The living lab") if masthead else self._lab)
        self._follow()
        self._bench.on_change += [self._follow, self._await_picture]

    @property
    def settings(self) -> Settings:
        """The rules, cells, stimulation, runs and seed that the lab stands at now."""
        return self._bench.settings.settings

    def change(
        self,
        rules: Rules | str | None = _AS_IT_IS,
        cells: Cells | None = _AS_IT_IS,
        stimulation: int | None = _AS_IT_IS,
        *,
        runs: int | None = _AS_IT_IS,
        seed: int | None = _AS_IT_IS,
    ) -> None:
        """Move the controls from Python. Colours left out of `cells` stay as they are."""
        given = _given(rules=rules, cells=cells, stimulation=stimulation, runs=runs, seed=seed)
        if "cells" in given:
            in_a_row(given["cells"])
            given["cells"] = dict([*self.settings.cells.items(), *given["cells"].items()])
        with site.store().lock:
            self._bench.adjust(**given)

    def pin(self, pinned: bool = True) -> None:
        """Keep the present result beside the next, or let it go."""
        with site.store().lock:
            self._lab.do_pin(pinned)

    def result(self) -> Result:
        """Wait for every run of the present settings, and return them."""
        return result_of(self.settings)

    def __repr__(self) -> str:
        return "Lab()"

    def _for_browser(self, html: str) -> str:
        """It is our server extension that serves plotly. Without it, the charts are pictures."""
        return html if site.BASE_URL in os.environ else stilled(html)

    @traitlets.validate("stimulation", "cells", "rules")
    def _check(self, proposal: Bunch) -> object:
        return _traits(self._plan_with(proposal.trait.name, proposal.value))[proposal.trait.name]

    @traitlets.observe("stimulation", "cells", "rules")
    def _move(self, change: Bunch) -> None:
        with site.store().lock:
            self._bench.change(self._plan_with(change.name, change.new), gesture=change.name)

    def _plan_with(self, trait: str, value: Any) -> Plan:
        plan = self._bench.settings
        return plan.written(value) if trait == "rules" else replace(plan, **{trait: value})

    def _await_picture(self) -> None:
        """One page with the result costs the browser half of what two do. No class waits here."""
        with suppress(TimeoutError):
            self._bench.first_picture(GLANCE_SECONDS)

    def _follow(self) -> None:
        # Read afresh for each, since whatever observes one trait may move another.
        for name in ("stimulation", "cells", "rules"):
            setattr(self, name, _traits(self._bench.settings)[name])


def _traits(plan: Plan) -> dict[str, object]:
    return {"stimulation": plan.stimulation, "cells": dict(plan.cells), "rules": plan.text}


def _given(**arguments: object) -> dict[str, Any]:
    """Those that were given, with any rules both as `rules` and as `text`."""
    given = {n: v for n, v in arguments.items() if v is not None and v is not _AS_IT_IS}
    match given.get("rules"):
        case str(text):
            given |= {"text": text, "rules": Rules.parse(text)}
        case Rules() as rules:
            given["text"] = rules.to_text()
    return given


def _brief(name: str | None, given: dict[str, Any], luck: dict[str, Any]) -> Brief[Plan]:
    if name is not None and name not in BY_NAME:
        raise Refusal(f"There is no preset called {name!r}. Choose from {', '.join(BY_NAME)}.")
    preset = BY_NAME[name] if name else PRESETS[0]
    if not given:
        return Brief(Plan.of(preset, **luck), preset.title, preset.question)
    # A preset's question may be untrue of any other start.
    changes = given | luck | {"preset": "lesson"}
    question = changes.pop("question", "")
    return Brief(replace(Plan.of(preset), **changes), "This lesson", question)
