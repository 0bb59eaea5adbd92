"""All the tables in one store: starting, finding and deleting them."""

import secrets
import sqlite3
import time
from collections.abc import Mapping
from itertools import pairwise
from weakref import WeakValueDictionary

import msgspec

from tablegames.engine import AnyGame, Match, Refusal, Setup, require
from tablegames.engine.match import AnyMatch

from .conditions import Conditions
from .drafts import Drafts
from .moderation import Writing
from .saves import Save
from .seats import Seat, bots_in, check_seats, unnamed
from .shared_table import SharedTable
from .store import Store, Unreadable
from .stored_log import stored_revision, table_topic, write_log
from .table import PAUSES, Table


def deal(
    game: AnyGame,
    setup: Setup,
    seats: tuple[Seat, ...],
    *,
    seed: int | None = None,
    real_dice: bool = False,
) -> Save:
    """A game up to a person's first move. That can be slow, so it needs no store."""
    check_seats(game, setup.seats, seats)
    match = Match(game, setup, seed)
    match.settle(bots_in(seats), real_dice=real_dice)
    return Save(match, seats, real_dice)


class Tables:
    def __init__(self, store: Store, games: Mapping[str, AnyGame]) -> None:
        self.store = store
        self.games = games
        # Pages in one process share one replayed copy of a table.
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self.unreadable: set[str] = set()
        """The ids of those that would not open when last tried."""

    def start(
        self,
        game: AnyGame,
        setup: Setup,
        seats: tuple[Seat, ...],
        *,
        seed: int | None = None,
        real_dice: bool = False,
    ) -> Table:
        return self.resume(deal(game, setup, seats, seed=seed, real_dice=real_dice))

    def resume(self, save: Save, *, sample: bool = False) -> Table:
        """A new table that carries on from a save or, as a sample, steps through it."""
        match, table_id = save.match, secrets.token_hex(8)
        waiting, bots = match.waiting, bots_in(save.seats)
        # No page is drawn in the middle of a deal, nor while a bot is to move.
        if (waiting.chance and not waiting.dice) or bots.keys() & waiting.seats:
            match.settle(bots, real_dice=save.real_dice)
        # A finished game made its lasting changes where it was played.
        conditions = Conditions(
            save.seats,
            real_dice=save.real_dice,
            sample=sample,
            lasting="never" if sample or match.over else "to come",
        )
        while sample and match.can_undo:
            match.undo()
        match.first_new = 0
        with self.store.transaction():
            revision = self.store.touch(table_topic(table_id))
            self.store.sql(
                "INSERT INTO tables (id, game, setup, seed, conditions, position, revision,"
                " moved_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *(table_id, match.game.name, msgspec.json.encode(match.setup), str(match.seed)),
                *(msgspec.json.encode(conditions), match.position, revision, time.time()),
            )
            write_log(self.store, table_id, match, revision)
            self.store.touch("tables")
        return self.open(table_id)

    def share(self, match: AnyMatch) -> SharedTable:
        """A table for a match that its maker goes on playing. Asking twice gives the same one."""
        with self.store.lock:
            if isinstance(table := match.keeper, SharedTable) and self.exists(table.id):
                return table
            game = match.game
            require(self.games.get(game.name) is game, f"{game.title} has no board here.")
            match.keeper = None
            table_id = self.resume(Save(match, unnamed(match.setup.seats))).id
            table = self._open[table_id] = SharedTable(self.store, table_id, self.games, match)
            return table

    def play_again(self, table: Table) -> Table:
        """The same players' next game. Asking twice gives the same one."""
        game, match = table.game, table.match
        with self.store.transaction():
            if later := self.run_of_games(table)[1:]:
                return later[0]
            require(match.over, "This game is not over yet.")
            setup = game.play_again(match.state) if game.play_again else match.setup
            setup = game.renew(self.store, setup) if game.renew else setup
            seating = table.seating
            following = self.start(game, setup, seating.seats, real_dice=table.conditions.real_dice)
            following.credit(seating)
            following.follow_on_from(table.conditions)
            table.lead_on_to(following.id)
        return following

    def reword(self, table: Table, writing: Writing, text: str) -> None:
        """Change a player's words, here and in the later games that they were carried into."""
        with self.store.transaction():
            table.reword(writing, text)
            for earlier, later in pairwise(self.run_of_games(table)):
                if earlier.game.play_again and earlier.match.over:
                    later.reword_setup(earlier.game.play_again(earlier.match.state))

    def run_of_games(self, first: Table) -> list[Table]:
        """A table, and those that its players went on to."""
        first.refresh()
        return [first, *self.run_from(first.conditions.next_table)]

    def run_from(self, table_id: str) -> list[Table]:
        """The same by its id, or none if it is not here or cannot be read."""
        run = []
        while table := self.find(table_id):
            run.append(table)
            table_id = table.conditions.next_table
        return run

    def run_up_to(self, last: Table) -> list[Table]:
        """The tables that its players came from, and then the table itself."""
        rows = self.store.sql(
            "SELECT id FROM tables"
            " WHERE json_extract(CAST(conditions AS TEXT), '$.next_table') = ?",
            last.id,
        )
        before = self.find(rows[0][0]) if rows else None
        return [*(self.run_up_to(before) if before else ()), last]

    def paused_since(self, moment: float) -> list[Conditions]:
        """Those of each table that was paused after that moment, and still is."""
        rows = self.store.read(
            PAUSES,
            "SELECT json_extract(CAST(conditions AS TEXT), '$.paused_at') AS paused_at, id"
            " FROM tables WHERE paused_at IS NOT NULL",
        )
        paused = (self.find(table_id) for at, table_id in rows if at > moment)
        return [table.conditions for table in paused if table]

    def open(self, table_id: str) -> Table:
        try:
            table = self._open.get(table_id)
            if table is None:
                table = self._open[table_id] = Table(self.store, table_id, self.games)
            table.refresh()
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            if isinstance(error.__cause__, sqlite3.Error) or not self.exists(table_id):
                raise
            self.unreadable.add(table_id)
            why = f" {error}" if isinstance(error, Refusal) else ""
            raise Unreadable(
                f"That table cannot be read.{why} Open its save to carry on."
            ) from error
        self.unreadable.discard(table_id)
        return table

    def find(self, table_id: str) -> Table | None:
        """The table, if it is here and can be read. One that cannot must not hide the others."""
        try:
            return self.open(table_id) if table_id else None
        except Refusal as refusal:
            if isinstance(refusal, Unreadable) or not self.exists(table_id):
                return None
            raise

    def exists(self, table_id: str) -> bool:
        return bool(table_id) and stored_revision(self.store, table_id) is not None

    def of_class(self, class_id: str) -> list[str]:
        """Every one's id, even if an undo or a deletion has cut it off from its run of games."""
        rows = self.store.sql(
            "SELECT id FROM tables WHERE json_extract(CAST(conditions AS TEXT), '$.classroom') = ?",
            class_id,
        )
        return [table_id for (table_id,) in rows]

    def was_deleted(self, table_id: str) -> bool:
        return self.store.revision_of(table_topic(table_id)) > 0 and not self.exists(table_id)

    def recent(self, game: str | None = None, most: int = 6) -> list[Table]:
        """The tables last played, samples aside."""
        rows = self.store.sql(
            "SELECT id FROM tables WHERE coalesce(?, game) = game"
            " AND NOT json_extract(CAST(conditions AS TEXT), '$.sample')"
            " ORDER BY moved_at DESC LIMIT ?",
            *(game, most),
        )
        return [table for (table_id,) in rows if (table := self.find(table_id))]

    def delete(self, table_id: str) -> None:
        with self.store.transaction():
            self.store.sql("DELETE FROM tables WHERE id = ?", table_id)
            Drafts(self.store, table_id).drop_all()
            for topic in (table_topic(table_id), "tables", PAUSES):
                self.store.touch(topic)
