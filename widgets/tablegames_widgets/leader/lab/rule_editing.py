"""Changing the lab's rules: as sentences, as the grid, or as text and files."""

from decimal import Decimal
from functools import lru_cache
from typing import Literal

from markupsafe import Markup

from tablegames.engine import require
from tablegames.leader import COLOURS, Rule, Rules
from tablegames.leader.rule_language import (
    results_of,
    set_chance_in_text,
)
from tablegames.leader.rule_language.rule import make_rule
from tablegames.leader.rule_language.words import read_chance, read_colour

from ...labs import Bench
from ...web import Download, Upload, render
from .. import dish
from ..rule_grid import RuleEditor, per_cent_in, rule_grid
from .outcome import Outcome
from .plan import Plan

Form = Literal["sentences", "grid", "text"]
NEW_PER_CENT = 10


class RuleEditing(RuleEditor):
    """Every change is a try, so no preset, upload or slip of the finger loses a pupil's rules."""

    bench: Bench[Plan, Outcome]
    form: Form = "sentences"
    opened: Rule | None = None
    """The sentence that is being changed. It stays open at a chance of 0."""
    meeting: tuple[str, str] | None = None
    """The two colours picked so far for a new rule."""

    @property
    def rules(self) -> Rules:
        return self.bench.settings.rules

    def set_chance(self, first: str, second: str, effect: str, colour: str, chance: str) -> None:
        plan = self.bench.settings
        plan.require_no_mistakes()
        text = set_chance_in_text(plan.text, first, second, effect, colour, chance)
        gesture = f"{first} {second} {effect} {colour}" if read_chance(chance) else ""
        self.bench.change(plan.written(text), gesture)

    def editor(self) -> Markup:
        plan, free = self.bench.settings, self.bench.is_free("rules")
        if plan.mistakes:
            self.form = "text"  # Only the text can show a mistake, or mend it.
        if self.form == "sentences":
            return _sentences(plan.rules, free, self.opened, self.meeting)
        if self.form == "grid":
            return self.grid() if free else rule_grid(plan.rules)
        return render("leader/lab/rule_text.html", plan=plan, free=free)

    def do_form(self, form: Form) -> None:
        if form != "text":
            self.bench.settings.require_no_mistakes()
        self.form = form
        self.do_close()

    def do_open(self, first: str, second: str, effect: str, colour: str) -> None:
        self.opened, self.meeting = make_rule(first, second, effect, colour, 0), None

    def do_close(self) -> None:
        self.opened = self.meeting = None

    def do_remove(self, first: str, second: str, effect: str, colour: str) -> None:
        self.set_chance(first, second, effect, colour, "0%")
        self.do_close()

    def do_swap(self, effect: str, colour: str) -> None:
        """Give the open sentence another ending, at the same chance."""
        old, plan = self.opened, self.bench.settings
        if old is None or old.result == (effect, colour):
            return
        require(
            not per_cent_in(self.rules, *old.pair, effect, colour),
            "Another rule says that already.",
        )
        plan.require_no_mistakes()
        chance = f"{per_cent_in(self.rules, *old.pair, *old.result)}%"
        text = set_chance_in_text(plan.text, *old.pair, *old.result, 0)
        self.bench.change(plan.written(set_chance_in_text(text, *old.pair, effect, colour, chance)))
        self.do_open(*old.pair, effect, colour)

    def do_meeting(self, first: str, second: str) -> None:
        self.opened, self.meeting = None, (read_colour(first), read_colour(second))

    def do_add(self, first: str, second: str, effect: str, colour: str) -> None:
        if not per_cent_in(self.rules, first, second, effect, colour):
            left = 100 - sum(per_cents(self.rules, first, second).values())
            require(left > 0, f"The rules for {first} and {second} add up to 100% already.")
            self.set_chance(first, second, effect, colour, f"{min(left, NEW_PER_CENT)}%")
        self.do_open(first, second, effect, colour)

    def do_write(self, text: str) -> None:
        self.bench.change(self.bench.settings.written(text), "text")

    def do_upload(self, file: Upload) -> None:
        self.bench.change(self.bench.settings.with_file(file.data, file.name))

    def do_download(self, kind: Literal["txt", "csv"]) -> Download:
        plan = self.bench.settings
        if kind == "txt":
            return Download("rules.txt", plan.text.encode())
        plan.require_no_mistakes()
        return Download("rules.csv", plan.rules.to_csv())


def per_cents(rules: Rules, first: str, second: str) -> dict[tuple[str, str], Decimal]:
    """The chance of each result that this meeting may have."""
    return {each: per_cent_in(rules, first, second, *each) for each in results_of(first, second)}


@lru_cache(maxsize=128)
def _sentences(
    rules: Rules, free: bool, opened: Rule | None, meeting: tuple[str, str] | None
) -> Markup:
    """Remembered, since the sliders redraw the page far more often than the rules change."""
    places = {rule.place: rule for rule in (*filter(None, [opened]), *rules.lines)}
    return render(
        "leader/lab/rule_list.html",
        rules=[rule for _, rule in sorted(places.items())],
        free=free,
        opened=opened,
        meeting=meeting,
        colours=COLOURS,
        dish=dish,
        per_cents=lambda first, second: per_cents(rules, first, second),
    )
