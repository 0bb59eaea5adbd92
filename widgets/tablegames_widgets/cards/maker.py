"""The maker itself, which the teacher's page and a pupil's phone each build on."""

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from tablegames.engine import require
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.storage.seats import Name

from .. import site
from ..web import Screen, render
from .controls import controls_of
from .design import Fields, design_of
from .draft import Draft, Drawing
from .face import card_face, keywords_on


class Maker(Screen):
    """Its actions only change a draft. Each names its draft, which may be finished by now."""

    kind: AnyCardKind
    draft: Draft
    _place: tuple[str, str]

    def open_draft(self, kind: AnyCardKind, place: tuple[str, str], start: Card | None) -> None:
        """Take up the draft that is kept at this place in the store, or begin one."""
        try:
            kept = site.store().get(*place, Draft)
        except msgspec.ValidationError:
            kept = None  # It came from a class file that was edited by hand.
        self.kind, self._place = kind, place
        self.draft = kept or (Draft.of(start) if start else Draft.blank(kind))

    def drop_draft(self) -> None:
        site.store().delete(*self._place)

    def form(self, *, editing: bool, makers: list[str] | None = None) -> Markup:
        design, card = design_of(self.kind.card), self.draft.preview(self.kind)
        return render(
            "cards/maker.html",
            kind=self.kind,
            draft=self.draft,
            editing=editing,
            makers=makers,
            guide=design.guide,
            controls=[c for c in controls_of(type(card)) if c.name not in design.edits],
            editor=design.editor(card),
            face=card_face(card, self.draft.picture_url),
            keywords=keywords_on(card),
            problem=self.draft.problem(self.kind),
        )

    def do_revise(self, draft: str, card: Fields, maker: Name = "") -> None:
        if draft == self.draft.id:
            self._keep(replace(self.draft.revised(self.kind, card), maker=maker))

    def do_arrange(
        self, draft: str, card: Fields, how: str, index: int = 0, maker: Name = ""
    ) -> None:
        self.take_in(draft, card, maker)
        fields = design_of(self.kind.card).arrange(self.draft.fields, how, index)
        self._keep(replace(self.draft, fields=fields, layout=self.draft.layout + 1))

    def do_picture(self, data: Drawing) -> None:
        self._keep(replace(self.draft, picture="", drawing=data))

    def take_in(self, draft: str, card: Fields, maker: str = "") -> None:
        require(draft == self.draft.id, "That card has already been saved or put away.")
        self.do_revise(draft, card, maker)

    def _keep(self, draft: Draft) -> None:
        site.store().put(*self._place, draft)
        self.draft = draft
