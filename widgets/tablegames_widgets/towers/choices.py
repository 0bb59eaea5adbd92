"""What the active player has picked so far: a room to build, or stamina to spend."""

from dataclasses import dataclass

from markupsafe import Markup

from tablegames.engine import AUDIENCE
from tablegames.towers import Room
from tablegames.towers.view import Odds, TowersView, Way

from ..boards import Scene
from ..boards.templates import act


@dataclass(frozen=True)
class Choices:
    """A seat keeps its picks in its draft. In the open, they are what the panel is showing."""

    scene: Scene

    @property
    def _view(self) -> TowersView:
        view: TowersView = self.scene.view
        return view

    @property
    def _go(self) -> str:
        """Names one decision, since what is showing can outlast it."""
        return f"{self._view.round}/{self._view.active}/{self._view.moves_left}"

    def _picked(self, name: str) -> object:
        picks = self.scene.showing if self.scene.seat == AUDIENCE else self.scene.draft
        return picks.get(name) if picks.get("go") == self._go else None

    def pick(self, **picks: int | str) -> Markup:
        """Attributes for a button."""
        picks = {"go": self._go, **picks}
        return act("show", choice=picks) if self.scene.seat == AUDIENCE else act("draft", **picks)

    @property
    def hand(self) -> tuple[Room, ...]:
        """Everybody saw what the active player bought. What they were dealt is a secret."""
        view = self._view
        if self.scene.seat != AUDIENCE:
            return view.hand
        built = {each.room.id for column in view.columns for each in column}
        bought = (sale.lot for sale in view.sales if sale.buyer == view.active)
        return tuple(view.lots[lot] for lot in bought if lot not in built)

    @property
    def room(self) -> Room | None:
        hand, picked = self.hand, self._picked("room")
        return next((room for room in hand if room.id == picked), hand[0] if hand else None)

    @property
    def climbs(self) -> list[Way]:
        return [way for way in self._view.ways if way.odds]

    @property
    def spends(self) -> list[int]:
        """Each amount of stamina that betters the odds of some climb, and 0."""
        return sorted(
            {odds_of(way, odds.stamina).stamina for way in self.climbs for odds in way.odds}
        )

    @property
    def stamina(self) -> int:
        picked = self._picked("stamina")
        return next((spend for spend in self.spends if spend == picked), 0)

    def odds(self, way: Way, stamina: int | None = None) -> Odds:
        return odds_of(way, self.stamina if stamina is None else stamina)


def odds_of(way: Way, stamina: int) -> Odds:
    """The best that this much stamina buys, at the lowest price: none is ever wasted."""
    affordable = (odds for odds in way.odds if odds.stamina <= stamina)
    return min(affordable, key=lambda odds: (odds.needs, odds.stamina))
