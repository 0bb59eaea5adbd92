"""A playtest's results as plain text."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from .shares import outwards

if TYPE_CHECKING:
    from .certainty import Verdict
    from .comparison import Comparison
    from .curve import Curve
    from .findings import Estimate, Report

VERDICTS: dict[Verdict, str] = {
    "up": "goes up",
    "down": "goes down",
    "luck": "could be luck",
    "same": "the same in every game",
}
SKILLS: dict[Verdict, str] = {
    "up": "Skill matters: the best bot wins more than its share against random ones.",
    "down": "The best bot wins less than its share against random ones.",
    "luck": "These games do not show that skill matters.",
}


def amount(measure: Estimate) -> str:
    return f"{measure.value:.1%}" if measure.share else f"{measure.value:.{_places(measure)}f}"


def figure(measure: Estimate) -> str:
    """With its interval, as in "41.2% (38–45%)"."""
    if math.isinf(measure.high):
        return f"{amount(measure)} (too few games)"
    if measure.share:
        ends = "{:f}–{:f}%".format(*outwards(100 * measure.low, 100 * measure.high))
    else:
        low, high = outwards(measure.low, measure.high, places=_places(measure))
        ends = f"{low:f} to {high:f}" if low < 0 else f"{low:f}–{high:f}"
    return f"{amount(measure)} ({ends})"


def verdict(result: Comparison, measure: str) -> str:
    """Where the two figures read alike, there is no gap to put down to luck."""
    found = result.changes[measure].verdict
    alike = amount(result.before.measures[measure]) == amount(result.after.measures[measure])
    return "no clear change" if alike and found == "luck" else VERDICTS[found]


def judgements(report: Report) -> Iterator[str]:
    """Whether it is fair by seat, and whether skill matters."""
    for seats, how in ((report.favoured, "more"), (report.hindered, "less")):
        for seat in seats:
            yield f"{report.measures[seat].title} {how} than a fair share."
    if report.fair_share is not None and not report.favoured + report.hindered:
        yield "These games do not show that any seat is better."
    if report.skill:
        yield SKILLS[report.skill]


def report_text(report: Report) -> str:
    rules = ", ".join(f"{name}={value}" for name, value in report.side.rules.items())
    rows = [(measure.title, figure(measure)) for measure in report.measures.values()]
    heading = _heading(report, rules or "the designer's rules")
    return "\n".join([heading, "", *columns(rows), "", *judgements(report)]).rstrip()


def comparison_text(result: Comparison) -> str:
    rules = ", ".join(f"{name} {old} → {new}" for name, (old, new) in result.rules.items())
    before, after = result.before.measures, result.after.measures
    rows = [
        (after[name].title, figure(before[name]), figure(after[name]), verdict(result, name))
        for name in result.changes
    ]
    lines = [_heading(result.after, rules or "no rule changed"), ""]
    lines += [*columns([("", "Before", "After", ""), *rows]), ""]
    for when, report in (("Before", result.before), ("After", result.after)):
        lines += [f"{when}: {words}" for words in judgements(report)]
    lines += [_beyond(name, words) for name, words in result.beyond_bots.items()]
    return "\n".join(lines).rstrip()


def curve_text(curve: Curve) -> str:
    points = list(curve.points.values())
    if not points:
        return f"No value of {curve.rule} has been played."
    rows = [(curve.rule, *map(str, curve.points))]
    rows += [
        (measure.title, *(amount(point.measures[name]) for point in points))
        for name, measure in points[0].measures.items()
    ]
    lines = [_heading(points[0], f"a sweep of {curve.rule}", "rows() has"), "", *columns(rows), ""]
    lines += [f"Not played at {value}: {reason}" for value, reason in curve.refused.items()]
    lines += [_beyond(curve.rule, curve.beyond_bots)] if curve.beyond_bots else []
    return "\n".join(lines).rstrip()


def columns(rows: Sequence[Iterable[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _places(measure: Estimate) -> int:
    return 1 if abs(measure.value) >= 10 else 2


def _heading(report: Report, what: str, where: str = "Brackets hold") -> str:
    side, games = report.side, "1 game" if report.count == 1 else f"{report.count:,} games"
    return (
        f"{side.game}, {side.players} players: {what}\n"
        f"{games} between bots, seed {side.seed}. {where} 95% intervals."
    )


def _beyond(rule: str, words: str) -> str:
    return f"The bots do not adapt to {rule}. {words}"
