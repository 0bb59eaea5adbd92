"""Binder keeps no disk, so the browser keeps some documents. See `static/browser_shelf.js`."""

from collections.abc import Mapping

import msgspec

from tablegames.engine import Refusal
from tablegames.storage.shelf import DatedT, Shelf


def compare(shelf: Shelf[DatedT], held: Mapping[str, float]) -> dict[str, object]:
    """Given when each of the browser's copies was changed: what it should keep, drop and send."""
    here = shelf.all()
    deleted = [name for name in held if shelf.was_removed(name)]
    return {
        "newer": {
            name: {"changed": document.changed, "text": msgspec.json.encode(document).decode()}
            for name, document in here.items()
            if document.changed > held.get(name, 0)
        },
        "deleted": deleted,
        "wanted": [
            name
            for name, changed in held.items()
            if name not in deleted and (name not in here or here[name].changed < changed)
        ],
    }


def read_copy(text: str, shape: type[DatedT], unreadable: str) -> DatedT:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(unreadable) from None
