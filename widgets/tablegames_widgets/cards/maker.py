"""The maker itself, which the teacher's page and a pupil's phone each build on."""

from collections.abc import Callable, Mapping

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.cards.records import AnyHolding
from tablegames.engine import require
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.storage.seats import Name

from .. import site
from ..web import Screen, render
from ..web.screen import Reply
from .controls import controls_of
from .design import Fields, design_of
from .draft import VERSION, Draft, Drawing, kept_draft, last_edit
from .exhibits import Exhibit
from .face import card_face, keywords_on

KEPT_BOTH = "The card had been changed meanwhile, so yours is saved beside it, as a new card."


class Maker(Screen):
    """Its actions only change a draft. Each names its draft, which may be finished by now."""

    kind: AnyCardKind
    draft: Draft
    editing = ""
    """The id of the card that the draft will replace, if any."""
    offers_test = False
    """Whether its `do_save` can go on to the bots' lab."""
    _place: tuple[str, str]

    def open_draft(self, kind: AnyCardKind, place: tuple[str, str], start: Card | None) -> None:
        """Take up the draft that is kept at this place in the store, or begin one."""
        kept = kept_draft(place)
        self.kind, self._place, self._start = kind, place, start
        self.draft = kept or Draft.of(start or kind.card(id="draft", title=""), self.draft_topic)
        self._read_at = site.store().revision_of(self.draft_topic)

    @property
    def draft_topic(self) -> str:
        return "/".join(self._place)

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        self._follow_other_tabs()
        return super().act(action, fields)

    def drop_draft(self) -> None:
        with site.store().transaction():
            site.store().delete(*self._place)
            site.store().touch(self.draft_topic)  # Even an unkept draft's id must not return.

    def form(self, makers: list[str] | None = None) -> Markup:
        self._follow_other_tabs()
        design, card = design_of(self.kind.card), self.draft.preview(self.kind)
        holding = site.library().find(self.editing) if self.editing else None
        newer = holding if holding and self._outdated_by(holding) else None
        return render(
            "cards/maker.html",
            kind=self.kind,
            draft=self.draft,
            editing=self.editing,
            newer=newer and (Exhibit.of(newer), last_edit(newer)),
            makers=makers,
            guide=design.guide,
            testable=self.offers_test and design.bots_lab and not (holding and holding.vetoed),
            controls=[c for c in controls_of(type(card)) if c.name not in design.edits],
            editor=design.editor(card),
            face=card_face(card, self.draft.picture_url),
            keywords=keywords_on(card),
            caution=design.caution(card),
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

    def do_picture(self, data: Drawing, draft: str | None = None) -> None:
        if draft in (None, self.draft.id):
            self._keep(self.draft.drawn(data))

    def take_in(self, draft: str, card: Fields, maker: str = "") -> None:
        require(draft == self.draft.id, "That card has already been saved or put away.")
        self.do_revise(draft, card, maker)

    def save_edit(
        self, holding: AnyHolding, over: float | None, add: Callable[[Card], AnyHolding]
    ) -> AnyHolding:
        """Replace the card, or `add` another if that would lose an edit that nobody has seen.

        `over` is the `last_edit` that the page showed, if it was asked to replace that.
        """
        made = self.draft.finished(self.kind, holding.card.picture)
        differs = replace(made, id=holding.id) != holding.card
        if differs and self._outdated_by(holding) and over != last_edit(holding):
            return site.library().veto(add(made).id, holding.vetoed)
        return site.library().edit(holding.id, made)

    def _follow_other_tabs(self) -> None:
        """They share the draft, and may have drawn on it, saved it or thrown it away."""
        if site.store().revision_of(self.draft_topic) != self._read_at:
            edited = site.library().find(self.editing) if self.editing else None
            self.open_draft(self.kind, self._place, edited.card if edited else self._start)

    def _outdated_by(self, holding: AnyHolding) -> bool:
        return last_edit(holding) != self.draft.based_on

    def _keep(self, draft: Draft) -> None:
        site.store().put(*self._place, replace(draft, version=VERSION))
        self.draft, self._read_at = draft, site.store().revision_of(self.draft_topic)
