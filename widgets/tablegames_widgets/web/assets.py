"""The package's styles and scripts, joined so that there is no build step."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path

from tablegames.games import GAMES

from .. import site
from .containers import measurable
from .scoping import phrases, scoped

PACKAGE = Path(__file__).parents[1]
STATIC = PACKAGE / "web" / "static"
ENTRIES = PACKAGE / "web" / "entries"

_RELATIVE_IMPORT = re.compile(r'^import \{[^}]*\} from "\.[^"]*";\n', re.MULTILINE)
_COMMENT_LINE = re.compile(r"^ *//.*\n", re.MULTILINE)


def shipped_folder(name: str) -> Path:
    """One of the project's folders: a checkout's own, or the one installed beside this package."""
    checkout = PACKAGE.parents[1]
    if PACKAGE.parent.name == "widgets" and (checkout / name).is_dir():
        return checkout / name
    return PACKAGE.with_name(f"tablegames_{name}")


@cache
def stylesheet() -> str:
    return styles(_parts("*.css", first="theme.css"))


def styles(sheets: Iterable[Path]) -> str:
    """These sheets as one, with each game's kept to that game."""
    joined = ((game, _joined(paths)) for game, paths in groupby(sheets, key=_kept_to))
    return measurable("\n".join(scoped(css, game) if game else css for game, css in joined))


def _kept_to(sheet: Path) -> str:
    """A game's colour is not kept to it, since shared pages show that too."""
    folder = sheet.relative_to(PACKAGE).parts[0]
    return folder if folder in GAMES and sheet.name != "colour.css" else ""


@cache
def script(entry: str) -> str:
    """Every module and then one entry point, as one module: a widget can import no other."""
    parts = _RELATIVE_IMPORT.sub("", _joined(_parts("*.js", first="page.js")))
    start = _RELATIVE_IMPORT.sub("", _joined([ENTRIES / f"{entry}.js"]))
    return re.sub(r"^export ", "", parts, flags=re.MULTILINE) + start


@cache
def asset(name: str) -> str:
    """As it is served. Comments and indents would be a seventh of a phone's first visit."""
    if name == "theme.css":
        return "".join(text + end for text, end in phrases(stylesheet()))
    return _COMMENT_LINE.sub("", script(name.removesuffix(".js")))


@cache
def _digest(name: str) -> str:
    return hashlib.sha256(asset(name).encode()).hexdigest()[:12]


def url(name: str) -> str:
    return site.url(f"assets/{name}", v=_digest(name))


def _parts(pattern: str, first: str) -> list[Path]:
    paths = (path for path in PACKAGE.rglob(pattern) if path.parent != ENTRIES)
    return sorted(paths, key=lambda path: (path != STATIC / first, path.parent != STATIC, path))


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
