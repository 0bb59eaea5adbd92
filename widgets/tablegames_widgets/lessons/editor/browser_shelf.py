"""Binder keeps no disk, so the browser keeps her lessons. See `browser_shelf.js`."""

import re
from collections.abc import Mapping

import msgspec

from tablegames.engine import Refusal, require

from ... import site
from ..plans.own import KIND, OwnLesson, own_lessons
from . import shelf

UNREADABLE = "A lesson that this browser kept cannot be read. Upload it, if you downloaded it."


def compare(held: Mapping[str, float]) -> dict[str, object]:
    """Given when each of the browser's copies was changed: what it should keep, drop and send."""
    store, here = site.store(), own_lessons()
    deleted = [
        name
        for name in held
        if store.revision_of(f"{KIND}/{name}") and name not in store.keys(KIND, name)
    ]
    return {
        "newer": {
            name: {"changed": lesson.changed, "text": msgspec.json.encode(lesson).decode()}
            for name, lesson in here.items()
            if lesson.changed > held.get(name, 0)
        },
        "deleted": deleted,
        "wanted": [
            name
            for name, changed in held.items()
            if name not in deleted and (name not in here or here[name].changed < changed)
        ],
    }


def restore(name: str, text: str) -> None:
    require(re.fullmatch(r"own-[0-9a-f]{12}", name), UNREADABLE)
    try:
        kept = msgspec.json.decode(text, type=OwnLesson)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(UNREADABLE) from None
    with site.store().transaction():
        here = own_lessons().get(name)
        if here is None or here.changed < kept.changed:
            shelf.keep(name, kept)
