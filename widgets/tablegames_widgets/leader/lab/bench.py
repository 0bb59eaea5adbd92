"""The lab's state, and every way of changing it. It knows nothing of widgets or pages."""

import threading
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.leader import Preset, Rules
from tablegames.leader.rule_language import Mistake, RuleMistakes, set_chance_in_text

from ...web.jobs import Runner
from .experiment import Experiment, Result, pictures
from .settings import Settings, Work

MAX_TEXT = 20_000
"""Characters. Every possible rule, written out, comes to about 5,000."""


class Bench:
    """Each change to `work` reruns the experiment, and `results` follows: now, then pinned.

    Hold `lock` while changing it. `on_edit` and `on_picture` are called with it held.
    """

    def __init__(
        self, presets: Sequence[Preset], runs: int, seed: int, lock: "threading.RLock"
    ) -> None:
        first = presets[0]
        self.presets = {preset.name: preset for preset in presets}
        self.work = self._untouched = Work(
            preset=first.name,
            text=first.text,
            settings=Settings(first.rules, first.cells, first.stimulation, runs, seed),
        )
        self.mistakes: tuple[Mistake, ...] = ()
        self.replaced: Work | None = None
        """What a preset or a file last took the place of, until it is brought back."""
        self.results: list[Result] = []
        self.failure = ""
        self.lock = lock
        self.on_edit: Callable[[], None] = lambda: None
        self.on_picture: Callable[[], None] = lambda: None
        self.runner = Runner(self._show, self._fail, lock)
        self._experiments: list[Experiment] = []

    @property
    def preset(self) -> Preset:
        return self.presets[self.work.preset]

    def require_no_mistakes(self) -> None:
        if self.mistakes:
            raise Refusal(f"First fix the mistake on line {self.mistakes[0].line} of the rules.")

    def adjust(self, **changes: object) -> None:
        """Change any of the settings, or the rules' `text`, all at once or not at all."""
        text = changes.pop("text", self.work.text)
        settings = replace(self.work.settings, **changes)
        self._change(replace(self.work, text=text, settings=settings))

    def write(self, text: str) -> None:
        self._change(replace(self.work, text=text))

    def set_chance(self, first: str, second: str, effect: str, colour: str, chance: str) -> None:
        self.require_no_mistakes()
        self.write(set_chance_in_text(self.work.text, first, second, effect, colour, chance))

    def load_text(self, text: str) -> None:
        self._supplant(replace(self.work, text=text))

    def choose(self, name: str) -> None:
        require(name in self.presets, "There is no such rule set to start from.")
        preset = self.presets[name]
        settings = replace(self.work.settings, cells=preset.cells, stimulation=preset.stimulation)
        self._supplant(replace(self.work, preset=name, text=preset.text, settings=settings))

    def bring_back(self) -> None:
        if self.replaced:
            work, self.replaced = self.replaced, None
            self._change(replace(work, pinned=self.work.pinned))

    def pin(self, pinned: bool = True) -> None:
        self._change(replace(self.work, pinned=self.work.settings if pinned else None))

    def restore(self, saved: str, typed: str | None = None) -> None:
        """Take up what a browser kept, unless this bench has work of its own by now."""
        if self.work is self._untouched:
            work = Work.from_json(saved)
            preset = work.preset if work.preset in self.presets else self.work.preset
            self._change(replace(work, preset=preset))
            if typed is not None:
                self.write(typed)

    def rerun(self) -> None:
        """Start on the present settings, keeping whatever has been worked out for them."""
        known = self._experiments
        wanted: list[Experiment] = []
        for settings in filter(None, (self.work.settings, self.work.pinned)):
            same = (experiment for experiment in wanted + known if experiment.settings == settings)
            wanted.append(next(same, None) or Experiment(settings, wanted + known))
        self._experiments = wanted
        self.runner.start(pictures(wanted))

    def _supplant(self, work: Work) -> None:
        old, preset = self.work, self.preset
        self._change(work)
        # Browsing the presets must not push a pupil's own rules out of reach.
        if old.text not in (preset.text, work.text):
            self.replaced = old
            self.on_edit()

    def _change(self, work: Work) -> None:
        old = self.work
        if work.text != old.text:
            require(
                len(work.text) <= MAX_TEXT,
                f"The lab takes rules of up to {MAX_TEXT:,} characters, "
                f"and these have {len(work.text):,}.",
            )
            work, self.mistakes = _with_rules_read(work)
        if work != old:
            self.work = work
            if (work.settings, work.pinned) != (old.settings, old.pinned):
                self.rerun()
            self.on_edit()

    def _show(self, results: list[Result]) -> None:
        self.results, self.failure = results, ""
        self.on_picture()

    def _fail(self, reason: str) -> None:
        self._experiments, self.failure = [], reason
        self.on_picture()


def _with_rules_read(work: Work) -> tuple[Work, tuple[Mistake, ...]]:
    try:
        rules = Rules.parse(work.text)
    except RuleMistakes as refusal:
        return work, refusal.mistakes
    except Refusal as refusal:  # A fault of the whole text, such as a table with a column missing.
        return work, (Mistake(1, str(refusal)),)
    return replace(work, settings=replace(work.settings, rules=rules)), ()
