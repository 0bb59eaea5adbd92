"""Every table in the store, listed without replaying any."""

from dataclasses import dataclass

import msgspec

from .conditions import Conditions
from .store import Store

_conditions = msgspec.json.Decoder(Conditions)


@dataclass(frozen=True)
class Listed:
    id: str
    game: str
    moved_at: float
    conditions: Conditions | None
    """None if they cannot be read."""


def catalogue(store: Store, game: str | None = None) -> list[Listed]:
    """The one last played comes first. Samples are left out."""
    rows = store.sql(
        "SELECT id, game, moved_at, conditions FROM tables WHERE coalesce(?, game) = game"
        " ORDER BY moved_at DESC",
        game,
    )
    listed = (Listed(table_id, name, at, _read(data)) for table_id, name, at, data in rows)
    return [table for table in listed if not (table.conditions and table.conditions.sample)]


def _read(data: bytes) -> Conditions | None:
    try:
        return _conditions.decode(data)
    except (msgspec.DecodeError, UnicodeError):
        return None
