"""What the teacher has chosen for the projector."""

from typing import Literal

from msgspec.structs import replace

from tablegames.engine import Value, require

MOST_SIDE_BY_SIDE = 6

View = Literal["question", "wall", "chart", "picks"]


class Pick(Value):
    desk: str
    number: int = 0
    """Of one try. With none, the projector follows whatever the desk is trying."""
    note_at: float | None = None
    """When the note that she chose was handed in, so that a later one is not shown unread."""


class Showing(Value):
    handout: int
    view: View = "question"
    page: int = 0
    picks: tuple[Pick, ...] = ()
    names: bool = True

    def has(self, desk: str) -> bool:
        return self.view == "picks" and any(pick.desk == desk for pick in self.picks)

    def only(self, pick: Pick) -> "Showing":
        return replace(self, view="picks", picks=(pick,))

    def beside(self, pick: Pick) -> "Showing":
        others = [each for each in self.picks if self.view == "picks" and each != pick]
        most = MOST_SIDE_BY_SIDE
        require(len(others) < most, f"At most {most} fit side by side. Take one down first.")
        return replace(self, view="picks", picks=(*others, pick))

    def without(self, desk: str) -> "Showing":
        picks = tuple(pick for pick in self.picks if pick.desk != desk)
        emptied = self.view == "picks" and not picks
        return replace(self, view="question" if emptied else self.view, picks=picks)
