"""The gallery and its vote, which the activity and a lesson's card step each build on."""

from collections.abc import Mapping, Sequence, Set
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta

from tablegames.cards.records import AnyHolding
from tablegames.engine.cards import Card

from ..web import Screen, render
from .exhibits import Exhibit
from .review import VOTES, Review, Vote
from .workshop import SHOWN_AT_ONCE

CardId = Annotated[str, Meta(max_length=40)]

ROWS = 6
"""As many as the back row can read."""


class Voting(Screen):
    """A pupil's side. It follows nobody else's votes, which would redraw every phone."""

    review: Review
    pupil_id: str
    at_most = SHOWN_AT_ONCE

    def ballots(self, gallery: Sequence[AnyHolding], shown: Set[str]) -> Markup:
        """Those that are `shown` on the projector come first, and her own last."""
        workshop = self.review.workshop
        own = workshop.ids_of(workshop.classroom.party_of(self.pupil_id).ids)
        ordered = sorted(gallery, key=lambda each: (each.id not in shown, each.id in own))
        return render(
            "cards/pupil_gallery.html",
            exhibits=[Exhibit.of(holding) for holding in ordered[: self.at_most]],
            more=len(gallery) > self.at_most,
            shown=shown,
            own=own,
            voted=lambda card: self.review.votes(card).get(self.pupil_id),
            votes=VOTES,
        )

    def do_vote(self, card: str, vote: Vote) -> None:
        self.review.vote(self.pupil_id, card, vote)

    def do_more(self) -> None:
        self.at_most += SHOWN_AT_ONCE


def most_voted(review: Review, cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: -review.tally(card).total())[:ROWS]


def results(
    review: Review, judged: Sequence[Card], shared: int, found: Mapping[str, str]
) -> Markup:
    """For the projector: the votes on some of the shared cards, beside the bots' finding."""
    return render(
        "cards/results.html",
        judged=judged,
        shared=shared,
        tally_of=review.tally,
        found=found,
        votes=VOTES,
    )
