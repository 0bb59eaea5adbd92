"""One download of everything that a class did, which also brings the class back."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial

from tablegames.classroom import Classroom
from tablegames.classroom.archive import MAX_GAMES, write_archive
from tablegames.classroom.played import Played, games_played
from tablegames.classroom.players import players_of
from tablegames.classroom.register import team_name
from tablegames.classroom.zip_files import MAX_UNPACKED_BYTES, file_name, unpacked_bytes
from tablegames.engine import AUDIENCE, Refusal
from tablegames.sheets import write_csv
from tablegames.sheets.doubts import doubt
from tablegames.storage.versioned import MAX_FILE_BYTES

from ..activities import ACTIVITIES
from ..boards import Scene
from ..cards.class_cards import card_files, restore_with_cards
from ..registry import BOARDS
from ..web import Download, wording

__all__ = ["download_backup", "download_everything", "restore"]

BACKUP_PICTURE_BYTES = 1_000_000
"""A browser has room for about 5 MB, and cards' pictures must not crowd out their class."""

_ABOUT_A_GAME = ("game", "table", "game number", "pupils", "played by")
_ABOUT_ITS_END = ("outcome", "why", "about", "role", "result", "detail", "own words")


def download_everything(classroom: Classroom) -> Download:
    classroom.refresh()
    games = games_played(classroom)
    rows = [row for played in games for row in _results(classroom, played)]
    files = {"results.csv": write_csv([(*_ABOUT_A_GAME, *_ABOUT_ITS_END, "house rules"), *rows])}
    for played in games:
        files |= {f"{played.folder}/{file.name}": file.data for file in _exports(played)}
    for activity in ACTIVITIES.values():
        files |= {f"{activity.name}/{f.name}": f.data for f in activity.downloads(classroom)}
    data = write_archive(classroom, files | card_files(classroom))
    if (
        len(games) > MAX_GAMES
        or len(data) > MAX_FILE_BYTES
        or unpacked_bytes(data, ".json") > MAX_UNPACKED_BYTES
    ):
        doubt(
            f"This class is over the limit of {MAX_GAMES:,} games or {MAX_FILE_BYTES // 10**6} MB, "
            "so its download cannot be restored whole. Keep it: each save in it opens by itself. "
            "Then delete the oldest tables on the home page, and download the class again"
        )
    return Download(f"{_called(classroom)}.zip", data)


def download_backup(classroom: Classroom) -> Download:
    """Only what brings the class back, which is small enough for a browser to keep."""
    data = write_archive(classroom, card_files(classroom, BACKUP_PICTURE_BYTES))
    return Download(f"{_called(classroom)}-backup.zip", data)


def restore(data: bytes) -> Classroom:
    """The class in a download of everything, as a new class with a new code."""
    return restore_with_cards(data)


def _called(classroom: Classroom) -> str:
    return f"tablegames-{file_name(classroom.register.name, 'class')}-{date.today()}"


def _exports(played: Played) -> Iterator[Download]:
    board = BOARDS[played.table.game.name]
    for export in board.exports:
        with suppress(Refusal):  # Some are only for a finished game.
            yield board.download(export, played.table)


def _results(classroom: Classroom, played: Played) -> Iterator[tuple[str | int, ...]]:
    table = played.table
    scene = Scene.at(table, AUDIENCE)
    over, worded = table.match.over, partial(wording.worded, game=table.game.name)
    outcomes = BOARDS[table.game.name].outcomes(scene) if over else ()
    parts = {part.seat: (outcome, part) for outcome in outcomes for part in outcome.parts}
    where = f"earlier {played.table_number}" if played.earlier else played.table_number
    called = classroom.register.names()
    players = players_of(classroom.register, played.first_id, table)
    for seat in table.seats:
        team = [called[pupil] for pupil in players.get(seat.id, ()) if pupil in called]
        # A seat's label may be cut short, or be one that the teacher typed.
        names = "; ".join(team) if team and team_name(team) == seat.name else seat.name
        ending = ("Finished" if over else "Unfinished", worded(scene.waiting.step), *[""] * 5)
        if seat.id in parts:
            outcome, part = parts[seat.id]
            ending = (
                *map(worded, (outcome.headline, outcome.reason)),
                outcome.words or worded(outcome.label),
                *map(worded, (part.role, part.result, part.detail)),
                part.words,
            )
        player = "bot" if seat.bot else "person"
        game = (worded(table.game.title), where, played.game_number, names, player)
        yield (*game, *ending, worded(scene.house.in_words))
