"""A card that is still being made."""

import base64
import hashlib
from typing import Annotated

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from tablegames.cards.records import AnyHolding
from tablegames.engine import Refusal, Value
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.engine.values import read_value

from .. import site
from . import pictures
from .design import Fields, design_of
from .face import card_face

VERSION = 2
Drawing = Annotated[bytes, msgspec.Meta(max_length=200_000)]
MAX_DRAWN_PIXELS = 2_000_000
"""The pad sends far fewer. A small file from a phone must not unpack to a huge picture."""


def last_edit(holding: AnyHolding) -> float:
    return max((event.at for event in holding.history if event.what == "edited"), default=0)


class Draft(Value):
    id: str
    fields: Fields
    picture: str = ""
    """The picture of the card that it started from, until something is drawn."""
    drawing: Drawing = b""
    """It joins the library only with its card, so that no stroke leaves a picture behind."""
    maker: str = ""
    layout: int = 0
    """How often the editor's controls have been rearranged."""
    based_on: float = 0
    """The `last_edit` of the card that it started from. Version 1 is taken to have seen none."""
    version: int = VERSION

    @classmethod
    def of(cls, card: Card, place: str) -> "Draft":
        """It has the same id until something is kept at its place, so a page can reconnect."""
        holding = site.library().find(card.id)
        based_on = last_edit(holding) if holding else 0
        state = f"{place} {site.store().revision_of(place)} {based_on}"
        id = hashlib.sha256(state.encode()).hexdigest()[:16]
        return cls(id, msgspec.to_builtins(card), card.picture, based_on=based_on)

    @property
    def picture_url(self) -> str:
        if self.drawing:
            image = "png" if self.drawing.startswith(b"\x89PNG") else "jpeg"
            return f"data:image/{image};base64,{base64.b64encode(self.drawing).decode()}"
        return pictures.url(self.picture) if self._has_picture else ""

    def face(self, kind: AnyCardKind) -> Markup:
        return card_face(self.preview(kind), self.picture_url)

    def drawn(self, drawing: bytes) -> "Draft":
        return replace(self, picture="", drawing=drawing)

    def revised(self, kind: AnyCardKind, sent: Fields) -> "Draft":
        design = design_of(kind.card)
        if sent.get("_layout", str(self.layout)) != str(self.layout):
            # Typing is sent after a pause, and must not undo a block that was added meanwhile.
            sent = sent | {name: self.fields[name] for name in design.edits if name in self.fields}
        known = {name: sent[name] for name in kind.card.__struct_fields__ if name in sent}
        draft = replace(self, fields=design.tidy(known))
        # The pad adds a drawing to its form until it hears that it has arrived.
        if "_drawing" in sent:
            return draft.drawn(read_value(sent["_drawing"], Drawing, "That drawing"))
        return draft

    def preview(self, kind: AnyCardKind) -> Card:
        """As much of the card as can be read so far."""
        good: Fields = {"id": "draft", "title": "Untitled"}
        card: Card = kind.card(**good)
        for name, value in self.fields.items():
            try:
                card = read_value({**good, name: value}, kind.card, "That card")
            except Refusal:
                continue
            good[name] = value
        return card

    def problem(self, kind: AnyCardKind) -> str:
        """Why it would be refused, apart from having no title yet."""
        try:
            self._checked(kind, title=self._title or "Untitled")
        except Refusal as refusal:
            return str(refusal)
        return ""

    def finished(self, kind: AnyCardKind, spare_picture: str = "") -> Card:
        """`spare_picture` stands in for one that has left the library since the draft began."""
        if not self._title:
            raise Refusal("Give your card a title first.")
        card = self._checked(kind, title=self._title)
        if self.drawing:
            return replace(card, picture=pictures.take(self.drawing, MAX_DRAWN_PIXELS))
        lost = self.picture and not self._has_picture
        return replace(card, picture=spare_picture if lost else self.picture)

    @property
    def _has_picture(self) -> bool:
        return bool(self.picture) and site.library().picture(self.picture) is not None

    @property
    def _title(self) -> str:
        return " ".join(str(self.fields.get("title", "")).split())

    def _checked(self, kind: AnyCardKind, title: str) -> Card:
        fields = {**self.fields, "id": "draft", "title": title, "picture": ""}
        card: Card = site.library().checked(kind.name, fields)
        return card


def kept_draft(place: tuple[str, str]) -> Draft | None:
    try:
        return site.store().get(*place, Draft)
    except msgspec.ValidationError:
        return None  # It came from a class file that was edited by hand.
