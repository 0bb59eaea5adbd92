"""One open lab: its settings, every way of changing them, and their result so far."""

import hashlib
import math
import time
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, require
from tablegames.sheets import write_csv
from tablegames.simulation.shares import per_cent

from ..web import Download, wording
from .kind import Brief, LabKind, R, Rows, S
from .logbook import Logbook
from .records import HandIn, Try, Work
from .workers import UNWATCHED_SECONDS, Job, Run, digest, workers

GESTURE_SECONDS = 1.5
"""Changes made by one gesture, with no longer pause than this, are one try."""
FAR_SHARPER = 4
MAX_NOTE = 2_000
MAX_DRAFT = 50_000


@dataclass(frozen=True)
class Results(Generic[S, R]):
    """What there is to show at one moment."""

    now: Run[S, R]
    shown: Run[S, R] | None
    """`now` once it has a result. Until then the one before, so that the page does not jump."""
    pinned: Run[S, R] | None
    stopped: bool

    @property
    def stale(self) -> bool:
        return self.shown is not None and self.shown is not self.now

    @property
    def busy(self) -> bool:
        return not self.now.over and not self.stopped


class Bench(Generic[S, R]):
    """Its logbook is the truth, so two benches on one logbook stay in step."""

    longest_note = MAX_NOTE

    def __init__(
        self,
        kind: LabKind[S, R],
        brief: Brief[S],
        logbook: Logbook | None = None,
        hands_in: bool = False,
        pupils: tuple[str, ...] = (),
        classroom: Classroom | None = None,
    ) -> None:
        kind.load()
        self.kind = kind
        self.brief = brief
        self.logbook = logbook or Logbook.in_memory()
        self.hands_in = hands_in
        self.pupils = pupils
        """The ids of the pupil or pair whose bench it is, in `classroom`."""
        self.classroom = classroom
        self.on_change: list[Callable[[], None]] = []
        """Each is called when this bench has moved to other settings."""
        self._workers = workers(kind.in_processes)
        self._jobs: dict[bytes, Job[S, R]] = {}
        """Of the current try and the pinned one, by their settings as stored."""
        self._shown: Run[S, R] | None = None
        self._stopped: Job[S, R] | None = None
        self._open()

    @property
    def topics(self) -> Set[str]:
        return {self.logbook.topic, *(job.topic for job in self._jobs.values())}

    @property
    def scope(self) -> str:
        """Its name on a page. A logbook's key may hold a class's id, which no pupil is told."""
        name = self.logbook.browser_key or self.logbook.topic
        return hashlib.sha256(name.encode()).hexdigest()[:12]

    @property
    def work(self) -> Work:
        if self.logbook.work is None:  # It has been cleared while this page was open.
            self._open()
        return self.logbook.work or Work()

    @property
    def current(self) -> Try:
        return self._try(self.work.current)

    @property
    def settings(self) -> S:
        return self._job(self.current).run.settings

    @property
    def changes(self) -> list[str]:
        return self.kind.changes(self.brief.start, self.settings)

    @property
    def draft(self) -> str:
        return self.work.draft

    def up_to_date(self, kept: Try) -> Try:
        """With the sharpest summary that this bench has seen, so that a page tells one story."""
        shown = self._shown
        if shown and kept.number == self.work.current and shown.settings is self.settings:
            return replace(kept, summary=shown.summary, progress=shown.progress)
        return kept

    @property
    def can_change(self) -> bool:
        return self.brief.free is None or bool(self.brief.free) or not self.brief.in_lesson

    def is_free(self, control: str) -> bool:
        return self.brief.free is None or control in self.brief.free

    def check(self, settings: S) -> None:
        for control in self.kind.controls:
            if not self.is_free(control.name):
                same = control.value(settings) == control.value(self.brief.start)
                require(same, f"Your teacher has fixed “{control.label}” for this lab.")
        self.kind.admit(settings)

    def adjust(self, gesture: str = "", **fields: object) -> None:
        with self.logbook.transaction():
            self._record(replace(self.settings, **fields), gesture)
        self._moved()

    def change(self, settings: S, gesture: str = "") -> None:
        with self.logbook.transaction():
            self._record(settings, gesture)
        self._moved()

    def go_back(self, number: int) -> None:
        with self.logbook.transaction():
            self.check(self.kind.read(self._try(number).settings))
            self._summarise(self.current, partly=True)
            self.logbook.update(current=number)
        self._moved()

    def pin(self, pinned: bool = True) -> None:
        with self.logbook.transaction():
            self.logbook.update(pinned=self.work.current if pinned else None)

    def end_gesture(self) -> None:
        """Keep the present try as it is, even if its slider is still being dragged."""
        with self.logbook.transaction():
            self.logbook.rewrite(replace(self.current, gesture=""))

    def keep_draft(self, text: str) -> None:
        """Text that cannot be run yet, such as rules with a mistake in them."""
        require(len(text) <= MAX_DRAFT, f"That can be at most {MAX_DRAFT:,} characters long.")
        if text != self.draft:
            self.logbook.update(draft=text)

    def hand_in(self, note: str = "") -> None:
        require(self.hands_in, "There is nobody to hand this in to.")
        require(len(note) <= MAX_NOTE, f"A note can be at most {MAX_NOTE:,} characters long.")
        with self.logbook.transaction():
            self._summarise(self.current, partly=True)
            self.logbook.update(handed_in=HandIn(self.work.current, note.strip(), time.time()))

    def stop(self) -> None:
        """Sharpen these settings no further."""
        self._stopped = self._job(self.current)
        self._workers.ask(self.logbook.topic, ())

    def carry_on(self) -> None:
        """After a stop, or a failure."""
        self._stopped = None
        self._workers.retry(self._job(self.current))
        self._ask()

    def look(self) -> Results[S, R]:
        """Looking is what keeps the work going."""
        job, pinned = self._ask()
        now, before = job.run, pinned.run if pinned else None
        with suppress(Refusal):  # A full disk is no reason to hide a result.
            for number in filter(None, (self.work.current, self.work.pinned)):
                self._summarise(self._try(number))
        if now.result is not None or now.failure:
            self._shown = None if now.failure else now
        before = before if before and before.result is not None else None
        return Results(now, self._shown, before, stopped=job is self._stopped and not now.over)

    def result(self, timeout: float | None = None) -> R:
        """Wait until the present settings, and any that are pinned, are fully worked out."""
        self._stopped = None
        run = self._wait(lambda run: run.over, timeout)
        if run.result is None:
            raise Refusal(run.failure)
        return run.result

    def first_picture(self, timeout: float | None = None) -> Run[S, R]:
        """Wait until there is something to show, if only a failure."""
        return self._wait(lambda run: run.over or run.result is not None, timeout)

    def csv(self, chart: str = "", rows_of: Rows[S, R] | None = None) -> Download:
        """The kind's rows, or those of one named chart, below the settings that made them."""
        run = self._job(self.current).run
        if (result := run.result) is None:
            raise Refusal("There is no result to download yet.")
        kind, settings = self.kind, run.settings
        about: list[tuple[str, str]] = [
            ("Lab", kind.title),
            ("Question", self.brief.question),
            ("Result", run.summary.headline if run.summary else ""),
            ("Worked out so far", "" if run.over else per_cent(run.progress)),
            *(("Changed", words) for words in self.changes or ["nothing"]),
            *((control.label, control.in_words(settings)) for control in kind.controls),
        ]
        rows = [*(row for row in about if row[1]), (), *(rows_of or kind.rows)(settings, result)]
        worded = [[_worded(cell, kind.game) for cell in row] for row in rows]
        name = "-".join(filter(None, (kind.name, "try", str(self.work.current), chart)))
        return Download(f"{name}.csv", write_csv(worded))

    def _wait(self, enough: Callable[[Run[S, R]], bool], timeout: float | None) -> Run[S, R]:
        """It asks again and again, as no page may be looking. A caller who holds the store's lock
        keeps every page waiting too."""
        began, patience = time.monotonic(), min(UNWATCHED_SECONDS / 4, timeout or math.inf)
        while True:
            job, pinned = self._ask()
            jobs = filter(None, (job, pinned))
            if all(self._workers.wait(each, patience, enough) for each in jobs):
                self._summarise(self.current)
                return job.run
            if timeout is not None and time.monotonic() - began >= timeout:
                raise TimeoutError(f"The lab was still working after {timeout} seconds.")

    def _open(self) -> None:
        """Begin at the start, unless there is work to carry on that the brief still allows."""
        start = digest(self.kind, self.brief.start)[:16]
        with self.logbook.transaction():
            work = self.logbook.work or Work()
            if work.start != start or not self._allows(work.current):
                self.logbook.add(self._new_try(self.brief.start))
                self.logbook.update(start=start)
            if work.pinned and not self._allows(work.pinned):
                self.pin(False)

    def _allows(self, number: int) -> bool:
        try:
            settings = self.kind.read(self._try(number).settings)
            if settings != self.brief.start:
                self.check(settings)
        except Refusal:
            return False
        return True

    def _try(self, number: int) -> Try:
        found = self.logbook.get(number)
        if found is None:
            raise Refusal("That try is no longer kept.")
        return found

    def _new_try(self, settings: S, parent: Try | None = None, gesture: str = "") -> Try:
        kind, now = self.kind, time.time()
        before = self._job(parent).run.settings if parent else settings
        return Try(
            number=0,
            began=max(now, parent.began + 0.001) if parent else now,  # Windows' clock is coarse.
            at=now,
            settings=kind.write(settings),
            changes=tuple(kind.changes(self.brief.start, settings)),
            step=tuple(kind.changes(before, settings)),
            parent=parent.number if parent else None,
            gesture=gesture,
        )

    def _record(self, settings: S, gesture: str) -> None:
        if settings == self.settings:
            return
        self.check(settings)
        last, book = self.current, self.logbook
        goes_on = gesture and gesture == last.gesture and time.time() - last.at < GESTURE_SECONDS
        if goes_on and last.number == self.work.numbers[-1] and not book.is_marked(last.number):
            new = self._new_try(settings, book.get(last.parent or 0), gesture)
            book.rewrite(replace(new, number=last.number, began=last.began))
            book.update()
        else:
            new = self._new_try(settings, last, gesture)
            self._summarise(self.current, partly=True)
            book.add(new)

    def _moved(self) -> None:
        self._stopped = None
        self._ask()
        for tell in self.on_change:
            tell()

    def _job(self, of: Try) -> Job[S, R]:
        key = bytes(of.settings)
        if key not in self._jobs:
            self._jobs[key] = self._workers.job(self.kind, self.kind.read(key))
        return self._jobs[key]

    def _ask(self) -> tuple[Job[S, R], Job[S, R] | None]:
        with self.logbook.lock:
            work = self.work
            tries = [self._try(number) for number in (work.current, work.pinned) if number]
            jobs = [self._job(each) for each in tries]
            self._jobs = {bytes(each.settings): job for each, job in zip(tries, jobs, strict=True)}
            self._workers.ask(self.logbook.topic, () if jobs[0] is self._stopped else jobs)
        return jobs[0], jobs[1] if work.pinned else None

    def _summarise(self, of: Try, partly: bool = False) -> None:
        """Most pictures are not worth a write: only the first, the last, and any far sharper."""
        run = self._job(of).run
        worth_it = partly or run.over or run.progress >= FAR_SHARPER * of.progress
        sharper = of.summary is None or (run.progress > of.progress and worth_it)
        if run.summary and sharper:
            with self.logbook.transaction():
                if self.logbook.get(of.number) == of:
                    self.logbook.rewrite(replace(of, summary=run.summary, progress=run.progress))


def _worded(cell: str | float, game: str) -> str | float:
    return wording.worded(cell, game) if isinstance(cell, str) else cell
