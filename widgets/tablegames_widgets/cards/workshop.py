"""What a class has made on its phones. The cards themselves outlast it, in the library."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from tablegames.cards.matching import suggest
from tablegames.cards.owners import folded
from tablegames.cards.records import AnyHolding, Owner
from tablegames.classroom import Classroom
from tablegames.engine import Value, require
from tablegames.engine.cards import AnyCardKind, Card

from .. import site
from ..web.pulses import UNHURRIED

NAME = "cards"
MAX_CARDS_A_PUPIL = 12
SHOWN_AT_ONCE = 30

T = TypeVar("T")


class Made(Value):
    """Listed by pupil, since somebody in another class may have the same name."""

    owner: str = ""
    cards: tuple[str, ...] = ()


class Shown(Value):
    """The card on the projector, and when the words that the teacher picked were written."""

    card: str = ""
    written: float = 0


class Workshop:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.library = site.library()
        self._root = f"{classroom.id}/{NAME}/"
        self.topics = {self.library.topic, self.topic("kind")}
        self.shown_topic = self.topic("shown")
        self.stirred_topic = UNHURRIED + self.topic("stirred")
        """For the teacher's page and the projector: drafts, votes and comments."""

    def topic(self, key: str) -> str:
        return f"work/{self._root}{key}"

    def stir(self) -> None:
        with self.library.store.transaction():
            self.library.store.touch(self.stirred_topic)

    def kind(self) -> AnyCardKind:
        kinds = self.library.kinds
        return kinds.get(self.get("kind", str) or "") or next(iter(kinds.values()))

    def choose_kind(self, name: str) -> None:
        self.put("kind", self.library.kind(name).name)

    def shown(self) -> AnyHolding | None:
        """An edit takes a card down, since the teacher has not read the new words."""
        shown = self.get("shown", Shown) or Shown()
        holding = self.library.find(shown.card)
        if holding and not holding.vetoed and written(holding) == shown.written:
            return holding
        return None

    def show(self, card_id: str) -> None:
        holding = self.library.find(card_id)
        self.put("shown", Shown(card_id, written(holding)) if holding else Shown())

    def draft_place(self, pupil_id: str, name: str) -> tuple[str, str]:
        return "work", f"{self._root}draft/{pupil_id}/{name}"

    def being_edited(self, pupil_id: str) -> str:
        """The card to which the pupil's phone comes back after a sleep or a refresh, if any."""
        return self.get(f"draft/{pupil_id}/editing", str) or ""

    def edit(self, pupil_id: str, card_id: str) -> None:
        if card_id != self.being_edited(pupil_id):
            self.put(f"draft/{pupil_id}/editing", card_id)
            self.stir()

    def bench_key(self, pupil_id: str, name: str) -> str:
        """Where a pupil's tries in a lab are kept. Those under any other name make way."""
        store, hers = self.library.store, f"{self._root}bench/{pupil_id}/"
        with store.transaction():
            for key in store.keys("work", hers):
                if not key.startswith(hers + name):
                    store.delete("work", key)
        return hers + name

    def ids_of(self, pupil_ids: Iterable[str]) -> set[str]:
        """Of the cards that they have made."""
        return {card for pupil in pupil_ids for card in self._made(pupil).cards}

    def cards_of(self, pupil_id: str) -> list[AnyHolding]:
        """The newest first."""
        found = map(self.library.find, reversed(self._made(pupil_id).cards))
        return [holding for holding in found if holding]

    def cards(self) -> list[AnyHolding]:
        """The whole class's, the most lately made or edited first."""
        prefix = f"{self._root}made/"
        pupils = (key.removeprefix(prefix) for key in self.library.store.keys("work", prefix))
        return sorted((h for pupil in pupils for h in self.cards_of(pupil)), key=written)[::-1]

    def playable(self, pupil_ids: Iterable[str]) -> list[Card]:
        """Their prototypes that are not vetoed, the most lately made or edited first."""
        made = sorted((h for pupil in pupil_ids for h in self.cards_of(pupil)), key=written)
        return [each.card for each in reversed(made) if each.prototype and not each.vetoed]

    def add(self, pupil_id: str, kind: AnyCardKind, card: Card) -> AnyHolding:
        kept = [holding.id for holding in reversed(self.cards_of(pupil_id))]
        room = len(kept) < MAX_CARDS_A_PUPIL
        require(room, f"You can make {MAX_CARDS_A_PUPIL} cards. Edit one that you have made.")
        owner = self._own(pupil_id) or self._by_name(pupil_id)
        owner = owner or self.library.add_owner(self.classroom.pupil(pupil_id).name)
        self._tie(owner, pupil_id)
        holding = self.library.add(kind.name, card, maker=owner.id)
        self.put(f"made/{pupil_id}", Made(owner.id, (*kept, holding.id)))
        return holding

    def rename(self, pupil_id: str, name: str) -> None:
        """A pupil keeps her collection. It takes the new name, if it is known to be hers."""
        with self.library.store.transaction():
            was, own = self.classroom.pupil(pupil_id).name, self._own(pupil_id)
            if owner := own or self._by_name(pupil_id):
                self._tie(owner, pupil_id)
            self.classroom.rename(pupil_id, name)
            if own and folded(own.name) == folded(was):
                self.library.rename_owner(own.id, self.classroom.pupil(pupil_id).name)

    def _own(self, pupil_id: str) -> Owner | None:
        """A class from before pupils were tied to collections has only its list of cards made."""
        return self.library.owner_for(pupil_id) or self.library.owner(self._made(pupil_id).owner)

    def _by_name(self, pupil_id: str) -> Owner | None:
        register = self.classroom.register
        names = {pupil.id: pupil.name for pupil in register.pupils}
        return suggest(self.library.owners(), names, register.name)[pupil_id].owner

    def _tie(self, owner: Owner, pupil_id: str) -> None:
        self.library.tie(owner.id, pupil_id, self.classroom.register.name)

    def _made(self, pupil_id: str) -> Made:
        return self.get(f"made/{pupil_id}", Made) or Made()

    def get(self, key: str, shape: type[T]) -> T | None:
        try:
            return self.library.store.get("work", self._root + key, shape)
        except msgspec.ValidationError:
            return None  # It came from a class file that was edited by hand.

    def put(self, key: str, value: object) -> None:
        self.library.store.put("work", self._root + key, value)


def written(holding: AnyHolding) -> float:
    writings = (event.at for event in holding.history if event.what in ("made", "edited"))
    return max(writings, default=0)
