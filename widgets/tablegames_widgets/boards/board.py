"""What a game supplies to be shown: a `Board`, and templates in its own folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from tablegames.engine import AnyGame, SeatId, Waiting
from tablegames.engine.table import Table

from .screen import Download
from .templates import own, render


@dataclass(frozen=True)
class Scene:
    """All that a template or an export is given. It holds a view, and never the state."""

    seat: SeatId
    view: Any
    waiting: Waiting
    names: Mapping[SeatId, str]
    draft: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def at(cls, table: Table, seat: SeatId) -> "Scene":
        names = {seat.id: seat.name for seat in table.seats}
        draft = table.draft(seat) if seat in names else {}
        return cls(seat, table.match.view(seat), table.match.waiting, names, draft)

    def who(self, seat: SeatId) -> Markup:
        return own(self.names[seat])


@dataclass(frozen=True)
class Export:
    """Something to download from a table, made from the audience's scene."""

    label: str
    make: Callable[[Scene], Download]


@dataclass(frozen=True)
class Board:
    """The game's folder also holds `table.html`, `seat.html`, `facilitator.html` and `rules.md`."""

    game: AnyGame
    blurb: str
    teaches: str
    players: str
    minutes: str
    projector: str = "Projector"
    again: str = "Play again"
    context: Callable[[Scene], Mapping[str, object]] = lambda scene: {}
    """More names for the templates, worked out from the scene."""
    exports: tuple[Export, ...] = ()
    sample: Callable[[], bytes] | None = None
    """A save to step through. Without one, bots play the demonstration."""
    seats_note: Callable[[int], str] = lambda count: ""

    def draw(self, part: str, scene: Scene) -> Markup:
        return render(
            f"{self.game.name}/{part}.html", **vars(scene), who=scene.who, **self.context(scene)
        )
