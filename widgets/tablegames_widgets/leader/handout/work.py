"""A class's handouts and what was handed in, as `work` documents. Earlier handouts are kept."""

from dataclasses import dataclass
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.classroom.register import MAX_PUPILS
from tablegames.engine import Refusal, Value, require
from tablegames.leader import Rules
from tablegames.storage.seats import MAX_NAME, Name, printable_name

from .trial import Handout, Trial, run_trial

NAME = "handout"

T = TypeVar("T")


class Draft(Value):
    rules: Rules
    last_run: Trial | None = None


class Entry(Value):
    trial: Trial
    file: Name = ""
    """What an uploaded rule set is called. A pupil's goes by their name in the register."""
    hidden: bool = False


@dataclass(frozen=True)
class Row:
    """An entry on the chart."""

    id: str
    name: str
    trial: Trial
    hidden: bool


class Work:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._store = classroom.store
        self._root = f"{classroom.id}/{NAME}/"
        self.handout_topic = f"work/{self._root}handouts"
        self.chart_topic = f"work/{self._root}chart"

    def handouts(self) -> tuple[Handout, ...]:
        return self._get("handouts", tuple[Handout, ...]) or ()

    def latest(self) -> Handout | None:
        return next(reversed(self.handouts()), None)

    def current(self) -> Handout:
        handout = self.latest()
        if handout is None:
            raise Refusal("No rules have been handed out yet.")
        return handout

    def hand_out(self, question: str, rules: Rules, cells: dict[str, int], cards: int) -> None:
        require(rules.lines, "There are no rules here, so nothing would ever happen.")
        require(sum(cells.values()) >= 2, "Start with at least two cells, so that they can meet.")
        original = run_trial(rules, cells, cards)
        with self._store.transaction():
            earlier = self.handouts()
            handout = Handout(len(earlier) + 1, " ".join(question.split()), cells, cards, original)
            self._put("handouts", (*earlier, handout))

    def draft(self, handout: Handout, pupil_id: str) -> Draft:
        kept = self._get(f"{handout.number}/draft/{pupil_id}", Draft)
        return kept or Draft(handout.original.rules)

    def keep_draft(self, handout: Handout, pupil_id: str, draft: Draft) -> None:
        self._put(f"{handout.number}/draft/{pupil_id}", draft)

    def entry(self, handout: Handout, entry_id: str) -> Entry | None:
        return self._get(f"{handout.number}/entry/{entry_id}", Entry)

    def hand_in(self, handout: Handout, entry_id: str, trial: Trial, file: str = "") -> None:
        """It takes the place of an earlier one, and stays hidden if that was."""
        with self._store.transaction():
            earlier = self.entry(handout, entry_id)
            self._enter(handout, entry_id, Entry(trial, file, bool(earlier and earlier.hidden)))

    def add_file(self, handout: Handout, name: str, rules: Rules) -> None:
        require(len(self.rows(handout)) < MAX_PUPILS, f"A chart holds {MAX_PUPILS} rule sets.")
        name = printable_name(name[:MAX_NAME]) or "A file"
        # A class's files often share a name, so only the very same upload counts as a repeat.
        if not any((row.name, row.trial.rules) == (name, rules) for row in self.rows(handout)):
            entry_id = f"file{len(self._entry_ids(handout))}"
            self.hand_in(handout, entry_id, handout.trial(rules), name)

    def hide(self, handout: Handout, entry_id: str, hidden: bool) -> None:
        with self._store.transaction():
            entry = self.entry(handout, entry_id)
            if entry is None:
                raise Refusal("That rule set is not on this chart.")
            self._enter(handout, entry_id, replace(entry, hidden=hidden))

    def rows(self, handout: Handout) -> list[Row]:
        """The virus's best first. What a pupil handed in stays after they are removed."""
        self.classroom.refresh()
        names = self.classroom.register.names()
        rows = [
            Row(entry_id, name, entry.trial, entry.hidden)
            for entry_id in self._entry_ids(handout)
            if (entry := self.entry(handout, entry_id))
            and (name := entry.file or names.get(entry_id))
        ]
        return sorted(rows, key=lambda row: (-row.trial.virus_wins.value, row.name, row.id))

    def enlarged(self, handout: Handout) -> str:
        return self._get(f"{handout.number}/enlarged", str) or ""

    def enlarge(self, handout: Handout, entry_id: str) -> None:
        self._put(f"{handout.number}/enlarged", entry_id)
        self._store.touch(self.chart_topic)

    def _enter(self, handout: Handout, entry_id: str, entry: Entry) -> None:
        self._put(f"{handout.number}/entry/{entry_id}", entry)
        self._store.touch(self.chart_topic)

    def _entry_ids(self, handout: Handout) -> list[str]:
        prefix = f"{self._root}{handout.number}/entry/"
        return [key.removeprefix(prefix) for key in self._store.keys("work", prefix)]

    def _get(self, key: str, shape: type[T]) -> T | None:
        try:
            return self._store.get("work", self._root + key, shape)
        except (msgspec.ValidationError, Refusal):
            return None  # It came from a class file that was edited by hand.

    def _put(self, key: str, value: object) -> None:
        self._store.put("work", self._root + key, value)
