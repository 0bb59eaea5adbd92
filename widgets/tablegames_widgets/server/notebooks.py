"""Our notebooks, copied to where a server can reach them and a teacher can edit them."""

import hashlib
import json
from pathlib import Path

from ..boards.assets import PACKAGE

FOLDER = "tablegames-notebooks"
_RECORD = ".copied.json"


def originals() -> Path:
    """In a checkout, its own folder; otherwise the one installed beside this package."""
    checkout = PACKAGE.parents[1]
    if PACKAGE.parent.name == "widgets" and (checkout / "notebooks").is_dir():
        return checkout / "notebooks"
    return PACKAGE.with_name("tablegames_notebooks")


def copy_to(folder: Path) -> list[Path]:
    """Add missing notebooks and update unedited ones. One that has been edited is left alone."""
    record = folder / _RECORD
    try:
        copied: dict[str, str] = json.loads(record.read_bytes())
    except (OSError, ValueError):
        copied = {}
    written = []
    for source in sorted(originals().rglob("*")):
        name = source.relative_to(originals()).as_posix()
        if source.suffix not in (".ipynb", ".md") or ".ipynb_checkpoints" in name:
            continue
        target = folder / name
        if not target.exists() or _digest(source) != _digest(target) == copied.get(name):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
            copied[name] = _digest(target)
            written.append(target)
    if written:
        record.write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return written


def place(root: Path, name: str) -> str | None:
    """The path of one notebook below a server's root folder, copied there if need be."""
    copy_to(root / FOLDER)
    path = f"{FOLDER}/{name}.ipynb"
    return path if (root / path).is_file() else None


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
