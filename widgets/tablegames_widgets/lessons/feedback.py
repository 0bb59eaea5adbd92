"""What a lesson says back. It is plain HTML, so it outlives the kernel and prints."""

from dataclasses import dataclass
from typing import Literal

from ..web import render
from ..web.cell_output import styled

Mood = Literal["right", "hint", "waiting", "news"]


@dataclass(frozen=True, repr=False)
class Feedback:
    mood: Mood
    heading: str
    text: str

    def __repr__(self) -> str:
        return f"{self.heading}: {self.text}"

    def _repr_html_(self) -> str:
        return styled(render("lessons/feedback.html", feedback=self))
