"""A pupil's device: the maker, her card in the bots' lab, and the class's gallery."""

from collections import ChainMap
from collections.abc import Mapping, Set
from typing import Any

from markupsafe import Markup

from tablegames.cards.records import AnyHolding
from tablegames.classroom import Classroom
from tablegames.engine import Refusal, require
from tablegames.engine.cards import Card

from ..labs import Bench, Brief, LabScreen, Logbook
from ..web import render
from ..web.limits import Allowances
from ..web.screen import Reply
from .design import Fields, design_of
from .draft import Draft
from .exhibits import Exhibit
from .findings import start_with
from .maker import KEPT_BOTH, Maker
from .review import VOTES, Review, rules_of
from .voting import Voting
from .workshop import MAX_CARDS_A_PUPIL, Workshop

SAVED = "Saved. Your teacher can see it now."
MAKER, GALLERY = "maker", "gallery"

SAVES = Allowances(at_once=30, a_second=0.1)
"""For each pupil, since every save can add a picture and a line of history."""


def allow_a_save(pupil_id: str) -> None:
    require(SAVES[pupil_id].take(), "That is a lot of saving. Wait a moment, and retry.")


class ClassMaker(Voting, Maker):
    """A pupil's maker in a class, where the teacher's page follows her draft."""

    def _keep(self, draft: Draft) -> None:
        workshop = self.review.workshop
        with workshop.library.store.transaction():
            super()._keep(draft)
            workshop.stir()


