"""The SQLite file in which everything outlives its page. Many processes share one.

Python borrows the system's SQLite, which may be old. All our SQL must suit 3.26.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tablegames.engine import Refusal, require

from .memory import Memory
from .salvage import is_sound, means_damage, salvage

T = TypeVar("T")

VERSION = 2
FILE_NAME = "tablegames.sqlite"
PATIENCE_SECONDS = 10
MENDED = (
    f"{FILE_NAME} was damaged. All that could be read has been kept, and the home page says what "
    "could not. Reload this page."
)
DISPENSABLE = ("setting", "presence", "draft", "downloaded")
"""Kinds of document that count as absent when they cannot be read."""

_decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class Unreadable(Refusal, msgspec.ValidationError):
    """Something in the store that is not of the shape expected. It is left as it is."""


class _Glance:
    """Not a generator, which is slow to enter for every page at every move."""

    def __init__(self, lock: "threading.RLock") -> None:
        self._lock = lock
        self.depth = 0
        self.caught_up = False
        """Whether the memory is as new as anything that has been read."""

    def __enter__(self) -> None:
        self._lock.acquire()
        self.caught_up &= self.depth > 0
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1
        self._lock.release()


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.lock = threading.RLock()
        self._undo: list[Callable[[], None]] = []
        self._memory = Memory()
        self._glance = _Glance(self.lock)
        self._revision = 0
        """The memory holds nothing that was out of date at this revision."""
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            raise self._unusable(error) from None

    def _unusable(self, error: OSError | sqlite3.Error) -> Refusal:
        remedy = (
            " It has not been changed. Move it out of that folder and keep it, start tablegames "
            "again, and restore your classes from their downloads or your browser's backups."
        )
        damaged = isinstance(error, sqlite3.Error) and means_damage(error)
        return Refusal(f"Games cannot be kept in {self.path}: {error}.{remedy if damaged else ''}")

    def _prepare(self) -> None:
        self._require_json()
        self._use_wal()
        # Under WAL a commit survives a killed process. A power cut may lose the last few.
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA foreign_keys = ON")
        self._db.execute("PRAGMA secure_delete = ON")
        if self._version() < VERSION:
            with self.transaction():
                if self._version() == 0:  # Another process may have been first.
                    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
                    for statement in schema.split(";"):
                        self._db.execute(statement)
                if self._version() < VERSION:  # Version 2 adds only fields that have defaults.
                    self._db.execute(f"PRAGMA user_version = {VERSION}")
        require(
            self._version() <= VERSION,
            f"{self.path} is from a newer tablegames. Update tablegames to open it.",
        )
        [(self._revision,)] = self.sql("SELECT coalesce(max(revision), 0) FROM changes")

    def _require_json(self) -> None:
        """Before 3.38, SQLite had it only if its builder asked."""
        try:
            with closing(sqlite3.connect(":memory:")) as empty:
                empty.execute("SELECT json_extract('{}', '$')")
        except sqlite3.OperationalError:
            raise Refusal(
                f"This Python's SQLite, {sqlite3.sqlite_version}, has no JSON functions. "
                "Use a Python from python.org or conda-forge."
            ) from None

    def _use_wal(self) -> None:
        """When two open a new file together, SQLite refuses one at once and does not wait."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _version(self) -> int:
        return int(self.sql("PRAGMA user_version")[0][0])

    def close(self) -> None:
        self._db.close()

    def sql(self, statement: str, *values: object) -> list[Any]:
        """Whoever writes with this must `touch` the topic in the same transaction."""
        with self.lock:
            # It may see another process's change, and then no later read may be older.
            self._glance.caught_up &= self._db.in_transaction
            try:
                return self._db.execute(statement, values).fetchall()
            except sqlite3.DatabaseError as error:
                if self._db.in_transaction or not means_damage(error):
                    raise
            self.mend()
            return self._db.execute(statement, values).fetchall()

    def mend(self) -> bool:
        """If the file is damaged, keep a copy of it and carry on with all that can be read.

        Writing to it as it is could spread the damage. It is refilled and not replaced, since
        other processes have it open.
        """
        with self.lock, closing(sqlite3.connect("")) as sound:
            try:
                if is_sound(self._db):
                    return False
                self._db.execute("BEGIN IMMEDIATE")
                try:
                    if is_sound(self._db):  # Another process was first.
                        return True
                    salvage(self.path, sound)
                finally:
                    self._db.rollback()
                    self._go_back_to(self._revision)
                sound.backup(self._db)
            except sqlite3.Error as error:
                raise self._unusable(error) from None
            return True

    def read(self, topic: str, statement: str, *values: Hashable) -> list[Any]:
        """Rows that can change only when the topic does. A glance asks SQLite for them once."""
        with self.lock:
            if not self._glance.depth:
                return self.sql(statement, *values)
            if not self._glance.caught_up:
                self.changes_since(self._revision)
            rows = self._memory.recall(topic, (statement, values))
            if rows is None:
                rows = self.sql(statement, *values)
                self._memory.keep(topic, (statement, values), rows)
            return rows

    def glance(self) -> AbstractContextManager[None]:
        """Hold the lock, and ask once what has changed rather than at every `read`.

        Reads are no older than the glance, nor than a transaction that they are in.
        """
        return self._glance

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. One inside another is part of the outer one."""
        with self.lock:
            if self._db.in_transaction:
                yield
                return
            self.on_rollback(partial(self._go_back_to, self._revision))
            try:
                self.sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield
                self._db.execute("COMMIT")
                self._undo.clear()
            except sqlite3.DatabaseError as error:
                if means_damage(error):
                    self._db.rollback()
                    self.mend()
                    raise Refusal(MENDED) from error
                if not isinstance(error, sqlite3.OperationalError):
                    raise
                raise Refusal(
                    f"That could not be saved, so nothing has changed: {error}. {_advice(error)}"
                ) from error
            finally:
                self._db.rollback()
                undo, self._undo = self._undo, []
                for step in undo:
                    step()

    def on_rollback(self, step: Callable[[], None]) -> None:
        """Put something in memory right, should the current transaction fail."""
        self._undo.append(step)

    def _go_back_to(self, revision: int) -> None:
        self._memory.clear()
        self._revision, self._glance.caught_up = revision, False

    @property
    def revision(self) -> int:
        with self.lock:
            if not (self._glance.caught_up and (self._glance.depth or self._db.in_transaction)):
                self.changes_since(self._revision)
            return self._revision

    def revision_of(self, topic: str) -> int:
        with self.lock:
            if self._glance.depth:
                if not self._glance.caught_up:
                    self.changes_since(self._revision)
                if topic in self._memory.revisions:
                    return self._memory.revisions[topic]
            rows = self.sql("SELECT revision FROM changes WHERE topic = ?", topic)
            revision = int(rows[0][0]) if rows else 0
            if self._glance.depth:
                self._memory.changed(topic, revision)
            return revision

    def has_changed(self, topics: Iterable[str], since: int) -> bool:
        with self.lock:
            known = self._memory.revisions if self._glance.depth and self._glance.caught_up else {}
            for topic in topics:
                if (known[topic] if topic in known else self.revision_of(topic)) > since:
                    return True
            return False

    def touch(self, topic: str) -> int:
        """Tell every follower of a topic that it has changed."""
        with self.transaction():
            self._revision = self.revision + 1
            self.sql("REPLACE INTO changes VALUES (?, ?)", topic, self._revision)
            self._memory.changed(topic, self._revision)
            return self._revision

    def changes_since(self, revision: int) -> dict[str, int]:
        with self.lock:
            statement = "SELECT topic, revision FROM changes WHERE revision > ?"
            changes: dict[str, int] = dict(self.sql(statement, revision))
            if revision <= (known := self._revision):  # So it has all that the memory has missed.
                for topic, changed_at in changes.items():
                    if changed_at > known:
                        self._memory.changed(topic, changed_at)
                        self._revision = max(self._revision, changed_at)
                self._glance.caught_up = True
            return changes

    def get(self, kind: str, key: str, shape: type[T]) -> T | None:
        rows = self._document(kind, key)
        try:
            return _decoder(shape).decode(rows[0][0]) if rows else None
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            if kind in DISPENSABLE:
                return None
            [(garbled,)] = self.sql("SELECT NOT json_valid(CAST(? AS TEXT))", rows[0][0])
            if garbled and not self._db.in_transaction and self.mend():
                return self.get(kind, key, shape)
            raise Unreadable(f"That {kind} cannot be read, and is left as it is.") from error

    def _document(self, kind: str, key: str) -> list[Any]:
        statement = "SELECT body FROM documents WHERE kind = ? AND key = ?"
        return self.read(f"{kind}/{key}", statement, kind, key)

    def keys(self, kind: str, prefix: str = "") -> list[str]:
        """The document written last comes first."""
        rows = self.sql(
            "SELECT key FROM documents WHERE kind = ? AND key >= ? AND key < ? ORDER BY rowid DESC",
            *(kind, prefix, prefix + "\U0010ffff"),
        )
        return [key for (key,) in rows]

    def put(self, kind: str, key: str, value: object) -> None:
        """Keep a document. Its topic is `kind/key`."""
        with self.transaction():
            self.sql(
                "REPLACE INTO documents VALUES (?, ?, ?)", kind, key, msgspec.json.encode(value)
            )
            self.touch(f"{kind}/{key}")

    def delete(self, kind: str, key: str) -> None:
        with self.transaction():
            if self._document(kind, key):
                self.sql("DELETE FROM documents WHERE kind = ? AND key = ?", kind, key)
                self.touch(f"{kind}/{key}")

    def scrub(self) -> None:
        """Deleted rows are overwritten in the file, but linger in its write-ahead log until now."""
        self.sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _advice(error: sqlite3.OperationalError) -> str:
    match error.sqlite_errorcode & 0xFF:  # The higher bits only give detail.
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return "Check the space on the teacher's computer, then try again."
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return f"Another page or program is using {FILE_NAME}. Try again in a moment."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return f"Check that {FILE_NAME} is still in the data folder, and may be changed."
    return f"SQLite {sqlite3.sqlite_version} could not follow tablegames. Please report this."
