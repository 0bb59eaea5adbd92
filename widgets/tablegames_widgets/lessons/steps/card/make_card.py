"""Which kind of card, and for how many marks."""

from collections.abc import Iterator, Sequence, Set
from typing import TYPE_CHECKING, Annotated, Self

from markupsafe import Markup

from tablegames.engine.cards import Card
from tablegames.games import CARD_KINDS

from ....cards import card_face
from ....cards.findings import kept_finding
from ....cards.review import VOTES
from ....cards.voting import most_voted, results
from ....web import Screen, render
from ..fields import field
from ..step import Problem, Step
from .cards import Cards
from .controls import CardControls
from .screens import CardScreen, ClassCardScreen

if TYPE_CHECKING:
    from ...taught import ClassView, Slot, Taught


def _kinds() -> dict[str, str]:
    return {name: kind.label[0].upper() + kind.label[1:] for name, kind in CARD_KINDS.items()}


class MakeCard(Step, tag="card", kw_only=True):
    label = "Card"
    blurb = (
        "Each pupil writes and draws a card, which a later lab can test and a later game can deal."
    )
    wide = True

    card: Annotated[str, field("Kind of card", options=_kinds)]
    marks: Annotated[int, field("Marks", "With 0, it is not marked.", ge=0, le=100)] = 0

    @classmethod
    def blank(cls, step_id: str) -> Self:
        return cls(id=step_id, title="Make a card", card=next(iter(CARD_KINDS)), minutes=8)

    @property
    def out_of(self) -> int:
        return self.marks

    @property
    def marked_by_hand(self) -> bool:
        return self.marks > 0

    def card_of(self, slot: "Slot") -> Card | None:
        made = Cards(self, slot.taught).of(slot.pupils)
        return made.card if made and not made.withheld else None

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        return ["A card."], ()

    def screen(self, slot: "Slot") -> Screen:
        cards = Cards(self, slot.taught)
        return (
            ClassCardScreen(cards, slot, cards.review) if cards.review else CardScreen(cards, slot)
        )

    def topics(self, taught: "Taught") -> Set[str]:
        cards = Cards(self, taught)
        voting = (*cards.review.topics, cards.review.workshop.stirred_topic) if cards.review else ()
        return {cards.library.topic, cards.results_topic, *voting}

    def class_picture(self, view: "ClassView") -> Markup:
        cards = Cards(self, view.taught)
        shown, shared = cards.picked(), [each.card for each in cards.gallery()]
        review = cards.review if cards.shows_results else None
        if review and shared and not shown:
            judged = most_voted(review, shared)
            found = {c.id: line for c in judged if (line := kept_finding(review.workshop, c))}
            return results(review, judged, len(shared), found)
        return render(
            "lessons/steps/card/picture.html",
            view=view,
            shown=shown,
            examples=[card_face(card) for card in cards.kind.ready_made()[:3]],
            shared=len(shared),
            tally=review and review.tally,
            votes=VOTES,
        )

    def on_paper(self, slot: "Slot | None") -> Markup:
        made = slot and Cards(self, slot.taught).of(slot.pupils)
        return render("lessons/steps/card/paper.html", slot=slot, made=made)

    def for_teacher(self, taught: "Taught") -> Screen | None:
        cards = Cards(self, taught)
        return CardControls(cards, cards.review) if cards.review else None

    def mistakes(self) -> Iterator[Problem]:
        if self.card not in CARD_KINDS:
            yield ("card",), f"a card is one of {', '.join(CARD_KINDS)}"
