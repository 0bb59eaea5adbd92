"""The first half of a move, such as the card that is about to be placed."""

from dataclasses import dataclass

from markupsafe import Markup

from tablegames.engine import AUDIENCE

from ..boards import Scene
from ..web.templates import act


@dataclass(frozen=True)
class Picks:
    """A seat keeps its picks in its draft. In the open, they are what the panel is showing."""

    scene: Scene

    @property
    def go(self) -> str:
        """Names one decision. A game must say more if one step holds several."""
        return self.scene.waiting.step

    @property
    def in_the_open(self) -> bool:
        return self.scene.seat == AUDIENCE

    def picked(self, name: str) -> object:
        picks = self.scene.showing if self.in_the_open else self.scene.draft
        return picks.get(name) if picks.get("go") == self.go else None

    def pick(self, **picks: int | str) -> Markup:
        """Attributes for a button."""
        picks = {"go": self.go, **picks}
        return act("show", choice=picks) if self.in_the_open else act("draft", **picks)
