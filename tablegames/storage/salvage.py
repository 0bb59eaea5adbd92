"""Finding damage in a store's file, and copying out whatever can still be read."""

import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from tablegames.engine import Value


class Damage(Value):
    """What the teacher is told, until she has read it."""

    at: float
    copy: str
    """The name of the file in the data folder that holds the store as it was found."""
    lost: dict[str, int]
    """How many of each kind of document, of "table", and of "ending": a table's last moves."""


DAMAGE = ("damage", "latest")
"""The kind and key of its document."""


@dataclass(frozen=True)
class _Rows:
    """One SQL table. SQLite keeps it in two orders, and a bad page is in only one of them."""

    key: str
    other_order: str
    json: tuple[str, ...]

    @property
    def sound(self) -> str:
        return " AND ".join(f"json_valid(CAST({each} AS TEXT))" for each in self.json) or "1"


_TABLES = {
    "changes": _Rows("topic", "revision, topic", ()),
    "tables": _Rows("rowid", "id", ("setup", "conditions")),
    "moves": _Rows("table_id, position", "table_id, revision, position", ("move",)),
    "documents": _Rows("rowid", "kind, key", ("body",)),
}


def means_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "malformed JSON" in str(error)


def is_sound(db: sqlite3.Connection) -> bool:
    """It reads the whole file."""
    try:
        return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)] and not any(
            db.execute(f"SELECT 1 FROM {name} WHERE NOT ({rows.sound}) LIMIT 1").fetchall()
            for name, rows in _TABLES.items()
        )
    except sqlite3.DatabaseError as error:
        if means_damage(error):
            return False
        raise


def salvage(path: Path, into: sqlite3.Connection) -> Damage:
    """Keep a copy of the file as it is, and fill an empty database with all that it yields."""
    copy = path.with_stem(f"{path.stem}-damaged-{time.strftime('%Y-%m-%d-%H%M%S')}")
    with closing(sqlite3.connect(path)) as old:
        # Not `shutil`: closing the file would drop the locks of every connection in this process.
        with closing(sqlite3.connect(copy)) as kept:
            old.backup(kept)
        for setting in ("page_size", "user_version"):
            into.execute(f"PRAGMA {setting} = {old.execute(f'PRAGMA {setting}').fetchone()[0]}")
        into.executescript(_script("schema.sql"))
        for name, rows in _TABLES.items():
            _copy(name, rows, old, into)
        damage = Damage(time.time(), copy.name, _losses(old, into))
    into.executescript(_script("loose_ends.sql"))
    with into:
        into.execute(
            "REPLACE INTO documents VALUES (?, ?, ?)", (*DAMAGE, msgspec.json.encode(damage))
        )
    return damage


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _copy(name: str, rows: _Rows, old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    keys = _readable(old, rows.key, name, rows.key) | _readable(
        old, rows.key, name, rows.other_order
    )
    for key in sorted(keys, key=_in_order):
        one = f"SELECT * FROM {name} WHERE ({rows.key}) = ({_marks(key)})"
        try:
            found = old.execute(f"{one} AND {rows.sound}", key).fetchall()
        except sqlite3.DatabaseError:
            continue
        for row in found:
            new.execute(f"INSERT OR IGNORE INTO {name} VALUES ({_marks(row)})", row)


def _readable(db: sqlite3.Connection, columns: str, name: str, order: str) -> set[Any]:
    """From each end, as far as the damage."""
    found: set[Any] = set()
    for way in (order, f"{order.replace(',', ' DESC,')} DESC"):
        with suppress(sqlite3.DatabaseError):
            found.update(db.execute(f"SELECT {columns} FROM {name} ORDER BY {way}"))
    return found


def _in_order(key: tuple[object, ...]) -> int:
    """Documents are listed by their row numbers. No other order matters."""
    return key[0] if isinstance(key[0], int) else 0


def _marks(values: tuple[object, ...]) -> str:
    return ", ".join("?" * len(values))


def _losses(old: sqlite3.Connection, new: sqlite3.Connection) -> dict[str, int]:
    def missing(name: str) -> set[Any]:
        key = _TABLES[name].other_order
        return _readable(old, key, name, key) - _readable(new, key, name, key)

    lost = Counter(kind for kind, _key in missing("documents"))
    lost["table"] = len(missing("tables"))
    [(lost["ending"],)] = new.execute(
        "SELECT count(*) FROM tables WHERE position >"
        " (SELECT count(*) FROM moves WHERE table_id = id AND moves.position < tables.position)"
    )
    return dict(+lost)
