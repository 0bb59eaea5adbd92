"""Two sides of a playtest, game against game on the same luck."""

from math import isfinite

import numpy as np
from msgspec.structs import asdict, replace

from tablegames.engine import AnyGame, Value, require

from .certainty import Change, bar, change
from .findings import Estimate, Report, Row, report
from .playtest import Played, Side
from .results import Result
from .words import comparison_text

__all__ = ["Change", "Comparison", "comparison"]


class Comparison(Result, Value):
    before: Report
    after: Report
    changes: dict[str, Change]
    """By measure."""
    rules: dict[str, tuple[int, int]]
    """Those that differ, before and after."""
    beyond_bots: dict[str, str]
    """Those of them that the bots do not adapt to, and what people would do."""

    @property
    def count(self) -> int:
        return self.after.count

    @property
    def progress(self) -> float:
        return self.after.progress

    @property
    def findings(self) -> tuple[str, ...]:
        """The measures that changed. Luck alone puts any here in at most 1 comparison in 20."""
        return tuple(name for name, each in self.changes.items() if each.verdict in ("up", "down"))

    def facts(self) -> dict[str, object]:
        """As plain data, for JSON. An end of an interval is None if too few games bound it."""
        measures = {
            name: {
                "title": self.after.measures[name].title,
                "before": _bounded(self.before.measures[name]),
                "after": _bounded(self.after.measures[name]),
                "change": _bounded(moved),
                "verdict": moved.verdict,
            }
            for name, moved in self.changes.items()
        }
        judged = {
            when: {"favoured": side.favoured, "hindered": side.hindered, "skill": side.skill}
            for when, side in (("before", self.before), ("after", self.after))
        }
        return (
            asdict(self.after.side)
            | judged
            | {"measures": measures, "findings": self.findings, "beyond_bots": self.beyond_bots}
        )

    def __repr__(self) -> str:
        return comparison_text(self)

    def rows(self) -> list[Row]:
        parts = ("before", "after", "change")
        headings = (part + end for part in parts for end in ("", "_low", "_high"))
        rows: list[Row] = [("measure", "title", *headings, "verdict")]
        for name, moved in self.changes.items():
            old, new = self.before.measures[name], self.after.measures[name]
            figures = (x for m in (old, new, moved) for x in (m.value, m.low, m.high))
            rows.append((name, new.title, *figures, moved.verdict))
        return rows


def comparison(game: AnyGame, before: Played, after: Played) -> Comparison:
    """Of the games that both have played so far."""
    alike = replace(before.side, rules=after.side.rules) == after.side
    require(alike, "Only the house rules can differ between the two sides of a comparison.")
    count = min(before.count, after.count)
    before, after = before.first(count), after.first(count)
    old, new = report(game, before), report(game, after)
    changes = {}
    for name, measure in new.measures.items():
        moved = after.column(name) - before.column(name)
        moved = moved[~np.isnan(moved)]
        needed = bar(len(moved), len(new.measures), finished=new.progress == 1)
        mean, variance = float(moved.mean()), float(moved.var())
        changes[name] = change(len(moved), mean, variance, needed, share=measure.share)
    rules = _differences(game, before.side, after.side)
    beyond = {name: words for name in rules if (words := game.house_rules[name].beyond_bots)}
    return Comparison(old, new, changes, rules, beyond)


def _bounded(figure: Estimate | Change) -> dict[str, float | None]:
    parts = {"value": figure.value, "low": figure.low, "high": figure.high}
    return {name: part if isfinite(part) else None for name, part in parts.items()}


def _differences(game: AnyGame, before: Side, after: Side) -> dict[str, tuple[int, int]]:
    pairs = {
        name: (before.rules.get(name, rule.default), after.rules.get(name, rule.default))
        for name, rule in game.house_rules.items()
    }
    return {name: (old, new) for name, (old, new) in pairs.items() if old != new}
