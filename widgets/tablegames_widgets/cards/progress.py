"""How far each pupil or pair has got."""

from dataclasses import dataclass

from markupsafe import Markup

from tablegames.classroom.parties import parties

from .draft import Draft
from .workshop import Workshop


@dataclass(frozen=True)
class Progress:
    pupil: str
    """Of a pair, the one who has a draft, or else either."""
    name: str
    has_card: bool
    """Whether one of the kind that is being made is saved, and fit to play."""
    draft: Markup | None
    """The face of the card that they have open, as far as it can be read."""


def progress_in(workshop: Workshop) -> list[Progress]:
    register, kind = workshop.classroom.register, workshop.kind()
    names, found = register.names(), []
    for party in parties(register):
        drafts = {pupil: face for pupil in party.ids if (face := _draft_of(workshop, pupil))}
        pupil = next(iter(drafts), party.ids[0])
        has_card = any(isinstance(card, kind.card) for card in workshop.playable(party.ids))
        found.append(Progress(pupil, party.name(names), has_card, drafts.get(pupil)))
    return sorted(found, key=lambda each: each.name.casefold())


def _draft_of(workshop: Workshop, pupil_id: str) -> Markup | None:
    edited = workshop.library.find(workshop.being_edited(pupil_id))
    kind = workshop.library.kind(edited.kind) if edited else workshop.kind()
    draft = workshop.get(f"draft/{pupil_id}/{edited.id if edited else kind.name}", Draft)
    return draft.face(kind) if draft else None
