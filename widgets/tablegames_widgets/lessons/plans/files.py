"""A lesson's file, in TOML."""

import re
import tomllib
from dataclasses import replace
from typing import Any

import msgspec

from tablegames.sheets.text_files import decode, warn_of_letters

from .lines import lines_of, nearest_line
from .mistakes import Mistake, Mistakes, Path
from .plan import LessonPlan
from .reading import plan_of

FORMAT = "tablegames-lesson"
VERSION = 1
MAX_BYTES = 2_000_000

NOT_A_LESSON = f'this file is not a tablegames lesson, which begins with format = "{FORMAT}"'
_SYNTAX = {
    "Invalid value": 'words need straight quotation marks, "like this", and numbers no units',
    "Illegal character": 'a quotation mark is missing. Text of several lines goes between """',
    "Found invalid character": "a quotation mark is missing, or an unseen character is in the way",
    "Unterminated string": "some text has no closing quotation marks",
    "Expected newline": (
        'there is more here than one value. Write numbers with no commas, and a " in text as \\"'
    ),
    "Expected '='": "a field's name, which has no spaces, needs = after it",
    "Cannot overwrite": "this field is given twice. Does a [[step]] line belong above it?",
    "Cannot declare": "this heading is given twice. Each step begins with [[step]]",
    "Unclosed array": "a list needs a comma between its items, and ] at its end",
    "Unclosed inline table": "what begins with { needs commas, and } on the same line",
    "Unescaped": "a backslash in text must be written twice",
    "Expected ']": "each step begins with [[step]], on a line of its own",
}
"""By how tomllib's complaint begins."""
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}""")
"""tomllib's time and memory go with the square of the parts in a.dotted.name."""


def read_plan(data: bytes) -> LessonPlan:
    if len(data) > MAX_BYTES:
        raise _mistake(f"a lesson's file can be at most {MAX_BYTES // 10**6} MB")
    text, codec = decode(data)
    text = re.sub(r"\r\n?", "\n", text)
    fields = _parsed(text)
    try:
        plan = _plan_in(fields)
    except Mistakes as found:
        lines = lines_of(text)
        placed = (replace(each, line=nearest_line(lines, _in_file(each))) for each in found.all)
        raise Mistakes(sorted(placed, key=lambda mistake: mistake.line)) from None
    if codec or "\ufffd" in text:
        warn_of_letters(text, "This lesson", guessed=bool(codec))
    return plan


def read_our_plan(text: str) -> LessonPlan:
    """Only a test looks for mistakes in ours: that tries every lab, and would load numba."""
    fields = tomllib.loads(text)
    del fields["format"], fields["version"]
    fields["steps"] = fields.pop("step")
    return msgspec.convert(fields, LessonPlan)


def write_plan(plan: LessonPlan) -> bytes:
    import tomlkit

    head = msgspec.json.decode(msgspec.json.encode(plan))
    steps = [{"id": step["id"]} | step for step in head.pop("steps")]
    fields = {"format": FORMAT, "version": VERSION, **head, "step": steps}
    return tomlkit.dumps(_for_people(fields)).encode()


def _mistake(problem: str, *path: str, line: int = 0) -> Mistakes:
    return Mistakes([Mistake(path, problem, line=line)])


def _parsed(text: str) -> dict[str, Any]:
    if not text.strip():
        raise _mistake("this file is empty, so it is not a lesson")
    if FORMAT not in text:
        raise _mistake(NOT_A_LESSON)
    if endless := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, endless.start()) + 1
        raise _mistake("too many words here are joined by dots", line=line)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+), column", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        known = (words for start, words in _SYNTAX.items() if str(error).startswith(start))
        problem = next(known, 'this cannot be read. A line looks like: title = "Some words"')
        if "\xa0" in text.split("\n")[line - 1].partition('"')[0]:
            problem = "there is a no-break space here, perhaps from a web page. Type it again"
        raise _mistake(problem, line=line) from None
    except (RecursionError, ValueError):
        raise _mistake("this file nests too deeply, or has a number that is far too long") from None


def _plan_in(fields: dict[str, Any]) -> LessonPlan:
    if fields.pop("format", None) != FORMAT:
        raise _mistake(NOT_A_LESSON)
    version = fields.pop("version", None)
    version = VERSION if version == str(VERSION) else version
    if type(version) is not int or version < 1:
        raise _mistake(f"write version = {VERSION} below the first line", "version")
    if version > VERSION:
        raise _mistake("this lesson is from a newer tablegames. Update tablegames", "version")
    name = "steps" if "steps" in fields else "step"
    steps = fields.pop("step", [])
    if name != "step" or not (isinstance(steps, list) and all(type(s) is dict for s in steps)):
        raise _mistake("each step begins with [[step]], in two pairs of brackets", name)
    return plan_of(fields, steps)


def _in_file(mistake: Mistake) -> Path:
    return ("step", mistake.step - 1, *mistake.path) if mistake.step else mistake.path


def _for_people(value: Any) -> Any:
    """Whole numbers have no point, and paragraphs keep their lines. TOML has no null."""
    import tomlkit

    match value:
        case dict():
            return {name: _for_people(part) for name, part in value.items() if part is not None}
        case list():
            return [_for_people(part) for part in value]
        case float() if value.is_integer():
            return int(value)
        case str() if "\n" in value and "\r" not in value and not value.startswith("\n"):
            return tomlkit.string(value, multiline=True)
    return value
