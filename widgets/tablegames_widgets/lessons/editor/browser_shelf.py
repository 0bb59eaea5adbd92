"""The browser's copies of her lessons."""

import re
from collections.abc import Mapping

from tablegames.engine import require

from ... import site
from ...web import browser_shelf
from ..plans.own import KIND, OwnLesson, own_lessons
from . import shelf

UNREADABLE = "A lesson that this browser kept cannot be read. Upload it, if you downloaded it."


def compare(held: Mapping[str, float]) -> dict[str, object]:
    return browser_shelf.compare(KIND, own_lessons(), held)


def restore(name: str, text: str) -> None:
    require(re.fullmatch(r"own-[0-9a-f]{12}", name), UNREADABLE)
    kept = browser_shelf.read_copy(text, OwnLesson, UNREADABLE)
    with site.store().transaction():
        here = own_lessons().get(name)
        if here is None or here.changed < kept.changed:
            shelf.keep(name, kept)
