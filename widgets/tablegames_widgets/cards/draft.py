"""A card that is still being made."""

import base64
from typing import Annotated

import msgspec
from msgspec.structs import replace

from tablegames.cards import new_card_id
from tablegames.engine import Refusal, Value
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.engine.values import read_value

from .. import site
from . import pictures
from .design import Fields, design_of

Drawing = Annotated[bytes, msgspec.Meta(max_length=200_000)]
MAX_DRAWN_PIXELS = 2_000_000
"""The pad sends far fewer. A small file from a phone must not unpack to a huge picture."""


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
    version: int = 1

    @classmethod
    def of(cls, card: Card) -> "Draft":
        return cls(new_card_id(), msgspec.to_builtins(card), card.picture)

    @classmethod
    def blank(cls, kind: AnyCardKind) -> "Draft":
        return cls.of(kind.card(id="draft", title=""))

    @property
    def picture_url(self) -> str:
        if self.drawing:
            image = "png" if self.drawing.startswith(b"\x89PNG") else "jpeg"
            return f"data:image/{image};base64,{base64.b64encode(self.drawing).decode()}"
        return pictures.url(self.picture) if self.picture else ""

    def revised(self, kind: AnyCardKind, sent: Fields) -> "Draft":
        design = design_of(kind.card)
        if sent.get("_layout", str(self.layout)) != str(self.layout):
            # Typing is sent after a pause, and must not undo a block that was added meanwhile.
            sent = sent | {name: self.fields[name] for name in design.edits if name in self.fields}
        known = {name: sent[name] for name in kind.card.__struct_fields__ if name in sent}
        return replace(self, fields=design.tidy(known))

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

    def finished(self, kind: AnyCardKind) -> Card:
        if not self._title:
            raise Refusal("Give your card a title first.")
        card = self._checked(kind, title=self._title)
        picture = pictures.take(self.drawing, MAX_DRAWN_PIXELS) if self.drawing else self.picture
        return replace(card, picture=picture)

    @property
    def _title(self) -> str:
        return " ".join(str(self.fields.get("title", "")).split())

    def _checked(self, kind: AnyCardKind, title: str) -> Card:
        fields = {**self.fields, "id": "draft", "title": title, "picture": ""}
        card: Card = site.library().checked(kind.name, fields)
        return card
