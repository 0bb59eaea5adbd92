"""The teacher's view of the step's cards: saved, being drafted and not begun."""

from collections.abc import Set

from tablegames.classroom.parties import parties
from tablegames.engine import Refusal

from ....cards import card_face
from ....cards.findings import Findings
from ....cards.review import VOTES, Review
from ....cards.voting import CardId
from ....cards.workshop import written
from ....web import Screen, render
from .cards import Cards, Made


class CardControls(Screen):
    on_drafts = False

    def __init__(self, cards: Cards, review: Review) -> None:
        self.cards = cards
        self.review = review
        self.findings = Findings(review.workshop)

    @property
    def topics(self) -> Set[str]:
        taught, step = self.cards.taught, self.cards.step
        return {*step.topics(taught), taught.shown_topic(step.id), *self.findings.topics}

    def render(self) -> str:
        cards, names, gallery = self.cards, self.cards.taught.names(), self.cards.gallery()
        makers: dict[str, tuple[Made, list[str]]] = {}
        for pupil in names:
            if (made := cards.of([pupil])) and made.withheld != "deleted":
                makers.setdefault(made.card.id, (made, []))[1].append(pupil)
        playable = {p for made, pupils in makers.values() if not made.withheld for p in pupils}
        drafts = {
            party.ids: cards.draft_of(party.ids)
            for party in parties(self.review.workshop.classroom.register)
        }
        shared = {each.id for each in gallery}
        shareable = (m.holding for m, _ in makers.values() if m.holding and not m.withheld)
        return render(
            "lessons/steps/card/controls.html",
            step=cards.step,
            kind=cards.kind,
            names=names,
            face_of=card_face,  # By its address, a picture is not sent again with each redraw.
            makers=list(makers.values()),
            on_drafts=self.on_drafts,
            drafts={party: draft for party, draft in drafts.items() if draft},
            idle=[party for party, draft in drafts.items() if not (draft or playable & set(party))],
            shown={made.card.id for _, made in cards.picked()},
            shared=shared,
            unshared={each.id: written(each) for each in shareable if each.id not in shared},
            shows_results=cards.shows_results,
            tally=self.review.tally,
            votes=VOTES,
            found=self.findings.of(each.card for each in gallery),
        )

    def do_look_at(self, drafts: bool) -> None:
        self.on_drafts = drafts

    def do_share(self, seen: dict[CardId, float]) -> None:
        self.review.share(seen)

    def do_hide(self, card: CardId) -> None:
        with self.cards.library.store.transaction():
            self.review.hide(card)
            for pupils, made in self.cards.picked():
                for pupil in pupils if made.card.id == card else ():
                    self.do_step_take_down(pupil)

    def do_results(self, on: bool) -> None:
        self.cards.show_results(on)

    def do_step_show(self, pupil: str, edition: int) -> None:
        self.cards.pick(pupil, edition)

    def do_step_take_down(self, pupil: str) -> None:
        self.cards.taught.pick(self.cards.step.id, pupil, on=False)

    def do_step_veto(self, pupil: str, vetoed: bool) -> None:
        with self.cards.library.store.transaction():
            made = self.cards.of([pupil])
            if made is None:
                raise Refusal("That card is no longer here.")
            self.do_step_take_down(pupil)
            self.cards.library.veto(made.card.id, vetoed)
