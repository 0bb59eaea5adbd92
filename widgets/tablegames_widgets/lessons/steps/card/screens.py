"""The card maker within a step, and the teacher's view of what it has made."""

from collections.abc import Set
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tablegames.engine import Refusal, require

from .... import site
from ....cards.design import Fields
from ....cards.maker import Maker
from ....cards.pupil_screen import allow_a_save
from ....web import Screen, render
from .cards import Cards, Made

if TYPE_CHECKING:
    from ...taught import Slot


class CardScreen(Maker):
    """One card for each pupil or pair. The maker is open until it is saved, and for an edit."""

    def __init__(self, cards: Cards, slot: "Slot") -> None:
        self.cards = cards
        self.slot = slot
        self._kept_at = cards.draft_place(slot.pupils)
        self._catch_up()

    @property
    def topics(self) -> Set[str]:
        return {"/".join(self._kept_at), *([self.cards.library.topic] if self._made else [])}

    def render(self) -> str:
        self._catch_up()
        made = self._made
        making = made is None or site.store().get(*self._kept_at, object) is not None
        return render(
            "lessons/steps/card/screen.html",
            slot=self.slot,
            made=made,
            tested=any(getattr(step, "own_card", False) for step in self.slot.taught.steps),
            form=self.form() if making else None,
        )

    def do_save(self, draft: str, card: Fields) -> None:
        self._catch_up()
        self.take_in(draft, card)
        allow_a_save(self.slot.pupils[0])
        with site.store().transaction():
            self.cards.keep(self.slot, self.draft.finished(self.kind))
            self.drop_draft()
        self._catch_up()

    def do_change_card(self) -> None:
        self._catch_up()
        made, draft = self._made, self.draft
        if made and not made.withheld and draft.picture and not draft.drawing:
            draft = replace(draft, picture=self.cards.shelved_picture(made))
        self._keep(draft)

    def do_discard(self) -> None:
        self.drop_draft()
        self._catch_up()

    def do_shelve(self) -> None:
        require(not self.slot.taught.classroom, "Your card is in the library already.")
        self.cards.shelve(self.slot)

    def do_revise(self, draft: str, card: Fields, maker: str = "") -> None:
        super().do_revise(draft, card)
        self.slot.stir()

    def _catch_up(self) -> None:
        """With the draft as it is kept, which another tab may have changed."""
        self._made: Made | None = self.cards.of(self.slot.pupils)
        start = self._made.card if self._made and self._made.withheld != "deleted" else None
        self.open_draft(self.cards.kind, self._kept_at, start)


class CardControls(Screen):
    def __init__(self, cards: Cards) -> None:
        self.cards = cards

    @property
    def topics(self) -> Set[str]:
        taught, step = self.cards.taught, self.cards.step
        return {self.cards.library.topic, taught.shown_topic(step.id)}

    def render(self) -> str:
        cards, names = self.cards, self.cards.taught.names()
        makers: dict[str, tuple[Made, list[str]]] = {}
        for pupil in names:
            if (made := cards.of([pupil])) and made.withheld != "deleted":
                makers.setdefault(made.card.id, (made, []))[1].append(pupil)
        shown = {made.card.id for _, made in cards.picked()}
        return render(
            "lessons/steps/card/controls.html", makers=makers.values(), names=names, shown=shown
        )

    def do_step_show(self, pupil: str, edition: int) -> None:
        self.cards.pick(pupil, edition)

    def do_step_take_down(self, pupil: str) -> None:
        self.cards.taught.pick(self.cards.step.id, pupil, on=False)

    def do_step_veto(self, pupil: str, vetoed: bool) -> None:
        with site.store().transaction():
            made = self.cards.of([pupil])
            if made is None:
                raise Refusal("That card is no longer here.")
            self.do_step_take_down(pupil)
            self.cards.library.veto(made.card.id, vetoed)
