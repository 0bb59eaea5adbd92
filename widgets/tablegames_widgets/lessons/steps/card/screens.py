"""The card maker within a step."""

from collections.abc import Set
from typing import TYPE_CHECKING

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.engine import require

from .... import site
from ....cards.design import Fields
from ....cards.maker import Maker
from ....cards.pupil_screen import ClassMaker, allow_a_save
from ....cards.review import VOTES, Review
from ....web import render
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
        return {self.draft_topic, *([self.cards.library.topic] if self._made else [])}

    def render(self) -> str:
        self._catch_up()
        made = self._made
        making = made is None or site.store().get(*self._kept_at, object) is not None
        return render(
            "lessons/steps/card/screen.html",
            slot=self.slot,
            made=made,
            tally=self.cards.review.tally(made.card) if made and self.cards.review else None,
            votes=VOTES,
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


class ClassCardScreen(ClassMaker, CardScreen):
    """In a class, the gallery is a tab beside the maker."""

    def __init__(self, cards: Cards, slot: "Slot", review: Review) -> None:
        super().__init__(cards, slot)
        self.review, self.pupil_id = review, min(slot.pupils)
        self._following: Set[str] = frozenset()

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *self.review.topics, *self._following}

    def render(self) -> str:
        cards, review, gallery = self.cards, self.review, self.cards.gallery()
        self._following = {cards.library.topic} if gallery else set()
        if in_gallery := cards.in_gallery(self.pupil_id):
            shown = cards.taught.shown_topic(cards.step.id)
            self._following |= {shown, review.voter_topic(self.pupil_id)}
            body = self.ballots(gallery, {made.card.id for _, made in cards.picked()})
        else:
            body = Markup(super().render())
            self._following |= {review.votes_topic(self._made.card.id)} if self._made else set()
        return render(
            "lessons/steps/card/in_class.html", in_gallery=in_gallery, gallery=gallery, body=body
        )

    def do_turn_to(self, gallery: bool) -> None:
        self.cards.turn(self.pupil_id, gallery)

    def drop_draft(self) -> None:
        super().drop_draft()
        self.review.workshop.stir()
