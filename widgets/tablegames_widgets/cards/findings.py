"""What bots make of a class's cards. Each gets the same test, whose result stays with the class."""

from collections.abc import Iterable, Set
from contextlib import suppress
from typing import Any, Literal

from tablegames.engine import Refusal, Value
from tablegames.engine.cards import Card

from ..labs.kind import AnyLab
from ..labs.workers import Job, workers
from .design import design_of
from .review import rules_of
from .workshop import Workshop

AT_ONCE = 2
"""Each card under test redraws the page several times a second."""
TESTING, UNTESTABLE = "Playing it", "No result"


class _Found(Value):
    rules: int
    headline: str
    version: Literal[1] = 1


def start_with(lab: AnyLab, card: Card) -> Value:
    assert lab.from_card
    start: Value = lab.from_card(lab.briefs()[0].start, card)
    return start


def kept_finding(workshop: Workshop, card: Card) -> str:
    found = workshop.get(f"found/{card.id}", _Found)
    return found.headline if found and found.rules == rules_of(card) else ""


class Findings:
    """The tests go on while a page follows its `topics`."""

    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.topics: Set[str] = frozenset()

    def of(self, cards: Iterable[Card]) -> dict[str, str]:
        """A line for each card of a kind that bots test, by its id."""
        lines: dict[str, str] = {}
        pending: list[Job[Any, Any]] = []
        for card in cards:
            if (lab := design_of(type(card)).bots_lab) is None:
                continue
            lines[card.id] = kept_finding(self.workshop, card)
            if lines[card.id]:
                continue
            queue = workers(lab.in_processes)
            job = queue.job(lab, start_with(lab, card))
            run = job.run
            lines[card.id] = UNTESTABLE if run.failure else TESTING
            if run.over and run.summary:
                lines[card.id] = run.summary.headline
                self._keep(card, run.summary.headline)
            elif not run.over and len(pending) < AT_ONCE:
                pending.append(job)
                queue.ask(self.workshop.topic("found"), tuple(pending))
        self.topics = {job.topic for job in pending}
        return lines

    def _keep(self, card: Card, headline: str) -> None:
        with suppress(Refusal):  # A full disk is no reason to hide a result.
            self.workshop.put(f"found/{card.id}", _Found(rules_of(card), headline))
            self.workshop.stir()
