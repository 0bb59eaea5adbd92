"""A whole class as one zip file: a manifest, a save for each game, and whatever else is added."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tablegames.engine import AnyGame, Refusal, SeatId, Value, require
from tablegames.storage.saves import Save, read_save, write_save
from tablegames.storage.seats import Players, Seating
from tablegames.storage.tables import Tables
from tablegames.storage.versioned import File, Format, write_file

from .classroom import Classroom
from .classrooms import Classrooms
from .played import games_played
from .register import MAX_PUPILS, MAX_TABLES, Pupil, Register
from .zip_files import MAX_UNPACKED_BYTES, Folder, pack

FORMAT = Format("tablegames-class", 2, "class file", MAX_UNPACKED_BYTES)
MANIFEST = "tablegames-class.json"
MAX_GAMES = 1000
_TABLE_ID = re.compile(r'(?<=")[0-9a-f]{16}(?=")')


class _Game(Value):
    save: str
    """The path of its save, from the manifest's folder."""
    paused: bool
    drafts: dict[SeatId, dict[str, Any]]
    players: Players | None = None
    next_seating: Seating | None = None


class _Manifest(File):
    register: Register
    runs: dict[str, tuple[_Game, ...]]
    """The games played at each table that the register names."""
    work: dict[str, Any]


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
            # The teacher's pause of the whole class ends with the lesson.
            paused, now = classroom.has_own_pause(table), table.conditions
            game = _Game(path, paused, drafts, now.players, now.next_seating)
            runs[played.first_id] = (*runs.get(played.first_id, ()), game)
        keys = reversed(store.keys("work", f"{classroom.id}/"))
        work = {key.partition("/")[2]: store.get("work", key, object) for key in keys}
        register = replace(classroom.register, earlier=tuple(classroom.set_aside()))
        register = _moved(register, {first: first for first in runs}, code="")
    files[MANIFEST] = write_file(_Manifest(FORMAT.name, FORMAT.version, register, runs, work))
    return pack(files)


def restore_archive(
    data: bytes,
    classrooms: Classrooms,
    importers: Mapping[str, Callable[[bytes], object]] | None = None,
) -> Classroom:
    """A new class with a new code, whole or not at all.

    `importers` take in extras, by path, where the file has them.
    """
    folder = Folder(data, MANIFEST)
    extras = [(take, folder.read(p)) for p, take in (importers or {}).items() if p in folder]
    # Replaying is the slow part, so it is done before other pages are locked out of the store.
    manifest, saves = _read(folder, classrooms.tables.games)
    with classrooms.store.transaction():
        classroom = classrooms.start(manifest.register.name)
        firsts = {
            old: _resume_run(run, saves, classrooms.tables, classroom.id)
            for old, run in manifest.runs.items()
        }
        register = _moved(manifest.register, firsts, classroom.register.code)
        classroom.change(**msgspec.structs.asdict(register))
        for key, document in _at_new_tables(manifest.work, firsts).items():
            classrooms.store.put("work", f"{classroom.id}/{key}", document)
        for take, extra in extras:
            take(extra)
    return classroom


def _moved(register: Register, firsts: Mapping[str, str], code: str) -> Register:
    """The register at other tables, open, and with every name free for a phone to claim."""
    pupils = tuple(
        Pupil(pupil.id, pupil.name, firsts[pupil.table], pupil.seat)
        if pupil.table in firsts
        else Pupil(pupil.id, pupil.name)
        for pupil in register.pupils
    )
    return replace(
        register,
        code=code,
        pupils=pupils,
        former=tuple(Pupil(pupil.id, pupil.name) for pupil in register.former),
        asking=(),
        arrivals=(),
        tables=tuple(firsts[old] for old in register.tables if old in firsts),
        earlier=tuple(firsts[old] for old in register.earlier if old in firsts),
        locked=False,
        paused_at=None,
        showing="code",
    )


def _at_new_tables(work: dict[str, Any], firsts: Mapping[str, str]) -> dict[str, Any]:
    """Work may name the table that it was done at, and a restored table has a new id."""
    text = msgspec.json.encode(work).decode()
    moved = _TABLE_ID.sub(lambda old: firsts.get(old[0], old[0]), text)
    return msgspec.json.decode(moved, type=dict[str, Any])


def _resume_run(
    run: tuple[_Game, ...], saves: Mapping[str, Save], tables: Tables, class_id: str
) -> str:
    following = ""
    for game in reversed(run):
        table = tables.resume(saves[game.save])
        table.belong_to(class_id)
        table.lead_on_to(following)
        table.credit(Seating(table.seats, game.players))
        table.pause(game.paused)
        if game.next_seating:
            table.seat(game.next_seating)
        for seat, draft in game.drafts.items():
            table.keep_draft(seat, draft)
        following = table.id
    return following


def _read(folder: Folder, games: Mapping[str, AnyGame]) -> tuple[_Manifest, dict[str, Save]]:
    manifest = FORMAT.read(folder.read(MANIFEST), _Manifest)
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
