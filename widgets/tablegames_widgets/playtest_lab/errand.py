"""Work that a page wants beside its bench's result: a curve, or one game to watch."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Any, Generic

import msgspec

from ..labs import Run, Summary
from ..labs.kind import R, S
from ..labs.workers import Job, workers


@dataclass(frozen=True)
class Chore(Generic[S, R]):
    """A task for the workers that leaves no try in a logbook."""

    name: str
    sharpen: Callable[[S, R | None], R]
    summary: Callable[[S, R], Summary] = lambda settings, result: Summary("")

    def write(self, settings: S) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(settings))


class Errand:
    """Only the latest counts. As at a bench, looking is what keeps it going."""

    def __init__(self, owner: str) -> None:
        self._owner = f"{owner}/errand"
        self._job: Job[Any, Any] | None = None

    @property
    def topics(self) -> Set[str]:
        return {self._job.topic} if self._job else set()

    def look(self, chore: Chore[S, R], settings: S) -> Run[S, R]:
        queue = workers(False)
        job = self._job = queue.job(chore, settings)
        queue.ask(self._owner, [job])
        return job.run

    def retry(self) -> None:
        if self._job:
            workers(False).retry(self._job)

    def drop(self) -> None:
        if self._job:
            self._job = None
            workers(False).ask(self._owner, ())
