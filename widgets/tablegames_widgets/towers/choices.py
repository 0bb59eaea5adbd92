"""What the active player has picked so far: a room to build, or stamina to spend."""

from tablegames.towers import Room
from tablegames.towers.view import Odds, TowersView, Way

from ..auction import Picks


class Choices(Picks):
    @property
    def _view(self) -> TowersView:
        view: TowersView = self.scene.view
        return view

    @property
    def go(self) -> str:
        return f"{self._view.round}/{self._view.active}/{self._view.moves_left}"

    @property
    def hand(self) -> tuple[Room, ...]:
        """Everybody saw what the active player bought. What they were dealt is a secret."""
        view = self._view
        if not self.in_the_open:
            return view.hand
        built = {each.room.id for column in view.columns for each in column}
        bought = (sale.lot for sale in view.sales if sale.buyer == view.active)
        return tuple(view.lots[lot] for lot in bought if lot not in built)

    @property
    def room(self) -> Room | None:
        hand, picked = self.hand, self.picked("room")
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
        picked = self.picked("stamina")
        return next((spend for spend in self.spends if spend == picked), 0)

    def odds(self, way: Way, stamina: int | None = None) -> Odds:
        return odds_of(way, self.stamina if stamina is None else stamina)


def odds_of(way: Way, stamina: int) -> Odds:
    """The best that this much stamina buys, at the lowest price: none is ever wasted."""
    affordable = (odds for odds in way.odds if odds.stamina <= stamina)
    return min(affordable, key=lambda odds: (odds.needs, odds.stamina))
