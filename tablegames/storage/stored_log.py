"""A match's log as rows in the store. Each row has the revision at which it was written."""

import msgspec

from tablegames.engine.match import AnyMatch

from .store import Store


def write_log(store: Store, table_id: str, match: AnyMatch, revision: int, stored: int = 0) -> None:
    """Write the log from its first new entry on, over one that had `stored` entries."""
    start = match.first_new
    if start < stored:
        store.sql("DELETE FROM moves WHERE table_id = ? AND position >= ?", table_id, start)
    for position, entry in enumerate(match.log[start:], start):
        store.sql(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            *(table_id, position, revision),
            *(entry.seat, msgspec.json.encode(entry.move), entry.automatic),
        )


def table_topic(table_id: str) -> str:
    return f"table/{table_id}"


def notes_topic(table_id: str) -> str:
    """A note touches this in place of its table's topic, since no page need follow it."""
    return f"notes/{table_id}"


def stored_revision(store: Store, table_id: str) -> int | None:
    """When the table last changed, if it is there at all."""
    rows = store.read(table_topic(table_id), "SELECT revision FROM tables WHERE id = ?", table_id)
    return max(rows[0][0], store.revision_of(notes_topic(table_id))) if rows else None


def replay_log(store: Store, table_id: str, match: AnyMatch, since: int) -> None:
    """Play whatever was written after that revision, in place of what the match had there."""
    moves = store.sql(
        "SELECT position, seat, move, automatic FROM moves INDEXED BY moves_by_revision"
        " WHERE table_id = ? AND revision > ? ORDER BY position",
        table_id,
        since,
    )
    if moves:
        match.position = moves[0][0]
    for _, seat, move, automatic in moves:
        made = match.game.read_move(msgspec.json.decode(move))
        match.enter(seat, made, automatic=bool(automatic))
