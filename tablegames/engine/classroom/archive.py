"""A whole class as one zip file: a manifest, a save for each game, and whatever else is added."""

import io
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from ..game import AnyGame
from ..refusal import Refusal, require
from ..saves import Save, read_save, read_versioned, write_save
from ..table import Table
from ..tables import Tables
from ..values import SeatId, Value, read_value
from .classroom import Classroom
from .classrooms import Classrooms
from .register import MAX_PUPILS, MAX_TABLES, Register

FORMAT = "tablegames-class"
VERSION = 1
MANIFEST = "tablegames-class.json"

MAX_GAMES = 1000
MAX_UNPACKED_BYTES = 40_000_000
"""Of the manifest and the saves. Nothing else in a zip is ever unpacked."""

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class _Game(Value):
    save: str
    """The path of its save, from the manifest's folder."""
    paused: bool
    drafts: dict[SeatId, dict[str, Any]]


class _Manifest(Value):
    format: str
    version: int
    register: Register
    runs: dict[str, tuple[_Game, ...]]
    """The games played at each table that the register names."""
    work: dict[str, Any]


@dataclass(frozen=True)
class Played:
    """One game of a class. Its tables, and the games at each, are numbered from 1."""

    table: Table
    first_id: str
    earlier: bool
    """Whether its table was set aside when the class was split again."""
    table_number: int
    game_number: int

    @property
    def folder(self) -> str:
        name = f"{self.table.game.name}-table-{self.table_number:02}-game-{self.game_number}"
        return f"earlier-games/{name}" if self.earlier else f"games/{name}"


def games_played(classroom: Classroom) -> list[Played]:
    """Those at tables that were set aside, and then those at today's tables."""
    register, here = classroom.register, {table.id for table in classroom.every_game()}
    return [
        Played(table, first, earlier, table_number, game_number)
        for earlier, firsts in ((True, register.earlier), (False, register.tables))
        for table_number, first in enumerate(filter(here.__contains__, firsts), 1)
        for game_number, table in enumerate(classroom.games_at(first), 1)
    ]


def file_name(words: str, otherwise: str) -> str:
    """Somebody's words as part of a file's name, safe on any system."""
    plain = unicodedata.normalize("NFKC", words).lower()
    return "-".join(re.findall(r"[^\W_]+", plain))[:40].strip("-") or otherwise


def write_archive(classroom: Classroom, extras: Mapping[str, bytes]) -> bytes:
    """It holds every name and secret, but nothing that would let a phone into the class."""
    store, files = classroom.store, dict(extras)
    runs: dict[str, tuple[_Game, ...]] = {}
    with store.transaction(write=False):
        classroom.refresh()
        for played in games_played(classroom):
            table, path = played.table, f"{played.folder}/save.json"
            files[path] = write_save(table.save())
            drafts = {seat.id: draft for seat in table.seats if (draft := table.draft(seat.id))}
            game = _Game(path, _has_its_own_pause(table, classroom.register), drafts)
            runs[played.first_id] = (*runs.get(played.first_id, ()), game)
        keys = reversed(store.keys("work", f"{classroom.id}/"))
        work = {key.partition("/")[2]: store.get("work", key, object) for key in keys}
        register = _moved(classroom.register, {first: first for first in runs}, code="")
    manifest = msgspec.json.encode(_Manifest(FORMAT, VERSION, register, runs, work))
    files[MANIFEST] = msgspec.json.format(manifest, indent=1) + b"\n"

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path, time.localtime()[:6])
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def restore_archive(data: bytes, classrooms: Classrooms) -> Classroom:
    """A new class with a new code, whole or not at all."""
    # Replaying is the slow part, so it is done before other pages are locked out of the store.
    manifest, saves = _read(data, classrooms.tables.games)
    with classrooms.store.transaction():
        classroom = classrooms.start(manifest.register.name)
        firsts = {
            old: _resume_run(run, saves, classrooms.tables, classroom.id)
            for old, run in manifest.runs.items()
        }
        register = _moved(manifest.register, firsts, classroom.register.code)
        classroom.change(**msgspec.structs.asdict(register))
        for key, document in manifest.work.items():
            classrooms.store.put("work", f"{classroom.id}/{key}", document)
    return classroom


def _has_its_own_pause(table: Table, register: Register) -> bool:
    """A safety pause is kept. The teacher's pause of the whole class ends with the lesson."""
    own, everyone = table.conditions.paused_at, register.paused_at
    return own is not None and (everyone is None or own < everyone)


