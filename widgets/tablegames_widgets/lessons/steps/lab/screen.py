"""The lab on a pupil's device, below what its goal makes of the latest try."""

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

from tablegames.engine import Refusal
from tablegames.storage.table import Table

from ....cards.pupil_screen import allow_a_save
from ....labs import LabScreen, Run
from ....web import Screen, render
from ....web.screen import Reply
from ..card.cards import Cards
from ..verdicts import Verdict
from .benches import bench_of, logbook_of, own_card, unfinished_game

if TYPE_CHECKING:
    from ...taught import Slot
    from .lab import Lab

MISSES_A_TRY = 4
"""To experiment is to miss, so only this many misses count as one wrong answer."""


class LabStepScreen(Screen):
    def __init__(self, step: "Lab", slot: "Slot") -> None:
        self.step = step
        self.slot = slot
        self._lab: LabScreen[Any, Any] | None = None
        self._watched: Set[str] = frozenset()
        self._awaited: Table | None = None
        self._judged: tuple[object, Verdict] | None = None

    @property
    def lab(self) -> LabScreen[Any, Any]:
        if self._lab is None:
            self._awaited = unfinished_game(self.step, self.slot)
            self._lab = self.step.lab_kind.screen(bench_of(self.step, self.slot))
        return self._lab

    @property
    def topics(self) -> Set[str]:
        game = [f"table/{self._awaited.id}"] if self._awaited else []
        return {*self._watched, *game, *(self._lab.topics if self._lab else ())}

    def render(self) -> str:
        try:
            if self._awaited and not unfinished_game(self.step, self.slot):
                self._lab = None
            if self.slot.watching:
                self._catch_up()
            verdict = self._judge(self.lab.bench.look().now)
            lab = self.lab.render()
        except Refusal as refusal:
            return render("lessons/steps/lab/closed.html", why=str(refusal))
        met = (each for each in self.slot.answer.tries if each.verdict.mood == "right")
        return render(
            "lessons/steps/lab/screen.html",
            step=self.step,
            slot=self.slot,
            lab=lab,
            met=next(met, None),
            verdict=verdict,
            retunable=self._is_retunable(),
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        reply = super().act(action, fields) if action == "retune" else self.lab.act(action, fields)
        self.slot.stir()
        return reply

    def do_retune(self) -> None:
        """Give their card the numbers that are on the bench, for a later game to deal."""
        own, to_card = own_card(self.step, self.slot), self.step.lab_kind.to_card
        if own is None or to_card is None:
            raise Refusal("You have no card to put these numbers on.")
        allow_a_save(self.slot.pupils[0])
        card = to_card(self.lab.bench.settings, own.card)
        Cards(own.step, self.slot.taught).retune(own.slot, card)
        self._lab = None

    def _is_retunable(self) -> bool:
        own, to_card = own_card(self.step, self.slot), self.step.lab_kind.to_card
        try:
            return bool(own and to_card and to_card(self.lab.bench.settings, own.card) != own.card)
        except Refusal:  # The bench has another card.
            return False

    def _catch_up(self) -> None:
        """The teacher looks at a copy of the pupil's bench."""
        book = logbook_of(self.step, self.slot)
        self._watched = {book.topic} if book else set()
        current = book and book.current
        if current and bytes(current.settings) != bytes(self.lab.bench.current.settings):
            self._lab = None

    def _judge(self, run: Run[Any, Any]) -> Verdict | None:
        """Only a finished result, of something that the pupil did if there is anything to do."""
        bench, slot = self.lab.bench, self.slot
        done = bench.work.made or not self.step.free or self.step.own_card
        if slot.watching or not (done and run.over and run.result is not None):
            return None
        if self._judged is None or self._judged[0] != run.settings:
            self._judged = run.settings, self.step.verdict(run.settings, run.result)
            self._keep(self._judged[1])
        return self._judged[1]

    def _keep(self, verdict: Verdict) -> None:
        slot, bench = self.slot, self.lab.bench
        counts = bench.work.made // MISSES_A_TRY > slot.answer.count
        if not slot.closed and (verdict.mood in ("right", "noted") or counts):
            if verdict.mood == "right":
                bench.end_gesture()
            found = self.lab.listed(bench.up_to_date(bench.current))
            changes = "; ".join(bench.changes)
            slot.record(
                f"{changes}. {found}" if changes else found, verdict, str(bench.work.current)
            )
