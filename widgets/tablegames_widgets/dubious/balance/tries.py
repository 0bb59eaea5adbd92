"""The lab's latest results, which are kept in the store so that a refresh loses none."""

from tablegames.dubious import KIND
from tablegames.dubious.balance import Playtest

from ... import site

MOST_TRIES = 50
_PLACE = ("balance-lab", "tries")
TOPIC = "/".join(_PLACE)


def kept() -> list[Playtest]:
    """The oldest first. A card that is vetoed or deleted takes its tries with it."""
    stored = site.store().get(*_PLACE, list[Playtest]) or []
    tries = [each for each in stored if _may_be_shown(each.card.id)]
    if tries != stored:
        site.store().put(*_PLACE, tries)
    return tries


def keep(result: Playtest) -> None:
    with site.store().transaction():
        others = [each for each in kept() if each != result]
        site.store().put(*_PLACE, [*others, result][-MOST_TRIES:])


def clear() -> None:
    site.store().delete(*_PLACE)


def _may_be_shown(card_id: str) -> bool:
    if holding := site.library().find(card_id):
        return not holding.vetoed
    return any(card.id == card_id for card in KIND.ready_made())
