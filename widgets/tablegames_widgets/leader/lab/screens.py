"""The three parts of the lab that are boards: the question, the rule editor and the results."""

import secrets
from typing import Literal

from tablegames.leader import COLOURS, Rules, moments
from tablegames.leader.rule_language import text_of_file

from ...web import Download, Screen, Upload, render
from .. import figures
from ..rule_grid import RuleEditor
from . import words
from .bench import Bench
from .card_curve import card_curve
from .experiment import POINTS
from .settings import MAX_RUNS


class Question(Screen):
    """The presets. It also holds the element that keeps the work in the browser."""

    def __init__(self, bench: Bench, keep_as: str | None) -> None:
        self.bench = bench
        self.keep_as = keep_as

    def render(self) -> str:
        return render("leader/lab/question.html", bench=self.bench, keep_as=self.keep_as)

    def do_preset(self, name: str) -> None:
        self.bench.choose(name)

    def do_bring_back(self) -> None:
        self.bench.bring_back()

    def do_restore(self, saved: str, typed: str | None = None) -> None:
        self.bench.restore(saved, typed)


class Editor(RuleEditor):
    """The rules as a grid or as text, then the runs and the seed."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.as_text = False

    @property
    def rules(self) -> Rules:
        return self.bench.work.settings.rules

    def set_chance(self, first: str, second: str, effect: str, colour: str, chance: str) -> None:
        self.bench.set_chance(first, second, effect, colour, chance)

    def render(self) -> str:
        work, mistakes = self.bench.work, self.bench.mistakes
        self.as_text |= bool(mistakes)  # Only the text can show a mistake, or mend it.
        return render(
            "leader/lab/editor.html",
            work=work,
            mistakes=mistakes,
            grid=None if self.as_text else self.grid(),
            max_runs=MAX_RUNS,
        )

    def do_view(self, as_text: bool) -> None:
        if not as_text:
            self.bench.require_no_mistakes()
        self.as_text = as_text

    def do_write(self, text: str) -> None:
        self.bench.write(text)

    def do_upload(self, file: Upload) -> None:
        self.bench.load_text(text_of_file(file.data, file.name))

    def do_download(self, kind: Literal["txt", "csv"]) -> Download:
        if kind == "txt":
            return Download("rules.txt", self.bench.work.text.encode())
        self.bench.require_no_mistakes()
        return Download("rules.csv", self.rules.to_csv())

    def do_runs(self, runs: int) -> None:
        self.bench.adjust(runs=runs)

    def do_seed(self, seed: int) -> None:
        self.bench.adjust(seed=seed)

    def do_new_seed(self) -> None:
        # Short enough to call out across a room, and never the one in use.
        seed = (self.bench.work.settings.seed + secrets.randbelow(9998)) % 9999 + 1
        self.bench.adjust(seed=seed)


class Results(Screen):
    """The headline and the three charts."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.grouping: figures.Grouping = "colours"
        self.run = 0

    def render(self) -> str:
        bench = self.bench
        if not bench.results:
            return render("leader/lab/waiting.html", failure=bench.failure)
        now = bench.results[0]
        before = bench.results[1] if bench.results[1:] and bench.work.pinned else None
        shown = [before, now] if before else [now]
        run = self.run % min(len(result.paths) for result in shown)
        trials = [(moments(each.settings.stimulation, POINTS), each.paths) for each in shown]
        return render(
            "leader/lab/results.html",
            bench=bench,
            now=now,
            before=before,
            progress=sum(result.progress for result in shown) / len(shown),
            words=words,
            grouping=self.grouping,
            legend=COLOURS if self.grouping == "colours" else figures.SIDES,
            run=run,
            over_time=figures.over_time(trials, self.grouping, run),
            outcomes=figures.endings(now.counts, before.counts if before else None),
            chances=card_curve(now, before),
        )

    def do_pin(self, pinned: bool) -> None:
        self.bench.pin(pinned)

    def do_group(self, by: figures.Grouping) -> None:
        self.grouping = by

    def do_another_run(self) -> None:
        self.run += 1
