"""A class makes cards on its devices, tests them and votes on them."""

from tablegames.classroom import Classroom
from tablegames.sheets import write_csv

from ..boards import Activity
from ..web import Download
from .findings import kept_finding
from .projector_screen import ProjectorScreen
from .pupil_screen import PupilScreen
from .review import VOTES, Review
from .teacher_screen import TeacherScreen
from .workshop import NAME, Workshop


def _downloads(classroom: Classroom) -> list[Download]:
    workshop = Workshop(classroom)
    review = Review(workshop)
    rows: list[tuple[str | int, ...]] = []
    for pupil in classroom.register.pupils:
        comments = review.comments(pupil.id)
        for holding in workshop.cards_of(pupil.id):
            card, tally = holding.card, review.tally(holding.card)
            said = comments[card.id].text if card.id in comments else ""
            votes = (tally[vote] for vote in VOTES)
            rows.append((pupil.name, card.title, *votes, kept_finding(workshop, card), said))
    headings = ("pupil", "card", *map(str.lower, VOTES.values()), "bots", "comment")
    return [Download("votes.csv", write_csv([headings, *rows]))] if rows else []


ACTIVITY = Activity(
    name=NAME,
    title="Make cards",
    blurb="Pupils write, draw and test their own cards, vote on them, and then play them.",
    for_teacher=TeacherScreen,
    for_pupil=PupilScreen,
    for_projector=ProjectorScreen,
    downloads=_downloads,
)
