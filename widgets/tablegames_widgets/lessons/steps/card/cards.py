"""The cards of one step. The lesson keeps a copy of each, which outlasts a move to a new server."""

import zlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from markupsafe import Markup

from tablegames.cards.records import AnyHolding
from tablegames.engine import Refusal, Value, require
from tablegames.engine.cards import Card
from tablegames.engine.values import read_value

from .... import site
from ....cards import card_face
from ....cards.design import design_of
from ....cards.draft import Draft, kept_draft
from ....cards.review import Review
from ....cards.workshop import Workshop, written
from ..verdicts import NOTED

if TYPE_CHECKING:
    from ...taught import Slot, Taught
    from .make_card import MakeCard


class Copy(Value):
    card: dict[str, Any]
    picture: bytes = b""


@dataclass(frozen=True)
class Made:
    card: Card
    picture: bytes
    holding: AnyHolding | None
    withheld: str
    """Why it is not to be shown or used, if it is not."""

    @property
    def face(self) -> Markup:
        """It needs no server, so it can go on paper."""
        data = b64encode(self.picture).decode()
        return card_face(self.card, data and f"data:image/webp;base64,{data}")

    @property
    def edition(self) -> int:
        return zlib.crc32(msgspec.json.encode(self.card))


class Cards:
    def __init__(self, step: "MakeCard", taught: "Taught") -> None:
        self.step = step
        self.taught = taught
        self.library = site.library()
        self.kind = self.library.kind(step.card)
        self._root = f"cards/{step.id}/{step.card}/"
        self.review = Review(Workshop(taught.classroom)) if taught.classroom else None
        self.results_topic = taught.keeping.topic(f"{self._root}results")

    def draft_place(self, pupils: Sequence[str]) -> tuple[str, str]:
        keeping = self.taught.keeping
        return keeping.kind, keeping.key(f"{self._root}draft/{min(pupils)}")

    def draft_of(self, pupils: Sequence[str]) -> Draft | None:
        return kept_draft(self.draft_place(pupils))

    def gallery(self) -> list[AnyHolding]:
        """Those of the class's shared cards that were made at this step."""
        shared = self.review.gallery() if self.review else []
        if not shared:
            return []
        made_here = set(map(self._id_of, self.taught.names()))
        return [holding for holding in shared if holding.id in made_here]

    def in_gallery(self, pupil: str) -> bool:
        """Whether that is the tab to which their device comes back."""
        return bool(self.taught.keeping.get(f"{self._root}in-gallery/{pupil}", bool))

    def turn(self, pupil: str, to_gallery: bool) -> None:
        self.taught.keeping.put(f"{self._root}in-gallery/{pupil}", to_gallery)

    @property
    def shows_results(self) -> bool:
        """They wait for the teacher, so that they sway no vote."""
        return bool(self.taught.keeping.get(f"{self._root}results", bool))

    def show_results(self, on: bool) -> None:
        self.taught.keeping.put(f"{self._root}results", on)

    def of(self, pupils: Sequence[str]) -> Made | None:
        """As the library now has it. A pair's is that of the first of them who has one."""
        found = (self._read(f"made/{pupil}", latest=True) for pupil in sorted(pupils))
        return next(filter(None, found), None)

    def keep(self, slot: "Slot", card: Card) -> None:
        """A card that the library has is edited there, unless it is signed, or another's too."""
        classroom, before = self.taught.classroom, self.of(slot.pupils)
        with self.taught.keeping.transaction():
            editable = before and before.holding and before.holding.prototype
            if before and editable and not self._is_also_anothers(before.card, slot.pupils):
                card = self.library.edit(before.card.id, card).card
            elif classroom:
                card = Workshop(classroom).add(min(slot.pupils), self.kind, card).card
            for pupil in slot.pupils:
                self._write(f"made/{pupil}", card, self.library.picture(card.picture) or b"")
            does = " ".join((*design_of(type(card)).lines(card), card.text)).strip()
            slot.record(f"{card.title}: {does}" if does else card.title, NOTED)

    def retune(self, slot: "Slot", card: Card) -> None:
        """Their card with other numbers. After a move, only the lesson may have its picture."""
        with self.taught.keeping.transaction():
            if made := self.of(slot.pupils):
                self.keep(slot, msgspec.structs.replace(card, picture=self.shelved_picture(made)))

    def shelve(self, slot: "Slot") -> None:
        """Put a lone student's card in the library. A teacher's preview should leave none there."""
        with self.taught.keeping.transaction():
            made = self.of(slot.pupils)
            if made and not made.holding:
                card = msgspec.structs.replace(made.card, picture=self.shelved_picture(made))
                card = self.library.add(self.kind.name, card).card
                self._write(f"made/{slot.pupils[0]}", card, made.picture)

    def shelved_picture(self, made: Made) -> str:
        return self.library.put_picture(made.picture) if made.picture else ""

    def pick(self, pupil: str, edition: int) -> None:
        """The projector gets the card as the teacher saw it, whatever becomes of it later."""
        with self.taught.keeping.transaction():
            made = self.of([pupil])
            if made is None or made.withheld:
                raise Refusal("That card cannot be shown.")
            require(made.edition == edition, "That card has just been changed. Look at it again.")
            self._write(f"shown/{pupil}", made.card, made.picture)
            self.taught.pick(self.step.id, pupil, words=made.card.title)
            if self.review and made.holding:  # So that the class can vote on it.
                self.review.share({made.card.id: written(made.holding)})

    def picked(self) -> list[tuple[tuple[str, ...], Made]]:
        """Each with its makers. A pick that did not come through `pick` shows nothing."""
        picks = self.taught.shown(self.step.id).picks
        found = ((pick.by, self._read(f"shown/{pick.pupil}", latest=False)) for pick in picks)
        return [(by, made) for by, made in found if made and not made.withheld]

    def _is_also_anothers(self, card: Card, pupils: Sequence[str]) -> bool:
        """As it is when a pair who made it have parted."""
        others = self.taught.names().keys() - set(pupils)
        return card.id in map(self._id_of, others)

    def _id_of(self, pupil: str) -> object:
        copy = self.taught.keeping.get(f"{self._root}made/{pupil}", Copy)
        return copy and copy.card.get("id")

    def _write(self, name: str, card: Card, picture: bytes) -> None:
        self.taught.keeping.put(self._root + name, Copy(msgspec.to_builtins(card), picture))

    def _read(self, name: str, latest: bool) -> Made | None:
        try:
            copy = self.taught.keeping.get(self._root + name, Copy)
            if copy is None:
                return None
            card = read_value(copy.card, self.kind.card, "That card")
        except Refusal:
            return None  # It came from a class file that was edited by hand.
        holding, picture = self.library.find(card.id), copy.picture
        if holding and latest and holding.card != card:
            card, picture = holding.card, self.library.picture(holding.card.picture) or b""
        withheld = "vetoed" if holding and holding.vetoed else ""
        if not holding and self.library.was_deleted(card.id):
            withheld = "deleted"
        return Made(card, picture, holding, withheld)
