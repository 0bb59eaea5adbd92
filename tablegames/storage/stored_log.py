"""A match's log as rows in the store. Each row has the revision at which it was written."""

import msgspec

from tablegames.engine.match import AnyMatch

from .store import Store


def write_log(store: Store, table_id: str, match: AnyMatch) -> int:
    """Write the log from its first new entry on, and return the table's new revision."""
    revision = store.touch(f"table/{table_id}")
    start = match.first_new
    store.sql("DELETE FROM moves WHERE table_id = ? AND position >= ?", table_id, start)
    for position, entry in enumerate(match.log[start:], start):
        store.sql(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)",
            *(table_id, position, revision),
            *(entry.seat, msgspec.json.encode(entry.move), entry.automatic),
        )
    store.sql(
        "UPDATE tables SET position = ?, revision = ? WHERE id = ?",
        *(match.position, revision, table_id),
    )
    return revision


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
        match.play(seat, made, automatic=bool(automatic))
