"""The lab as one widget."""

import zlib

import ipywidgets
import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.leader import PRESETS, Preset, Rules
from tablegames.leader.cells import Cells, in_a_row

from ... import site
from ...web import Masthead
from ...web.host import Host
from .bench import Bench
from .experiment import Result
from .screens import Editor, Question, Results
from .settings import Settings, Work
from .sliders import Sliders


class Lab(ipywidgets.Box):  # type: ignore[misc]
    """One location of Save our Leader, rerun whenever anything changes.

    It starts from the named `preset`, or the first. `rules` (text, or a `Rules`), `cells`,
    `stimulation` and `question` each take the place of the preset's own. With `remember`, the
    browser keeps what a pupil changes, separately for each different start.
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        cells: Cells | None = None,
        stimulation: int | None = None,
        *,
        preset: str | None = None,
        question: str | None = None,
        runs: int = 1000,
        seed: int = 1,
        remember: bool = True,
        masthead: bool = False,
    ) -> None:
        given = _given(rules=rules, cells=cells, stimulation=stimulation, question=question)
        self._bench = bench = Bench(_presets(preset, given), runs, seed, site.store().lock)
        start = msgspec.json.encode([preset, given, runs, seed], enc_hook=str)
        self._sliders = Sliders(bench)
        self._question = Host(Question(bench, f"lab.{zlib.crc32(start):x}" if remember else None))
        self._question.add_class("lab-question-host")
        self._editor = Host(Editor(bench)).add_class("lab-editor")
        self._results = Host(Results(bench)).add_class("lab-results")
        self._drawn = bench.work

        controls = ipywidgets.Box([self._question, self._sliders.cells_card, self._editor])
        parts = [self._sliders.stimulation_card, controls.add_class("lab-controls"), self._results]
        desk = ipywidgets.Box(parts).add_class("lab-desk")
        top = [Host(Masthead("Save our Leader: the lab"))] if masthead else []
        super().__init__([*top, desk], _dom_classes=("tg", "lab", "game-leader"))

        bench.on_edit, bench.on_picture = self._follow, self._results.redraw
        bench.rerun()

    @property
    def settings(self) -> Settings:
        """The rules, cells, stimulation, runs and seed that the lab stands at now."""
        return self._bench.work.settings

    def change(
        self,
        rules: Rules | str | None = None,
        cells: Cells | None = None,
        stimulation: int | None = None,
        *,
        runs: int | None = None,
        seed: int | None = None,
    ) -> None:
        """Move the controls from Python. Colours left out of `cells` stay as they are."""
        given = _given(rules=rules, stimulation=stimulation, runs=runs, seed=seed)
        if cells is not None:
            in_a_row(cells)
            given["cells"] = dict([*self.settings.cells.items(), *cells.items()])
        with self._bench.lock:
            self._bench.adjust(**given)

    def pin(self, pinned: bool = True) -> None:
        """Keep the present result beside the next, or let it go."""
        with self._bench.lock:
            self._bench.pin(pinned)

    def result(self) -> Result:
        """Wait for every run of the present settings, and return them."""
        self._bench.runner.wait()
        require(not self._bench.failure, self._bench.failure)
        return self._bench.results[0]

    def close(self) -> None:
        if bench := getattr(self, "_bench", None):  # ipywidgets also closes one that was refused.
            bench.runner.cancel()
        super().close()

    def __repr__(self) -> str:
        return "Lab()"

    def _follow(self) -> None:
        old, new = self._drawn, self._bench.work
        self._drawn = new
        self._sliders.follow()
        self._question.redraw()
        # A slider touches nothing in the other two, and should not wait for them.
        if _beyond_sliders(old) != _beyond_sliders(new):
            self._editor.redraw()
            self._results.redraw()


def _beyond_sliders(work: Work) -> object:
    return work.text, work.pinned, work.settings.rules, work.settings.runs, work.settings.seed


def _given(**arguments: object) -> dict[str, object]:
    """Those that are not None, with any rules both as `rules` and as `text`."""
    given = {name: value for name, value in arguments.items() if value is not None}
    match given.get("rules"):
        case str(text):
            given |= {"text": text, "rules": Rules.parse(text)}
        case Rules() as rules:
            given["text"] = rules.to_text()
    return given


def _presets(name: str | None, given: dict[str, object]) -> list[Preset]:
    """The presets on offer, beginning with the one to start from."""
    by_name = {preset.name: preset for preset in PRESETS}
    if name is not None and name not in by_name:
        raise Refusal(f"There is no preset called {name!r}. Choose from {', '.join(by_name)}.")
    first = by_name[name] if name else PRESETS[0]
    if given:
        # A preset's question may be untrue of any other start.
        first = replace(first, name="lesson", title="This lesson", **{"question": ""} | given)
    return [first, *(preset for preset in PRESETS if preset is not first)]
