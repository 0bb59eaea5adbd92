"""Lists as people paste them: from a document, a web page, a chat or a spreadsheet."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from tablegames.engine import Refusal, require
from tablegames.engine.values import MAX_WORDS
from tablegames.sheets.text_files import quoted, split_lines, visible

from .setting import MOST_IN_A_LIST

_MARKER = re.compile(
    r"""[•◦▪▫■□●○‣⁃∙·・➢➤►▶✓✔☐☑❖\uf020-\uf0ff]\s*  # Word's are in a font of its own.
    | [-*+–—](?:\s+\[[ xX]\])?(?:\s+|$)
    | \(?\d{1,3}(?:[.)](?:\s+|$|(?=[^\W\d]))|[、．）]\s*|\s[-–]\s)
    | \(?(?:[a-z]|[ivx]{2,4})\)\s+
    | [a-z]\.\s+(?=[A-Z])
    """,
    re.VERBOSE,
)
_JUST_A_MARKER = re.compile(r"\d{1,3}|o|[a-zA-Z][.)]|[ivx]+\.|[\W_]*")
_BROKEN_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t]|""){1,600})"(?![^\t\n])')


def tidy_line(text: str) -> str:
    """One printable line. It keeps the joiners that Persian and emoji need."""
    printable = (c if unicodedata.category(c) != "Cc" else " " for c in visible(text))
    return " ".join(unicodedata.normalize("NFC", "".join(printable)).split())


def unmarked(text: str) -> str:
    """Less its bullet or number."""
    line = tidy_line(text)
    start = 0
    while marker := _MARKER.match(line, start):
        start = marker.end()
    return line[start:]


def read_list(text: str, heading: str = "") -> tuple[str, ...]:
    """One prompt for each line, or for each cell of a spreadsheet's rows, less any `heading`."""
    prompts = list(map(unmarked, _cells(split_lines(text))))
    return as_list(prompts[bool(prompts) and same(prompts[0].rstrip(":"), heading) :])


def as_list(prompts: Iterable[str]) -> tuple[str, ...]:
    """With no blank and no repeat."""
    first: dict[str, str] = {}
    for prompt in filter(None, prompts):
        check_length(prompt)
        first.setdefault(prompt.casefold(), prompt)
    require(
        len(first) <= MOST_IN_A_LIST,
        f"That is {len(first):,} lines, and a list has room for {MOST_IN_A_LIST}.",
    )
    return tuple(first.values())


def check_length(line: str) -> None:
    if len(line) > MAX_WORDS:
        too_long = f"{quoted(line)} has {len(line):,} characters"
        raise Refusal(f"{too_long}, and a line has room for {MAX_WORDS}.")


def same(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def _cells(lines: list[str]) -> Iterator[str]:
    """Row by row. A cell that holds a number or a bullet only counts those beside it."""
    for row in _BROKEN_CELL.sub(_on_one_line, "\n".join(lines)).split("\n"):
        cells = row.split("\t")
        yield from (c for c in cells if not (cells[1:] and _JUST_A_MARKER.fullmatch(c.strip())))


def _on_one_line(cell: re.Match[str]) -> str:
    """Quotes round a cell with no line break in it are the writer's own."""
    return cell[1].replace("\n", " ").replace('""', '"') if "\n" in cell[1] else cell[0]
