"""Choose rivals, and build a strategy from rows."""

import zlib
from collections.abc import Mapping
from typing import Literal, TypeVar

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.surgeon import rows as vocabulary
from tablegames.surgeon.contest import COPY, MAX_RIVALS, Contest, Outcome, RowsContest
from tablegames.surgeon.ready import READY
from tablegames.surgeon.rows import (
    FACTS,
    MAX_CONDITIONS,
    MAX_ROWS,
    READY_ROWS,
    Choice,
    Compare,
    Condition,
    FactName,
    Row,
)
from tablegames.surgeon.state import CURES_AT

from ...charts.standings import standings_chart
from ...labs import LabScreen, Results

C = TypeVar("C", bound=Contest)

RIVALS = {name: each.__doc__ for name, each in READY.items()} | {COPY: "Plays just as yours does."}


class ContestLab(LabScreen[C, Outcome]):
    def context(self, results: Results[C, Outcome]) -> Mapping[str, object]:
        shown = results.shown
        return {
            "contest": results.now.settings,
            "rivals": RIVALS,
            "most_rivals": MAX_RIVALS,
            "ready": READY,
            "chart": standings_chart(shown.result.standings) if shown and shown.result else "",
        }

    def do_seat(self, name: str, by: Literal[-1, 1]) -> None:
        require(name in RIVALS, "There is no such strategy.")
        seated = self.bench.settings.rivals
        counts = {each: seated.count(each) + by * (each == name) for each in RIVALS}
        rivals = tuple(each for each, count in counts.items() for _ in range(count))
        require(1 <= len(rivals) <= MAX_RIVALS, f"A race has from 1 to {MAX_RIVALS} rivals.")
        self.bench.adjust("rivals", rivals=rivals)


class RowsLab(ContestLab[RowsContest]):
    """An action names a row by its place and its mark, so a late one cannot hit another row."""

    template = "surgeon/contest/lab.html"

    def context(self, results: Results[RowsContest, Outcome]) -> Mapping[str, object]:
        outcome = results.now.result
        return {
            **super().context(results),
            "words": vocabulary,
            "cures_at": CURES_AT,
            "marks": [_mark(row) for row in results.now.settings.rows],
            "used": outcome.used if outcome else (),
        }

    def do_start_from(self, name: str) -> None:
        require(name in READY_ROWS, "There is no such strategy.")
        self.bench.adjust(rows=READY_ROWS[name])

    def do_add_row(self) -> None:
        """It begins as a card that no row plays yet, so that it does something."""
        rows = self.bench.settings.rows
        require(len(rows) < MAX_ROWS, f"A strategy can have at most {MAX_ROWS} rows.")
        unplayed = (each for each in vocabulary.CHOICES if all(row.choice != each for row in rows))
        self.bench.adjust(rows=(*rows, Row(next(unplayed, "roll"))))

    def do_remove_row(self, place: int, mark: int) -> None:
        self._row(place, mark)
        self._put(place)

    def do_move_row(self, place: int, mark: int, by: Literal[-1, 1]) -> None:
        row, rows = self._row(place, mark), list(self.bench.settings.rows)
        del rows[place]
        rows.insert(max(place + by, 0), row)
        self.bench.adjust("order", rows=tuple(rows))

    def do_choice(self, place: int, mark: int, choice: Choice) -> None:
        self._put(place, replace(self._row(place, mark), choice=choice))

    def do_add_condition(self, place: int, mark: int) -> None:
        row = self._row(place, mark)
        room = len(row.conditions) < MAX_CONDITIONS
        require(room, f"A row can have at most {MAX_CONDITIONS} conditions.")
        fact = next(name for name in FACTS if all(each.fact != name for each in row.conditions))
        self._put(place, replace(row, conditions=(*row.conditions, Condition.usual(fact))))

    def do_condition(
        self,
        place: int,
        mark: int,
        which: int,
        fact: FactName | Literal[""] | None = None,
        compare: Compare | None = None,
        number: int | None = None,
    ) -> None:
        """Change one part of a condition. No fact removes it."""
        row = self._row(place, mark)
        require(0 <= which < len(row.conditions), _CHANGED)
        conditions, old = list(row.conditions), row.conditions[which]
        if fact == "":
            del conditions[which]
        elif fact and fact != old.fact:
            conditions[which] = Condition.usual(fact)
        else:
            number = old.number if number is None else number
            conditions[which] = Condition(old.fact, compare or old.compare, number)
        self._put(place, replace(row, conditions=tuple(conditions)))

    def _row(self, place: int, mark: int) -> Row:
        rows = self.bench.settings.rows
        if 0 <= place < len(rows) and _mark(rows[place]) == mark:
            return rows[place]
        raise Refusal(_CHANGED)

    def _put(self, place: int, *instead: Row) -> None:
        rows = self.bench.settings.rows
        self.bench.adjust(rows=(*rows[:place], *instead, *rows[place + 1 :]))


_CHANGED = "That row has just changed. Look at it, and try again."


def _mark(row: Row) -> int:
    return zlib.crc32(msgspec.json.encode(row))
