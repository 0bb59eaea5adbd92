"""A finished game's lasting changes, made once however often its save is resumed."""

import hashlib

from tablegames.engine.match import AnyMatch

from .store import Store

_KEPT = "kept"


def keep(store: Store, match: AnyMatch) -> tuple[bool, str]:
    """Whether anything outside the game has now changed, and what to tell the table."""
    if match.game.keep is None:
        return False, ""
    playing = hashlib.sha256(f"{match.game.name}/{match.seed}".encode()).hexdigest()[:16]
    if store.get(_KEPT, playing, bool):
        return False, "This game has been finished once already, and only that ending lasts."
    notice = match.game.keep(store, match.state, playing)
    if notice:
        store.put(_KEPT, playing, True)
    return bool(notice), notice
