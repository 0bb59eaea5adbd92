"""The ways into a table or a class that need no set-up: a sample, a file, the browser's copy."""

import zlib
from collections.abc import Set
from typing import Literal

from tablegames.classroom import Classroom
from tablegames.engine import Match, Refusal, require, seat_ids
from tablegames.games import GAMES
from tablegames.storage.salvage import DAMAGE
from tablegames.storage.saves import MAX_BYTES, Save, read_save
from tablegames.storage.seats import seats_named, tidy_name
from tablegames.storage.table import Table

from .. import site
from ..cards.class_cards import restore_with_cards
from ..registry import BOARDS
from ..web import Go, Show, Upload
from ..web.screen import Answer, TeachersScreen
from .kept import latest_loss, register_of

BOT_NAMES = ("Ash", "Bo", "Cleo", "Dev", "Effie", "Finn", "Gita", "Hal")


class RenamingScreen(TeachersScreen):
    """What a class's page and the lists of classes can both do."""

    def do_rename_class(self, class_id: str, name: str) -> None:
        require(name := tidy_name(name), "A class needs a name.")
        with site.store().transaction():
            site.classrooms().open(class_id).change(name=name)
            site.store().touch("classes")


class ResumingScreen(RenamingScreen):
    unfolded: Set[str] = frozenset()
    """The lists that are shown whole."""

    @property
    def topics(self) -> Set[str]:
        return {"tables", "classes", "/".join(DAMAGE)}

    def enter(self, table: Table) -> Go | Show:
        return Go(site.page_url(table.game.name, table=table.id))

    def enter_class(self, classroom: Classroom) -> Go | Show:
        return Go(site.page_url("class", id=classroom.id))

    def do_sample(self, game: str) -> Go | Show:
        require(game in BOARDS, "There is no such game.")
        return self.enter(site.tables().resume(_sample(game), sample=True))

    def do_open_save(self, file: Upload) -> Go | Show:
        return self.enter(site.tables().resume(read_save(file.data, GAMES)))

    def do_restore_class(self, file: Upload) -> Go | Show:
        return self.enter_class(restore_with_cards(file.data))

    def do_restore(self, backup: bytes) -> Go | Show:
        """A backup of version 1, which is a deflated save."""
        try:
            data = zlib.decompressobj().decompress(backup, MAX_BYTES + 1)
        except zlib.error:
            raise Refusal("This browser's copy of that game is damaged.") from None
        return self.do_open_save(Upload("", data))

    def do_whereabouts(self, ids: list[str]) -> Answer:
        """Which of the browser's backups are of what is here, and of what was deleted here."""
        store, tables = site.store(), site.tables()
        present = [one for one in ids if one in store.keys("class", one) or tables.exists(one)]
        here = [
            one
            for one in present
            if register_of(one) or (tables.exists(one) and one not in tables.unreadable)
        ]
        deleted = [
            one
            for one in ids
            if one not in present and (tables.was_deleted(one) or store.revision_of(f"class/{one}"))
        ]
        return Answer({"here": here, "deleted": deleted, "loss": latest_loss()})

    def do_unfold(self, kind: Literal["classes", "tables"], whole: bool) -> None:
        self.unfolded = self.unfolded | {kind} if whole else self.unfolded - {kind}

    def do_damage_read(self) -> None:
        site.store().delete(*DAMAGE)

    def do_delete(self, table: str) -> None:
        site.tables().delete(table)


def _sample(name: str) -> Save:
    board = BOARDS[name]
    if board.sample:
        return read_save(board.sample(), GAMES)
    game = board.game
    match = Match(game, game.setup(seat_ids(game.usual_seats)))
    match.play_out()
    return Save(match, seats_named(BOT_NAMES[: game.usual_seats]))
