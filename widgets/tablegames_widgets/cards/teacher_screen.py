"""The teacher's page while a class makes cards."""

from collections.abc import Set
from typing import Any

from tablegames.engine import require

from ..web import Download, render
from .design import design_of
from .exhibits import Exhibit
from .printing import MAX_PRINTED, print_cards
from .progress import progress_in
from .projector_screen import ProjectorScreen
from .review import MAX_WORDS, NO_CARD, VOTES, Words
from .voting import CardId
from .workshop import MAX_CARDS_A_PUPIL, SHOWN_AT_ONCE, written


class TeacherScreen(ProjectorScreen):
    at_most = SHOWN_AT_ONCE
    on_drafts = False
    _commenting: tuple[str, str] | None = None
    """To which pupil, and about which card. Its form stays put while the cards move about."""

    @property
    def topics(self) -> Set[str]:
        classroom = self.workshop.classroom
        return {*super().topics, classroom.topic, f"presence/{classroom.id}"}

    def render(self) -> str:
        workshop, review = self.workshop, self.review
        cards, shown, gallery = workshop.cards(), workshop.shown(), review.gallery()
        listed, shared = cards[: self.at_most], {each.id for each in gallery}
        pupils = workshop.classroom.register.pupils
        connected = workshop.classroom.connected()
        return render(
            "cards/teacher.html",
            kind=workshop.kind(),
            kinds=workshop.library.kinds.values(),
            game=design_of(workshop.kind().card).playtest_game,
            playing=bool(workshop.classroom.register.tables),
            away=[each.name for each in pupils if each.id not in connected],
            brief=review.brief(),
            on_drafts=self.on_drafts,
            progress=progress_in(workshop),
            exhibits=[Exhibit.of(holding) for holding in listed],
            count=len(cards),
            most=MAX_CARDS_A_PUPIL,
            makers={card: each.id for each in pupils for card in workshop.ids_of([each.id])},
            shared=shared,
            unshared={h.id: written(h) for h in listed if not (h.vetoed or h.id in shared)},
            written=written,
            shown=shown.id if shown else "",
            shows_results=self.shows_results,
            tally=review.tally,
            votes=VOTES,
            found=self.findings.of(each.card for each in gallery),
            comments=review.comments,
            commenting=self._comment_form(),
            longest=MAX_WORDS,
        )

    def do_kind(self, kind: str) -> None:
        self.workshop.choose_kind(kind)

    def do_look_at(self, drafts: bool) -> None:
        self.on_drafts = drafts

    def do_brief(self, text: Words) -> None:
        self.review.set_brief(text)

    def do_write_to(self, pupil: str = "", card: CardId = NO_CARD) -> None:
        self._commenting = (pupil, card) if pupil else None

    def do_comment(self, pupil: str, card: CardId, text: Words) -> None:
        self.review.comment(pupil, card, text)
        self._commenting = None

    def do_veto(self, card: str, vetoed: bool) -> None:
        self.workshop.library.veto(card, vetoed)

    def do_share(self, seen: dict[CardId, float]) -> None:
        self.review.share(seen)

    def do_hide(self, card: CardId) -> None:
        with self.workshop.library.store.transaction():
            self.review.hide(card)
            if (shown := self.workshop.shown()) and shown.id == card:
                self.workshop.show("")

    def do_put_up(self, card: CardId, seen: float | None = None) -> None:
        """It joins the gallery too, so that the class can vote on it."""
        with self.workshop.library.store.transaction():
            if holding := self.workshop.library.find(card):
                unchanged = seen in (None, written(holding))
                require(unchanged, "That card has just been changed. Look at it again.")
                self.review.share({card: written(holding)})
            self.workshop.show(card)

    def do_results(self, on: bool) -> None:
        self.workshop.put("results", on)

    def do_more(self) -> None:
        self.at_most += SHOWN_AT_ONCE

    def do_print(self) -> Download:
        exhibits = [each for each in map(Exhibit.of, self.workshop.cards()) if each.in_play]
        fits = len(exhibits) <= MAX_PRINTED
        require(fits, f"At most {MAX_PRINTED} cards print at once. Print them from the gallery.")
        return print_cards(exhibits)

    def _comment_form(self) -> dict[str, Any] | None:
        classroom = self.workshop.classroom
        pupil, card = self._commenting or ("", "")
        if all(each.id != pupil for each in classroom.register.pupils):
            return None
        return {
            "pupil": pupil,
            "card": card,
            "name": classroom.called(pupil),
            "about": self.workshop.library.find(card),
            "before": self.review.comments(pupil).get(card),
        }
