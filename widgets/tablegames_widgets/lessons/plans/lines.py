"""The line on which a field stands. Neither tomllib nor tomlkit says."""

import re
from collections import Counter

from .mistakes import Path

_TOKEN = re.compile(
    r"""
    (?P<string>"{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*')
    | \#[^\n]* | (?P<word>[\w-]+) | (?P<mark>[][{}=,\n])
    """,
    re.VERBOSE | re.DOTALL,
)


def lines_of(toml: str) -> dict[Path, int]:
    """For valid TOML: of each table, each key, and each item of a key's list."""
    lines: dict[Path, int] = {}
    rows: Counter[Path] = Counter()
    table: Path = ()
    names: list[str] = []
    key: Path | None = None
    line, depth, item, doubled = 1, 0, 0, False
    for token in _TOKEN.finditer(toml):
        mark, name = token["mark"], token["word"] or token["string"]
        if key is not None:  # Within its value.
            if depth == 1 and (name or mark in ("{", "[")):
                lines.setdefault((*key, item), line)
            item += depth == 1 and mark == ","
            depth += (mark in ("[", "{")) - (mark in ("]", "}"))
            key = None if mark == "\n" and not depth else key
        elif name:
            names.append(name.strip("\"'"))
        elif mark == "=":
            key, names, item = (*table, *names), [], 0
            lines.setdefault(key, line)
        elif mark == "[":
            doubled = toml[token.start() - 1 : token.start()] == "["
        elif mark == "]" and names:
            table, names = _table(names, rows, doubled), []
            lines.setdefault(table, line)
        line += token[0].count("\n")
    return lines


def nearest_line(lines: dict[Path, int], path: Path) -> int:
    """A field that is missing is placed at whatever should have held it."""
    return next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), 0)


def _table(names: list[str], rows: Counter[Path], is_row: bool) -> Path:
    path: Path = ()
    for number, name in enumerate(names, start=1):
        path = (*path, name)
        rows[path] += is_row and number == len(names)
        if rows[path]:
            path = (*path, rows[path] - 1)
    return path
