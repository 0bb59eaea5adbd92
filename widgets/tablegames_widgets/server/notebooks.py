"""Our notebooks, copied to where a server can reach them and a teacher can edit them."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from tablegames.engine import require
from tablegames.games import GAMES

from ..web import render
from ..web.assets import shipped_folder

FOLDER = "tablegames-notebooks"
_RECORD = ".copied.json"
"""The digest of each notebook as it was copied, which tells an old one from an edited one."""

Fate = Literal["copied", "updated", "up to date", "left alone"]


def originals() -> Path:
    return shipped_folder("notebooks")


def place(root: Path, name: str) -> str | None:
    """The path of one notebook below a server's root folder, copied there if need be.

    If the root is a folder that the lessons were copied to, its lessons come first.
    """
    own = f"{name.removeprefix('lessons/')}.ipynb"
    if name.startswith("lessons/") and (root / _RECORD).is_file() and (root / own).is_file():
        return own
    copy_to(root / FOLDER)
    path = f"{FOLDER}/{name}.ipynb"
    return path if (root / path).is_file() else None


def copy_to(folder: Path) -> dict[str, Fate]:
    """Every notebook. A game that has none of its own gets a plain one, for its panel."""
    notebooks = _read(originals())
    for name, game in GAMES.items():
        if f"{name}.ipynb" not in notebooks:
            notebooks[f"{name}.ipynb"] = render("server/panel.ipynb.j2", game=game).encode()
    return _copy(notebooks, folder)


def copy_lessons_to(folder: Path) -> dict[str, Fate]:
    require(folder.is_dir() or not folder.exists(), f"{folder} is a file. Name a folder.")
    require(folder.parent.is_dir(), f"There is no folder {folder.parent} to put the lessons in.")
    require(
        not folder.resolve().is_relative_to(originals().resolve()),
        f"{folder} is where the originals are kept. Name another folder.",
    )
    folder.mkdir(exist_ok=True)
    return _copy(_read(originals() / "lessons"), folder)


def _read(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*.ipynb"))
        if path.parent.name != ".ipynb_checkpoints"
    }


def _copy(notebooks: Mapping[str, bytes], folder: Path) -> dict[str, Fate]:
    """Add missing notebooks and update unedited ones. One that has been edited is left alone."""
    try:
        before = msgspec.json.decode((folder / _RECORD).read_bytes(), type=dict[str, str])
    except (OSError, ValueError):
        before = {}
    record, fates = dict(before), {}
    for name, notebook in notebooks.items():
        fate = fates[name] = _fate(folder / name, notebook, before.get(name))
        if fate in ("copied", "updated"):
            _write(folder / name, notebook)
        if fate != "left alone":
            record[name] = _digest(notebook)
    if record != before:
        _write(folder / _RECORD, msgspec.json.encode(record))
    return fates


def _fate(copy: Path, notebook: bytes, digest_when_copied: str | None) -> Fate:
    if not copy.exists():
        return "copied"
    there = copy.read_bytes()
    if there == notebook:
        return "up to date"
    return "updated" if _digest(there) == digest_when_copied else "left alone"


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all: half a notebook would pass for an edited one, and never be mended."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.part")
    try:
        part.write_bytes(data)
        part.replace(path)
    except OSError as error:
        with suppress(OSError):
            part.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
