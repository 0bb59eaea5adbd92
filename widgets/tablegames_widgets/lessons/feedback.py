"""What a lesson says back. It is plain HTML, so it outlives the kernel and prints."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from markupsafe import Markup

from ..boards import assets, render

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


def styled(body: Markup) -> str:
    """A cell's output with its own styles, since no widget need be on the page to bring them."""
    return str(render("lessons/output.html", style=_style(), body=body))


@cache
def _style() -> str:
    sheets = assets.STATIC / "theme.css", assets.PACKAGE / "lessons" / "outputs.css"
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