def _moved(register: Register, firsts: Mapping[str, str], code: str) -> Register:
    """The register at other tables, open, and with every name free for a phone to claim."""
    pupils = tuple(
        replace(pupil, table=firsts[pupil.table], device="")
        if pupil.table in firsts
        else replace(pupil, table="", seat="", device="")
        for pupil in register.pupils
    )
    return replace(
        register,
        code=code,
        pupils=pupils,
        tables=tuple(firsts[old] for old in register.tables if old in firsts),
        earlier=tuple(firsts[old] for old in register.earlier if old in firsts),
        locked=False,
        paused_at=None,
        showing="code",
    )


def _resume_run(
    run: tuple[_Game, ...], saves: Mapping[str, Save], tables: Tables, class_id: str
) -> str:
    following = ""
    for game in reversed(run):
        table = tables.resume(saves[game.save])
        table.belong_to(class_id)
        table.lead_on_to(following)
        table.pause(game.paused)
        for seat, draft in game.drafts.items():
            table.keep_draft(seat, draft)
        following = table.id
    return following


def _read(data: bytes, games: Mapping[str, AnyGame]) -> tuple[_Manifest, dict[str, Save]]:
    folder = _Folder(data)
    file = read_versioned(folder.read(MANIFEST), FORMAT, VERSION, "class file")
    manifest = read_value(file, _Manifest, "This class file")
    paths = [game.save for run in manifest.runs.values() for game in run]
    require(len(paths) <= MAX_GAMES, f"A class file can hold at most {MAX_GAMES:,} games.")
    require(_distinct(paths), "This class file is damaged: it lists a game twice.")
    saves = {}
    for path in paths:
        save = folder.read(path)
        try:
            saves[path] = read_save(save, games)
        except Refusal as refusal:
            raise Refusal(f"“{path[:80]}” in this class file cannot be used. {refusal}") from None
    _check_register(manifest, saves)
    return manifest, saves


def _check_register(manifest: _Manifest, saves: Mapping[str, Save]) -> None:
    register, runs, damaged = manifest.register, manifest.runs, "This class file is damaged"
    require(len(register.pupils) <= MAX_PUPILS, f"A class can have at most {MAX_PUPILS} pupils.")
    require(len(register.tables) <= MAX_TABLES, f"A class can have at most {MAX_TABLES} tables.")
    require(_distinct([p.id for p in register.pupils]), f"{damaged}: it lists a pupil twice.")
    listed = sorted(register.tables + register.earlier) == sorted(runs) and all(runs.values())
    require(listed, f"{damaged}: its tables are not those of its games.")
    places = {(t, seat.id) for t in register.tables for seat in saves[runs[t][-1].save].seats}
    for pupil in register.pupils:
        seated = not pupil.table or (pupil.table, pupil.seat) in places
        require(seated, f"{damaged}: the seat of “{pupil.name}” does not exist.")


def _distinct(items: list[str]) -> bool:
    return len(set(items)) == len(items)


class _Folder:
    """The folder in a zip that holds the manifest. It is read in memory, within a budget."""

    def __init__(self, data: bytes) -> None:
        require(data, "This file is empty, so it is not a class file.")
        require(data.startswith(b"PK"), "This is not a class file. Choose the class’s zip file.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise Refusal("This zip file is cut short or damaged. Copy it again.") from None
        # Some Windows tools write backslashes, and some systems change the case of names.
        self._entries = {e.filename.replace("\\", "/").lower(): e for e in self._zip.infolist()}
        found = [path for path in self._entries if path.rpartition("/")[2] == MANIFEST]
        require(found, f"This zip file is not a class file: it has no {MANIFEST}.")
        require(len(found) == 1, f"This zip file holds {len(found)} classes. Zip one at a time.")
        self._root = found[0].removesuffix(MANIFEST)
        self._budget = MAX_UNPACKED_BYTES

    def read(self, path: str) -> bytes:
        entry, called = self._entries.get(self._root + path.lower()), f"“{path[:80]}”"
        if entry is None:
            raise Refusal(f"{called} is missing from this class file.")
        require(not entry.flag_bits & 1, "This zip file has a password. Zip it again without one.")
        # The other methods cannot be unpacked a little at a time.
        usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(usual, "This zip file is compressed in an unusual way. Zip it again with Deflate.")
        self._budget -= entry.file_size
        most = MAX_UNPACKED_BYTES // 10**6
        require(self._budget >= 0, f"A class file’s games can unpack to at most {most} MB.")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _ZIP_ERRORS:
            raise Refusal(f"{called} is damaged in this class file. Copy it again.") from None
