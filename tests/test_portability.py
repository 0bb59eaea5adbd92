"""What can be held of Windows and macOS without running either. Ruff bans Unix-only names too."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FILES = [
    path
    for folder in ("tablegames", "widgets", "notebooks", "scripts")
    for path in (ROOT / folder).rglob("*")
    if path.is_file()
    and not re.search(r"/(\.|__pycache__)", f"/{path.relative_to(ROOT).as_posix()}")
]
ENCODING_COMES_AT = {"read_text": 0, "write_text": 1}


def assumptions(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and re.search(r"%-[dmHI]\b", str(node.value)):
            yield f"line {node.lineno}: Windows has no such date format"
        if isinstance(node, ast.Call) and uses_the_locales_encoding(node):
            yield f"line {node.lineno}: name the encoding"


def uses_the_locales_encoding(call):
    keywords = {keyword.arg: getattr(keyword.value, "value", None) for keyword in call.keywords}
    method = getattr(call.func, "attr", "")
    if "encoding" in keywords:
        return False
    if method in ENCODING_COMES_AT:
        return len(call.args) <= ENCODING_COMES_AT[method]
    if method == "open":  # Tables and pages are opened too, but never by nothing or by a mode.
        mode = getattr(call.args[0], "value", None) if call.args else keywords.get("mode", "r")
        return isinstance(mode, str) and set(mode) <= set("rwxat+")
    return ast.unparse(call.func).startswith("subprocess.") and keywords.get("text") is True


@pytest.mark.parametrize(
    "slip",
    [
        "path.read_text()",
        "path.write_text(words)",
        "path.open()",
        "path.open('w')",
        "subprocess.run(command, text=True)",
        "time.strftime('%-d %b')",
    ],
)
def test_a_slip_would_be_noticed(slip):
    assert list(assumptions(slip))


def test_no_source_relies_on_the_locale_or_on_unix_dates():
    sources = [path for path in FILES if path.suffix == ".py" or path.parent.name == "scripts"]
    assert sources
    assert [f"{path}, {a}" for path in sources for a in assumptions(path.read_bytes())] == []


def test_every_file_has_a_name_that_is_allowed_and_sorts_alike_everywhere():
    """Windows sorts paths without regard to case, and styles are joined in their paths' order."""
    names = {name for path in FILES for name in path.relative_to(ROOT).parts}
    allowed = r"(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9_.-]+"
    assert {name for name in names if not re.fullmatch(allowed, name)} == set()
    assert not any(path.is_symlink() for path in FILES)
