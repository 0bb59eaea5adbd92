"""What of a ceremony will last. A guest keeps nothing, and nobody loses a card to one."""

from tablegames.dubious.view import DubiousView
from tablegames.engine import SeatId


class Spoils:
    def __init__(self, view: DubiousView) -> None:
        assert view.ceremony is not None
        self._ceremony, self._guests = view.ceremony, view.guests
        self._holders = {each.card.id: one.seat for one in view.players for each in one.deck}

    @property
    def trophy_is_kept(self) -> bool:
        return self._ceremony.winner not in self._guests

    @property
    def verdict(self) -> str:
        """What became of the card that the Judge named, if any."""
        if not self._ceremony.punished:
            return ""
        if not self.can_be_marked(self._ceremony.punished):
            return "told off"
        return "ripped up" if self._ceremony.ripped else "punished"

    def can_be_marked(self, card_id: str) -> bool:
        return self._ceremony.judge not in self._guests and self.holder(card_id) not in self._guests

    def holder(self, card_id: str) -> SeatId:
        return self._holders[card_id]

    def keeper(self, card_id: str) -> SeatId:
        """Whose collection a card of the draw ends in. Empty if it was borrowed, and goes back."""
        ceremony = self._ceremony
        taker = ceremony.judge if card_id == ceremony.taken else ceremony.winner
        return next(
            (seat for seat in (taker, self.holder(card_id)) if seat not in self._guests), ""
        )
