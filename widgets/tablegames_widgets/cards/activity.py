"""A class makes cards on its phones, and the teacher sees each as it comes in."""

from collections.abc import Set
from typing import Annotated

from msgspec import Meta

from tablegames.cards.records import AnyHolding
from tablegames.classroom import Classroom
from tablegames.engine import Refusal, require
from tablegames.engine.cards import Card

from ..boards import Activity
from ..web import Download, Screen, render
from ..web.limits import Allowances
from .design import Fields
from .exhibits import Exhibit
from .maker import KEPT_BOTH, Maker
from .printing import MAX_PRINTED, print_cards
from .workshop import MAX_CARDS_A_PUPIL, NAME, Workshop

SHOWN_AT_ONCE = 30
SAVED = "Saved. Your teacher can see it now."

SAVES = Allowances(at_once=30, a_second=0.1)
"""For each pupil, since every save can add a picture and a line of history."""


class PupilScreen(Maker):
    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.workshop = Workshop(classroom)
        self.pupil_id = pupil_id
        self.saved = ""
        """What to say in place of the form, just after a save."""
        try:
            self.do_edit(self.workshop.being_edited(pupil_id))
        except Refusal:
            self.do_new()

    @property
    def topics(self) -> Set[str]:
        return self.workshop.topics

    def render(self) -> str:
        if not self.editing and self.kind is not self.workshop.kind():
            self.do_new()
        return render(
            "cards/pupil.html",
            pupil=self.workshop.classroom.pupil(self.pupil_id),
            exhibits=[Exhibit.of(holding) for holding in self.workshop.cards_of(self.pupil_id)],
            most=MAX_CARDS_A_PUPIL,
            kind=self.kind,
            editing=self.editing,
            saved=self.saved,
            form=None if self.saved else self.form(),
        )

    def do_new(self) -> None:
        kind, self.editing, self.saved = self.workshop.kind(), "", ""
        self.workshop.edit(self.pupil_id, "")
        self.open_draft(kind, self.workshop.draft_place(self.pupil_id, kind.name), None)

    def do_edit(self, card: str) -> None:
        exhibit = Exhibit.of(self._own(card))
        self.editing, self.saved = card, ""
        self.workshop.edit(self.pupil_id, card)
        self.open_draft(exhibit.kind, self.workshop.draft_place(self.pupil_id, card), exhibit.card)

    def do_save(self, draft: str, card: Fields, over: float | None = None) -> None:
        self.take_in(draft, card)
        require(SAVES[self.pupil_id].take(), "That is a lot of saving. Wait a moment, and retry.")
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

    def do_discard(self) -> None:
        self.drop_draft()
        self.do_new()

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


class ProjectorScreen(Screen):
    """Only a card that the teacher has picked goes on the wall."""

    def __init__(self, classroom: Classroom) -> None:
        self.workshop = Workshop(classroom)

    @property
    def topics(self) -> Set[str]:
        return {*self.workshop.topics, self.workshop.shown_topic}

    def render(self) -> str:
        kind, shown = self.workshop.kind(), self.workshop.shown()
        examples = [Exhibit(kind, card) for card in kind.ready_made()[:3]]
        return render(
            "cards/projector.html",
            kind=kind,
            count=len(self.workshop.cards()),
            shown=shown and Exhibit.of(shown),
            examples=examples,
        )


class TeacherScreen(ProjectorScreen):
    at_most = SHOWN_AT_ONCE

    def render(self) -> str:
        cards, shown = self.workshop.cards(), self.workshop.shown()
        return render(
            "cards/teacher.html",
            kind=self.workshop.kind(),
            kinds=self.workshop.library.kinds.values(),
            exhibits=[Exhibit.of(holding) for holding in cards[: self.at_most]],
            count=len(cards),
            most=MAX_CARDS_A_PUPIL,
            shown=shown.id if shown else "",
        )

    def do_kind(self, kind: str) -> None:
        self.workshop.choose_kind(kind)

    def do_veto(self, card: str, vetoed: bool) -> None:
        self.workshop.library.veto(card, vetoed)

    def do_put_up(self, card: Annotated[str, Meta(max_length=40)]) -> None:
        self.workshop.show(card)

    def do_more(self) -> None:
        self.at_most += SHOWN_AT_ONCE

    def do_print(self) -> Download:
        exhibits = [each for each in map(Exhibit.of, self.workshop.cards()) if each.in_play]
        fits = len(exhibits) <= MAX_PRINTED
        require(fits, f"At most {MAX_PRINTED} cards print at once. Print them from the gallery.")
        return print_cards(exhibits)


ACTIVITY = Activity(
    name=NAME,
    title="Make cards",
    blurb="Pupils write and draw their own cards. You see each one, and can veto it.",
    for_teacher=TeacherScreen,
    for_pupil=PupilScreen,
    for_projector=ProjectorScreen,
)
