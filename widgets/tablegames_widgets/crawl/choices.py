"""Which location the placer has picked so far."""

from tablegames.crawl import CrawlView, Location
from tablegames.crawl.challenge import odds
from tablegames.crawl.view import Held

from ..auction import Picks


class Choices(Picks):
    @property
    def hand(self) -> tuple[Held, ...]:
        """Everybody saw what the placer bought. What they were dealt is a secret."""
        view: CrawlView = self.scene.view
        if not self.in_the_open:
            return view.hand
        hero, placed = view.players[view.active].hero, {tile.card.id for tile in view.tiles}
        assert hero is not None
        bought = (each.card for each in view.purchases if each.buyer in view.asked)
        return tuple(
            Held(card, odds(hero, card, view.stakes.dice))
            for card in bought
            if isinstance(card, Location) and card.id not in placed
        )

    @property
    def card(self) -> Location:
        cards, picked = [held.card for held in self.hand], self.picked("card")
        return next((card for card in cards if card.id == picked), cards[0])
