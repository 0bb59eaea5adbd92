"""The brief, a card that the teacher has picked, or the class's votes beside the bots' findings."""

from collections.abc import Set

from tablegames.classroom import Classroom

from ..web import Screen, render
from .exhibits import Exhibit
from .findings import Findings
from .review import VOTES, Review
from .voting import most_voted, results
from .workshop import Workshop


class ProjectorScreen(Screen):
    """Only a card that the teacher has shared goes on the wall."""

    def __init__(self, classroom: Classroom) -> None:
        self.workshop = Workshop(classroom)
        self.review = Review(self.workshop)
        self.findings = Findings(self.workshop)

    @property
    def topics(self) -> Set[str]:
        workshop = self.workshop
        own = (workshop.shown_topic, workshop.topic("results"), workshop.stirred_topic)
        return {*workshop.topics, *self.review.topics, *self.findings.topics, *own}

    @property
    def shows_results(self) -> bool:
        """They wait for the teacher, so that they sway no vote."""
        return bool(self.workshop.get("results", bool))

    def render(self) -> str:
        kind, shown, gallery = self.workshop.kind(), self.workshop.shown(), self.review.gallery()
        cards = [each.card for each in ([shown] if shown else gallery)]
        judged = most_voted(self.review, cards) if self.shows_results else []
        found = self.findings.of(judged)
        return render(
            "cards/projector.html",
            kind=kind,
            brief=self.review.brief(),
            count=len(self.workshop.cards()),
            shared=len(gallery),
            shown=shown and Exhibit.of(shown),
            examples=[Exhibit(kind, card) for card in kind.ready_made()[:3]],
            judged=judged,
            results=results(self.review, judged, len(gallery), found),
            tally_of=self.review.tally,
            found=found,
            votes=VOTES,
        )