class PupilScreen(ClassMaker):
    offers_test = True

    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.workshop = Workshop(classroom)
        self.review = Review(self.workshop)
        self.pupil_id = pupil_id
        self.saved = ""
        """What to say in place of the form, just after a save."""
        self.page = self.workshop.get(f"page/{pupil_id}", str) or MAKER
        """`MAKER`, `GALLERY`, or the id of the card that she is testing."""
        self._lab: LabScreen[Any, Any] | None = None
        self._following: Set[str] = frozenset()
        try:
            self._open(self.workshop.being_edited(pupil_id))
        except Refusal:
            self._begin()

    @property
    def topics(self) -> Set[str]:
        comments = map(self.review.comments_topic, self._party)
        return {*self.workshop.topics, *self.review.topics, *comments, *self._following}

    @property
    def _party(self) -> tuple[str, ...]:
        return self.workshop.classroom.party_of(self.pupil_id).ids

    def render(self) -> str:
        gallery, tested = self.review.gallery(), self._tested()
        if tested:
            body = self._test(tested)
        else:
            body = self._gallery(gallery) if self.page == GALLERY else self._maker(gallery)
        unread = [
            (comment, self.workshop.library.find(card_id))
            for pupil in self._party
            for card_id, comment in self.review.comments(pupil).items()
            if not comment.read
        ]
        return render(
            "cards/pupil.html",
            name=self.workshop.classroom.called(self.pupil_id),
            page=self.page,
            place=f"{self.page} {self.editing} {bool(self.saved)}",
            shared=len(gallery),
            unread=unread,
            body=body,
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if not self.can_do(action) and (tested := self._tested()):
            return self._lab_for(tested.card).act(action, fields)
        return super().act(action, fields)

    def do_turn_to(self, gallery: bool) -> None:
        self._turn_to(GALLERY if gallery else MAKER)

    def do_got_it(self, sent: float) -> None:
        for pupil in self._party:
            self.review.mark_read(pupil, sent)

    def do_new(self) -> None:
        self._begin()
        self._turn_to(MAKER)

    def do_edit(self, card: str) -> None:
        self._open(card)
        self._turn_to(MAKER)

    def do_save(
        self, draft: str, card: Fields, over: float | None = None, test: bool = False
    ) -> None:
        self.take_in(draft, card)
        allow_a_save(self.pupil_id)
        with self.workshop.library.store.transaction():
            if self.editing:
                holding = self.save_edit(self._own(self.editing), over, self._add_beside)
            else:
                holding = self.workshop.add(
                    self.pupil_id, self.kind, self.draft.finished(self.kind)
                )
        news = SAVED if self.editing in ("", holding.id) else KEPT_BOTH
        self.do_discard()
        self.saved = news
        if test and Exhibit.of(holding).testable:
            self._turn_to(holding.id)

    def do_discard(self) -> None:
        self.drop_draft()
        self.workshop.stir()
        self.do_new()

    def do_test(self, card: str) -> None:
        require(Exhibit.of(self._own(card)).testable, "Bots cannot test that card.")
        self._turn_to(card)

    def do_retune(self) -> None:
        """Give her card the numbers that are on the bench."""
        with self.workshop.library.store.transaction():
            if (tested := self._tested()) is None:
                raise Refusal("That card is no longer being tested.")
            allow_a_save(self.pupil_id)
            bench = self._lab_for(tested.card).bench
            assert bench.kind.to_card
            self.workshop.library.edit(tested.id, bench.kind.to_card(bench.settings, tested.card))

    def _maker(self, gallery: list[AnyHolding]) -> Markup:
        if not self.editing and self.kind is not self.workshop.kind():
            self._begin()
        own = self.workshop.cards_of(self.pupil_id)
        self._following = {self.draft_topic, *(self.review.votes_topic(each.id) for each in own)}
        return render(
            "cards/pupil_maker.html",
            brief=self.review.brief(),
            exhibits=[Exhibit.of(holding) for holding in own],
            shared={each.id for each in gallery},
            comments=ChainMap(*map(self.review.comments, self._party)),
            tally=self.review.tally,
            votes=VOTES,
            most=MAX_CARDS_A_PUPIL,
            kind=self.kind,
            editing=self.editing,
            saved=self.saved,
            form=None if self.saved else self.form(),
        )

    def _gallery(self, gallery: list[AnyHolding]) -> Markup:
        shown = self.workshop.shown()
        self._following = {self.workshop.shown_topic, self.review.voter_topic(self.pupil_id)}
        return self.ballots(gallery, {shown.id} if shown else set())

    def _test(self, tested: AnyHolding) -> Markup:
        lab = self._lab_for(tested.card)
        body, self._following = lab.render(), lab.topics
        return render("cards/pupil_test.html", card=tested.card, bench=lab.bench, lab=body)

    def _tested(self) -> AnyHolding | None:
        """None too if the card has since been vetoed, signed or deleted."""
        own = self.workshop.cards_of(self.pupil_id)
        return next((h for h in own if h.id == self.page and Exhibit.of(h).testable), None)

    def _lab_for(self, card: Card) -> LabScreen[Any, Any]:
        lab = design_of(type(card)).bots_lab
        assert lab
        start = start_with(lab, card)
        if self._lab is None or self._lab.bench.brief.start != start:
            key = self.workshop.bench_key(self.pupil_id, f"{card.id}-{rules_of(card):08x}")
            brief = Brief(start, free={"numbers"}, in_lesson=True)
            self._lab = lab.screen(Bench(lab, brief, Logbook.in_store(key, kind="work")))
        return self._lab

    def _turn_to(self, page: str) -> None:
        if page != self.page:
            self.workshop.put(f"page/{self.pupil_id}", page)
        self.page = page

    def _begin(self) -> None:
        kind, self.editing, self.saved = self.workshop.kind(), "", ""
        self.workshop.edit(self.pupil_id, "")
        self.open_draft(kind, self.workshop.draft_place(self.pupil_id, kind.name), None)

    def _open(self, card_id: str) -> None:
        exhibit = Exhibit.of(self._own(card_id))
        self.editing, self.saved = card_id, ""
        self.workshop.edit(self.pupil_id, card_id)
        place = self.workshop.draft_place(self.pupil_id, card_id)
        self.open_draft(exhibit.kind, place, exhibit.card)

    def _add_beside(self, card: Card) -> AnyHolding:
        require(
            len(self.workshop.cards_of(self.pupil_id)) < MAX_CARDS_A_PUPIL,
            "You have no room for both. See the other version, then replace it or discard yours.",
        )
        return self.workshop.add(self.pupil_id, self.kind, card)

    def _own(self, card_id: str) -> AnyHolding:
        for holding in self.workshop.cards_of(self.pupil_id):
            if holding.id == card_id and holding.prototype:
                return holding
        raise Refusal("You can only edit your own cards, until they are signed.")
