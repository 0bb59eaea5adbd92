"""A table's match and conditions, kept in step with its rows in the store."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import AnyGame, Match, Refusal, Setup, require
from tablegames.engine.match import AnyMatch

from . import keeping
from .conditions import Conditions
from .drafts import Drafts
from .store import Store
from .stored_log import notes_topic, replay_log, stored_revision, table_topic, write_log


class StoredTable:
    """Every change is in the store before it returns. `refresh` brings in other pages' changes."""

    match: AnyMatch
    conditions: Conditions
    moved_at: float
    revision: int
    """The store's, when this table last changed."""

    def __init__(self, store: Store, table_id: str, games: Mapping[str, AnyGame]) -> None:
        self.store = store
        self.id = table_id
        self.topic = table_topic(table_id)
        self._topics = (self.topic, notes_topic(table_id))
        self._drafts = Drafts(store, table_id)
        (name,) = self._row("game")
        require(name in games, f"This table plays “{name}”, a game that is not here.")
        self.game = games[name]
        self._setup = b""
        self._private = False
        """Whether the change being made is one that no other seat can see."""
        self.revision = self._rewinds = -1
        self.refresh()

    @property
    def is_current(self) -> bool:
        return not self.store.has_changed(self._topics, self.revision)

    def refresh(self) -> None:
        """Catch up with the store, replaying only the moves that are new."""
        if self.is_current or stored_revision(self.store, self.id) == self.revision:
            return
        with self.store.transaction(write=False):
            revision, conditions, position, self._rewinds, self.moved_at = self._row(
                "revision, conditions, position, rewinds, moved_at"
            )
            setup, seed = self._row("setup, seed")
            if setup != self._setup:
                read = self.game.read_setup(msgspec.json.decode(setup))
                self.match = Match(self.game, read, int(seed))
                self._setup, self.revision = setup, -1
            replay_log(self.store, self.id, self.match, self.revision)
        self.match.position = position
        self.conditions = msgspec.json.decode(conditions, type=Conditions)
        self.revision = revision

    def reword_setup(self, setup: Setup) -> None:
        """Replay the log from a set-up that differs in its words alone."""
        if setup == self.match.setup:
            return
        with self._changing():
            self.store.sql(
                "UPDATE tables SET setup = ? WHERE id = ?", msgspec.json.encode(setup), self.id
            )
        self.revision = -1
        self.refresh()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Change the match and conditions in memory, then write what changed, all or nothing."""
        with self.store.transaction():
            self.refresh()
            match, self._private = self.match, False
            stored = match.first_new = len(match.log)
            before = (match.position, match.first_new, self.conditions)
            try:
                yield
                self._keep()
            except BaseException:
                if (match.position, match.first_new, self.conditions) != before:
                    self.store.on_rollback(self._forget)
                raise
            self.store.on_rollback(self._forget)
            self.revision = self.store.touch(notes_topic(self.id) if self._private else self.topic)
            write_log(self.store, self.id, match, self.revision, stored)
            self.store.sql(
                "UPDATE tables SET conditions = ?, position = ?, rewinds = ?, revision = ?,"
                " moved_at = ? WHERE id = ?",
                *(msgspec.json.encode(self.conditions), match.position, self._rewinds),
                *(self.revision, self.moved_at, self.id),
            )

    def _set(self, **changes: object) -> None:
        self.conditions = replace(self.conditions, **changes)

    def _keep(self) -> None:
        if self.game.keep and self.conditions.lasting == "to come" and self.match.over:
            changed, notice = keeping.keep(self.store, self.match)
            self._set(lasting="kept" if changed else "to come", notice=notice)

    def _forget(self) -> None:
        """Go back to what the store holds, after a change that it did not take."""
        self.match.cut(0)
        self.revision = -1
        with suppress(Refusal):  # The table itself may have been part of that change.
            self.refresh()

    def _row(self, columns: str) -> Any:
        rows = self.store.sql(f"SELECT {columns} FROM tables WHERE id = ?", self.id)
        if not rows:
            raise Refusal("That table is not on this server. Open its save to carry on.")
        return rows[0]
