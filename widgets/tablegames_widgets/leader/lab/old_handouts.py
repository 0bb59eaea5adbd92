"""Handouts of version 1, in which pupils could only change chances, become the living lab's."""

import time
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from tablegames.engine import Refusal, Value, Words
from tablegames.leader import Colour, Rules
from tablegames.simulation.shares import Share
from tablegames.storage.seats import Name

from ...labs import Brief, Summary
from ...labs.activity.desks import Desk, Desks
from ...labs.activity.handouts import Handouts
from ...labs.activity.showing import Pick
from ...labs.records import HandIn
from .kind import LIVING, summary_of
from .plan import Plan

T = TypeVar("T")


class _Trial(Value):
    rules: Rules
    virus_wins: Share
    mean: tuple[float, ...]

    @property
    def summary(self) -> Summary:
        """No single run was kept, so its picture is of the average ending."""
        return summary_of(self.virus_wins, (self.mean,))


class _Handout(Value):
    number: int
    question: Words
    cells: dict[Colour, int]
    cards: int
    original: _Trial

    @property
    def start(self) -> Plan:
        rules, runs = self.original.rules, self.original.virus_wins.runs
        return Plan(
            preset="lesson",
            text=rules.to_text(),
            rules=rules,
            cells=self.cells,
            stimulation=self.cards,
            runs=runs,
            seed=0,
        )


class _Draft(Value):
    rules: Rules
    last_run: _Trial | None = None


class _Entry(Value):
    trial: _Trial
    file: Name = ""
    hidden: bool = False


def upgrade(handouts: Handouts) -> None:
    """Whatever cannot be read, having been edited by hand, is left where it is."""
    if not _read(handouts, "handouts", tuple[_Handout, ...]):
        return
    with handouts.store.transaction():
        preparing = handouts.preparing
        for old in _take(handouts, "handouts", tuple[_Handout, ...]) or ():
            with suppress(Refusal):
                _bring_in(handouts, old)
        if preparing:
            handouts.prepare(preparing.lab, preparing.brief)


def _bring_in(handouts: Handouts, old: _Handout) -> None:
    brief = Brief(old.start, f"Tweak the rules {old.number}", old.question, {"rules"})
    desks = handouts.desks(handouts.hand_out(LIVING, brief))
    prefix = f"{handouts.root}{old.number}/"
    keys = [
        key for part in ("entry/", "draft/") for key in handouts.store.keys("work", prefix + part)
    ]
    for who in dict.fromkeys(key.rpartition("/")[2] for key in keys):
        entry = _take(handouts, f"{old.number}/entry/{who}", _Entry)
        draft = _take(handouts, f"{old.number}/draft/{who}", _Draft)
        if entry or draft:
            desks.keep(Desk(who, 0, entry.file, entry.hidden) if entry else Desk(who))
            _fill(desks, who, old, entry, draft)
    showing = replace(handouts.showing, view="chart")
    enlarged = desks.all().get(_take(handouts, f"{old.number}/enlarged", str) or "")
    if enlarged and not enlarged.hidden and (work := desks.logbook(enlarged.key).work):
        showing = showing.only(Pick(enlarged.key, work.handed_in.number if work.handed_in else 0))
    handouts.show(showing)


def _fill(
    desks: Desks, who: str, old: _Handout, entry: _Entry | None, draft: _Draft | None
) -> None:
    bench = desks.bench_at(who, old.start)

    def keep(rules: Rules, trial: _Trial | None = None) -> None:
        bench.change(old.start.written(rules.to_text()))
        if trial:
            bench.logbook.rewrite(replace(bench.current, summary=trial.summary, progress=1))

    keep(old.original.rules, old.original)
    if entry:
        keep(entry.trial.rules, entry.trial)
        bench.logbook.update(handed_in=HandIn(bench.work.current, "", time.time()))
    if draft and draft.last_run:
        keep(draft.last_run.rules, draft.last_run)
    if draft:
        keep(draft.rules)


def _read(handouts: Handouts, key: str, shape: type[T]) -> T | None:
    with suppress(Refusal):
        return handouts.store.get("work", handouts.root + key, shape)
    return None


def _take(handouts: Handouts, key: str, shape: type[T]) -> T | None:
    found = _read(handouts, key, shape)
    if found is not None:
        handouts.store.delete("work", handouts.root + key)
    return found
