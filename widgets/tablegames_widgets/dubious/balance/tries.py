"""The lab's latest results, which are kept in the store so that a refresh loses none."""

import hashlib

import msgspec

from tablegames.cards.library import TRIES
from tablegames.dubious import KIND
from tablegames.dubious.balance import Playtest

from ... import site

MOST_TRIES = 50
TOPIC = "balance-lab/tries"


def kept() -> list[Playtest]:
    """The oldest first. A card that is vetoed or deleted takes its tries with it."""
    store, tries = site.store(), []
    for key in reversed(store.keys(TRIES)):
        result = store.get(TRIES, key, Playtest)
        if result and _may_be_shown(result.card.id):
            tries.append(result)
        else:
            store.delete(TRIES, key)
    return tries


def keep(result: Playtest) -> None:
    store, digest = site.store(), hashlib.sha256(msgspec.json.encode(result)).hexdigest()
    with store.transaction():
        if _may_be_shown(result.card.id):
            store.put(TRIES, f"{result.card.id}/{digest}", result)
            _keep_newest(MOST_TRIES)


def clear() -> None:
    _keep_newest(0)


def _keep_newest(count: int) -> None:
    store = site.store()
    with store.transaction():
        for key in store.keys(TRIES)[count:]:
            store.delete(TRIES, key)
        store.touch(TOPIC)


def _may_be_shown(card_id: str) -> bool:
    if holding := site.library().find(card_id):
        return not holding.vetoed
    return any(card.id == card_id for card in KIND.ready_made())
