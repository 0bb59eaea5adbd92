"""The ways into a table or a class that need no set-up: a sample, a file, the browser's copy."""

import zlib
from collections.abc import Set

from tablegames.classroom import Classroom
from tablegames.classroom.archive import restore_archive
from tablegames.engine import Match, Refusal, require, seat_ids
from tablegames.games import GAMES
from tablegames.storage.saves import MAX_BYTES, Save, read_save
from tablegames.storage.seats import seats_named
from tablegames.storage.table import Table

from .. import site
from ..registry import BOARDS
from ..web import Go, Show, Upload
from ..web.screen import Answer, TeachersScreen

BOT_NAMES = ("Ash", "Bo", "Cleo", "Dev", "Effie", "Finn", "Gita", "Hal")


class ResumingScreen(TeachersScreen):
    @property
    def topics(self) -> Set[str]:
        return {"tables"}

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
        return self.enter_class(restore_archive(file.data, site.classrooms()))

    def do_restore(self, backup: bytes) -> Go | Show:
        """A backup of version 1, which is a deflated save."""
        try:
            data = zlib.decompressobj().decompress(backup, MAX_BYTES + 1)
        except zlib.error:
            raise Refusal("This browser's copy of that game is damaged.") from None
        return self.do_open_save(Upload("", data))

    def do_whereabouts(self, ids: list[str]) -> Answer:
        """Which of the browser's backups are of what is here, and of what was deleted here."""
        store = site.store()
        classes = set(store.keys("class"))
        here = [one for one in ids if one in classes or site.tables().exists(one)]
        deleted = [
            one
            for one in ids
            if one not in here
            and (site.tables().was_deleted(one) or store.revision_of(f"class/{one}"))
        ]
        return Answer({"here": here, "deleted": deleted})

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
