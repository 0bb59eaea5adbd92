"""Writing a ceremony into the library, which other tables may have changed in the meantime."""

import time

from msgspec.structs import replace

from tablegames.cards import Event, Holding, Library, new_card_id
from tablegames.cards.records import MAX_SYMBOL, AnyHolding, Happening
from tablegames.storage.store import Store

from .blocks import KIND
from .cards import DubiousCard
from .collection import library_in
from .content import starters, trophies
from .setup import DubiousSetup
from .state import Result, Transfer

STARTER_SIGNATURE = "✎"
UPDATED = "The collections are up to date."
MISSING = "A player's collection is no longer in the library, so they keep nothing from this game."


def keep(store: Store, setup: DubiousSetup, result: Result, playing: str) -> str:
    """Make a game's lasting changes, and say what became of them. Guests alone change nothing."""
    if setup.friendly:
        return ""
    changes = _Changes(library_in(store), setup, playing)
    if len(changes.owners) + len(setup.guests) < len(setup.seats):
        changes.remarks.append(MISSING)
    if not changes.owners:
        return " ".join(changes.remarks)
    if changes.made_already():
        return ""
    with store.transaction():
        changes.deal(result)
        changes.punish(result)
        changes.award(result)
        for transfer in result.transfers:
            changes.hand_over(transfer)
    return " ".join((UPDATED, *changes.remarks))


class _Changes:
    def __init__(self, library: Library, setup: DubiousSetup, playing: str) -> None:
        self.library = library
        self.playing = playing
        self.owners = {e.seat: now.id for e in setup.entrants if (now := library.owner(e.owner))}
        """By seat. Whoever is not here, or has been deleted since, is a guest."""
        self.brought = {signed.card.id for e in setup.entrants for signed in e.cards}
        self.new_ids: dict[str, str] = {}
        self.remarks: list[str] = []

    def made_already(self) -> bool:
        """As when a library that has seen this game's end is imported beside an earlier save."""
        return any(
            event.playing == self.playing
            for holding in self.library.holdings(KIND.name)
            for event in holding.history
        )

    def deal(self, result: Result) -> None:
        """D3: starter cards are their holder's from now on."""
        for dealt in result.dealt:
            if owner := self.owners.get(dealt.seat):
                self._add(dealt.card, owner, "dealt", (STARTER_SIGNATURE,))

    def punish(self, result: Result) -> None:
        """D15. The star counts as it is now, for another table may have filled it."""
        holding = self._find(result.punished.card) if result.punished else None
        if holding is None:
            return
        if result.judge not in self.owners:
            self.remarks.append("The Judge is a guest, so the punishment does not last.")
        elif holding.star:
            self._record(replace(holding, ripped=True), "ripped")
            if not result.ripped:
                self._remark(holding.card, "was punished at another table too, and is ripped up")
        else:
            self._record(replace(holding, star=True), "punished")

    def award(self, result: Result) -> None:
        """D16. A prototype that is no longer as it was played is left alone, and copied."""
        card, winner = result.trophy.card, self.owners.get(result.winner)
        if winner is None:
            self.remarks.append("A guest has won, so the trophy is still to be had.")
            return
        signatures = tuple(each.symbol[:MAX_SYMBOL] or "?" for each in result.signatures)
        holding = self.library.find(card.id)
        if holding and holding.prototype and holding.card == card:
            signed = self._record(replace(holding, signatures=signatures), "signed")
            self._record(replace(signed, owner=winner), "won")
        elif holding:
            copy = self._add(card, winner, "won", signatures)
            self.library.put(replace(copy, maker=holding.maker, vetoed=holding.vetoed))
            self._remark(card, "was won or changed elsewhere, so the Winner has a copy")
        elif any(card.title == each.title for each in (*trophies(), *starters())):
            self._add(card, winner, "won", signatures)
        else:
            self._remark(card, "has been deleted, so it cannot be won")

    def hand_over(self, transfer: Transfer) -> None:
        """D17. A card that a guest takes stays with its owner."""
        card, giver = transfer.card, self.owners.get(transfer.from_seat)
        taker, holding = self.owners.get(transfer.seat), self._find(transfer.card)
        if taker is None:
            if holding:
                self._remark(card, "went to a guest, so its owner keeps it")
        elif giver is None and card.id not in self.brought:
            self._add(card, taker, "won", (STARTER_SIGNATURE,))
        elif holding and holding.owner == (giver or ""):
            self._record(replace(holding, owner=taker), "won")
        else:
            self._remark(card, "had left its collection, so it cannot be won")

    def _find(self, card: DubiousCard) -> AnyHolding | None:
        """The library's card, unless it is a guest's, or has been deleted or ripped."""
        card_id = card.id if card.id in self.brought else self.new_ids.get(card.id, "")
        holding = self.library.find(card_id)
        return holding if holding and not holding.ripped else None

    def _add(
        self, card: DubiousCard, owner: str, what: Happening, signatures: tuple[str, ...]
    ) -> AnyHolding:
        self.new_ids[card.id] = new_card_id()
        own_copy = replace(card, id=self.new_ids[card.id])
        holding = Holding(KIND.name, own_copy, (), owner=owner, signatures=signatures)
        return self._record(holding, what)

    def _record(self, holding: AnyHolding, what: Happening) -> AnyHolding:
        return self.library.record(holding, Event(time.time(), what, holding.owner, self.playing))

    def _remark(self, card: DubiousCard, words: str) -> None:
        self.remarks.append(f"“{card.title}” {words}.")
