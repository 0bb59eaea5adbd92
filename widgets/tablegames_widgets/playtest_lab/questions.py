"""A comparison as the questions that a pupil would ask, each with a one-line answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from tablegames.simulation.shares import per_cent

from ..labs.kind import round_up

if TYPE_CHECKING:
    from tablegames.simulation.comparison import Comparison
    from tablegames.simulation.findings import Estimate

Standing = Literal["real", "luck", "same", ""]
"""Of a change. It is empty while no rule has been changed."""


def in_figures(figure: float, share: bool, finer: int = 0) -> str:
    if share:
        return f"{figure:.{finer}%}" if finer else per_cent(figure)
    places = finer + (abs(figure) < 20) + (abs(figure) < 1)
    return f"{figure:,.0f}" if figure == round(figure) else f"{figure:,.{places}f}"


@dataclass(frozen=True)
class Row:
    """One measure."""

    name: str
    before: Estimate
    after: Estimate
    verdict: str
    """The harness's, or empty while no rule has been changed."""

    @property
    def title(self) -> str:
        return self.after.title

    @property
    def real(self) -> bool:
        return self.verdict in ("up", "down")

    @property
    def was(self) -> str:
        return self._pair[0]

    @property
    def now(self) -> str:
        return self._pair[1]

    @property
    def words(self) -> str:
        return f"{self.title}: {f'{self.was} → ' if self.verdict else ''}{self.now}"

    @property
    def size(self) -> float:
        """Of the change, beside the doubt in its two ends."""
        doubt = sum(each.high - each.low for each in (self.before, self.after))
        return abs(self.after.value - self.before.value) / (doubt + 1e-9)

    @property
    def top(self) -> float:
        """Where its axis ends."""
        return 1 if self.after.share else round_up(1.15 * max(self.before.value, self.after.value))

    @property
    def _pair(self) -> list[str]:
        """A real change is never printed as one figure twice."""
        for finer in range(3):
            pair = [in_figures(e.value, e.share, finer) for e in (self.before, self.after)]
            if pair[0] != pair[1] or not self.real:
                break
        return pair


@dataclass(frozen=True)
class Question:
    topic: str
    asks: str
    answer: str
    rows: tuple[Row, ...]
    mark: float | None = None
    """What luck alone would give."""

    @property
    def standing(self) -> Standing:
        verdicts = {row.verdict for row in self.rows}
        if any(row.real for row in self.rows):
            return "real"
        return "luck" if "luck" in verdicts else "same" if "same" in verdicts else ""

    @property
    def top(self) -> float:
        """Where an axis for all its rows ends."""
        ends = (each.high for row in self.rows for each in (row.before, row.after))
        return min(1, round_up(1.1 * max(self.mark or 0, *ends)))

    def shows(self, measure: str) -> bool:
        return any(row.name == measure for row in self.rows)


def rows_of(compared: Comparison) -> dict[str, Row]:
    before, changes = compared.before.measures, compared.changes
    return {
        name: Row(name, before[name], after, changes[name].verdict if compared.rules else "")
        for name, after in compared.after.measures.items()
    }


def headline(compared: Comparison, measure: str) -> str:
    """It leads with `measure`, unless only other things have really changed."""
    rows = rows_of(compared)
    asked = rows.get(measure) or rows["moves"]
    found = [row for row in rows.values() if row.real]
    if found:
        first = asked if asked.real else _foremost(found)
        more = len(found) - 1
        return first.words + (f", and {more} more real change{'s' * (more > 1)}" if more else "")
    if not compared.rules:
        return asked.words
    if all(row.verdict == "same" for row in rows.values()):
        return "No difference in any of these games"
    return f"No clear change{'' if compared.progress >= 1 else ' so far'}: it could all be luck"


def questions(compared: Comparison, seat: Callable[[int], str]) -> Iterator[Question]:
    """Those that mean something in this game. `seat` names one by its place in the order."""
    every, report = rows_of(compared), compared.after

    def about(topic: str) -> tuple[Row, ...]:
        return tuple(row for row in every.values() if row.after.topic == topic)

    if rows := about("own"):
        answer = _what_moved(rows) or f"{rows[0].title}: {rows[0].now}"
        yield Question("own", "What happens in a game?", answer, rows)
    if rows := about("seats"):
        answer = _fairness(compared, rows, seat)
        yield Question("seats", "Is it fair to every seat?", answer, rows, report.fair_share)
    yield Question("length", "How long is it?", _length(every["moves"]), about("length"))
    if rows := about("endings"):
        usual = max(rows, key=lambda row: row.after.value)
        answer = _what_moved(rows) or f"Most often: {_within(usual.title)} ({usual.now})"
        yield Question("endings", "How does it end?", answer, rows)
    if rows := about("skill"):
        answer = _skill(compared, rows[0])
        yield Question("skill", "Does skill matter?", answer, rows, report.skill_share)
    if row := every.get("lead_changes"):
        answer = _trend(row, "More often", "Less often", f"{row.now} times a game")
        yield Question("lead", "How often does the lead change?", answer, (row,))
    if row := every.get("comebacks"):
        never = row.after.value == 0
        answer = "Never in these games" if never else f"Yes, in {row.now} of games"
        answer = _trend(row, "More often", "Less often", f"{row.now} of games", answer)
        yield Question("comebacks", "Can the last player come back?", answer, (row,))


def _foremost(rows: list[Row]) -> Row:
    """A game lists its own measures with the weightiest first."""
    own = (row for row in rows if row.after.topic == "own")
    return next(own, max(rows, key=lambda row: row.size))


def _what_moved(rows: tuple[Row, ...]) -> str:
    if not (found := [row for row in rows if row.real]):
        return ""
    row = _foremost(found)
    return f"{row.title}: {row.verdict} from {row.was} to {row.now}"


def _trend(row: Row, more: str, less: str, now: str, usual: str = "") -> str:
    if not row.real:
        return usual or f"About {now}"
    return f"{more if row.verdict == 'up' else less}: {now}, {row.verdict} from {row.was}"


def _length(row: Row) -> str:
    return _trend(row, "Longer", "Shorter", f"{row.now} moves")


def _fairness(compared: Comparison, rows: tuple[Row, ...], seat: Callable[[int], str]) -> str:
    report = compared.after
    for odd, pick, how in ((report.favoured, max, "often"), (report.hindered, min, "seldom")):
        if found := [row for row in rows if row.name in odd]:
            row = pick(found, key=lambda row: row.after.value)
            return f"No: {_within(seat(rows.index(row)))} wins too {how} ({row.now})"
    return "No sign that any seat is better"


def _skill(compared: Comparison, row: Row) -> str:
    report = compared.after
    unsure = "No sign of it" if compared.progress >= 1 else "Too soon to tell"
    opening = {"up": "Yes", "down": "It backfires"}.get(report.skill or "", unsure)
    by_luck = per_cent(report.skill_share or 0)
    return f"{opening}: the best bot wins {row.now}, where luck would give {by_luck}"


def _within(title: str) -> str:
    """For the middle of a sentence."""
    return title if title[1:2].isupper() else title[:1].lower() + title[1:]
