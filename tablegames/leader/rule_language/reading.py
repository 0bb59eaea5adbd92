"""Rules out of text or a spreadsheet, with every mistake traced to its line."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tablegames.engine import Refusal, Value, require
from tablegames.sheets import Column, Row, Table, is_workbook, read_table
from tablegames.sheets.text_files import called, read_text, split_lines, warn_of_letters

from ..cells import COLOURS
from .rule import PAIRS, Pair, Rule, excess, listed_twice, make_rule
from .words import EFFECTS, plain, read_chance

EXAMPLE = "red + black -> destroy black 10%"
COLUMNS = (
    Column("first", ("first colour", "first color", "first cell", "colour 1", "color 1", "cell 1")),
    Column(
        "second",
        ("second colour", "second color", "second cell", "colour 2", "color 2", "cell 2"),
    ),
    Column("effect", ("action", "result", "outcome")),
    Column("colour", ("color", "target", "result colour", "result color")),
    Column("chance", ("chances", "probability", "prob", "percent", "percentage", "%"), False),
)

_WORD = r"([^\W\d_]++)"
_GAP = r"[\s,;|]"
_ARROW = r"[-‐‑–—−=>:→⇒⟶➔➜➝➞➡\uf0e0\ufe0f]"  # U+F0E0 is what Word makes of "-->".
# What a list puts before each item: "-", "•", "1.", "(2)", "b)", "iv." or "Rule 3:".
# Word's own bullets are pasted as "o", or as letters of the Symbol font.
_MARKER = (
    r"(?:\s*+(?:[-*+>‐‑–—−·•‣⁃∙■-◿★☐✓✔❖➢➤§\uf000-\uf0ff]|o(?=\s)"
    r"|\(?(?:(?i:rule) ?)?\d{1,3}+(?:[.):](?!\d)|(?=\s))|\(?(?i:[a-z]|[ivx]{2,5})[.)])){0,3}+"
)
_RULE_LINE = re.compile(
    rf"{_MARKER}{_GAP}*+{_WORD}(?:{_GAP}|[+&])++{_WORD}(?:{_GAP}|{_ARROW})++"
    rf"((?:destroy|create)s?+|[^\W\d_]++){_GAP}*+{_WORD}",
    re.IGNORECASE,
)
_RULE_START = re.compile(rf'[\s,;"]*+{_MARKER}[\s,;"]*+{_WORD}\s*+\+\s*+{_WORD}\s*+{_ARROW}')
_HEADER_LINE = re.compile(r"\W*first\W+second\W+effect\W+colou?r(\W+chance)?\W*")
_TOTAL = re.compile(r"(grand |sub-?)?(totals?|sum):?")
_RULE_WORD = re.compile(rf"\b({'|'.join(COLOURS + EFFECTS)})\b", re.IGNORECASE)


class Mistake(Value):
    line: int
    """The line of text or the spreadsheet's row, from 1."""
    reason: str


class RuleMistakes(Refusal):
    """Everything that is wrong with some rules, in the order of their lines."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(sorted(mistakes, key=lambda mistake: mistake.line))
        first, *others = self.mistakes
        message = f"Line {first.line}: {first.reason}"
        if others:
            lines = ", ".join(str(other.line) for other in others[:8])
            more = f" and {len(others) - 8:,} more" if len(others) > 8 else ""
            message += f" Also check line{'s' * (len(others) > 1)} {lines}{more}."
        super().__init__(message)

    def __reduce__(self) -> tuple[type["RuleMistakes"], tuple[object]]:
        return type(self), (self.mistakes,)


class Draft(NamedTuple):
    """A rule as somebody wrote it, not yet checked."""

    line: int
    written: str
    """The line itself, or the row spelt as a line."""
    words: tuple[str, ...] = ()
    """First, second, effect and colour."""
    chance: str = ""
    problem: str = ""

    def rule(self, chance: float | None = None) -> Rule:
        require(not self.problem, self.problem)
        first, second, effect, colour = self.words
        if chance is None:
            make_rule(first, second, effect, colour, 1)  # Name mistakes from left to right.
            chance = read_chance(self.chance) if self.chance else 1
        return make_rule(first, second, effect, colour, chance)


def source_of(data: bytes, name: str) -> bytes | str:
    """A workbook as it is, and any other file as text.

    No alphabet is asked for: a rule's own words are English, so only a comment can be misread.
    """
    if is_workbook(data):
        return data
    text, codec = read_text(data, name)
    warn_of_letters(text, called(name), guessed=bool(codec))
    return text


def is_rule_text(text: str) -> bool:
    """Whether this is written as lines of rules, and not as a table."""
    lines = [line.partition("#")[0] for line in split_lines(text)]
    if any(_RULE_START.match(line) for line in lines):
        return True
    return not any(
        line.strip().count(mark) >= 3 or line.lower().startswith("sep=")
        for line in lines
        for mark in "\t,;|"
    )


def read_drafts(source: bytes | str, name: str = "") -> list[Draft]:
    """What is written, or a refusal if none of it is even an attempt at a rule."""
    if isinstance(source, str) and is_rule_text(source):
        drafts = list(drafts_of_lines(split_lines(source)))
    else:
        drafts = list(_drafts_of_table(read_table(source, COLUMNS, name, comment="#")))
    if drafts and not any(_RULE_WORD.search(draft.written) for draft in drafts):
        reason = (
            f"This does not look like meeting rules. Write lines such as “{EXAMPLE}”, "
            "or a table with the columns first, second, effect, colour and chance."
        )
        raise RuleMistakes([Mistake(drafts[0].line, reason)])
    return drafts


def check(drafts: Sequence[Draft]) -> list[Rule]:
    """The rules, or a refusal that lists every mistake."""
    mistakes: list[Mistake] = []
    rules: dict[int, Rule] = {}
    seen: dict[tuple[int, int], int] = {}
    for draft in drafts:
        try:
            rule = draft.rule()
        except Refusal as refusal:
            mistakes.append(Mistake(draft.line, str(refusal)))
            continue
        earlier = seen.setdefault(rule.place, draft.line)
        if earlier == draft.line:
            rules[draft.line] = rule
        else:
            reason = f"{listed_twice(rule)}: here and on line {earlier}. Keep only one."
            mistakes.append(Mistake(draft.line, reason))
    for pair in PAIRS:
        if reason := excess(rules.values(), pair):
            mistakes.append(_over_the_top(rules, pair, reason, drafts))
    if mistakes:
        raise RuleMistakes(mistakes)
    return list(rules.values())


def _over_the_top(
    rules: dict[int, Rule], pair: Pair, reason: str, drafts: Sequence[Draft]
) -> Mistake:
    lines = [line for line, rule in rules.items() if rule.pair == pair]
    reason += f" They are on lines {', '.join(map(str, lines[:-1]))} and {lines[-1]}."
    if any(draft.line in lines and not draft.chance for draft in drafts):
        reason += " A rule with no chance counts as 100%."
    return Mistake(lines[-1], reason)


def drafts_of_lines(lines: Iterable[str]) -> Iterator[Draft]:
    for number, line in enumerate(lines, 1):
        if draft := _draft_of_line(number, line):
            yield draft


def _draft_of_line(number: int, line: str) -> Draft | None:
    # Lines that have been through a spreadsheet come back quoted, or trailing separators.
    written = unicodedata.normalize("NFKC", line.partition("#")[0]).replace('"', "")
    written = written.strip().strip("\t ,;|")
    if not written or written.startswith("```") or _HEADER_LINE.fullmatch(plain(written)):
        return None
    found = _RULE_LINE.match(written)
    if found is None:
        problem = f"Write a rule like “{EXAMPLE}”, or begin a comment with #."
        return Draft(number, written, problem=problem)
    written = _without_stop(written)
    # A comma that touches only the digits is a decimal comma: ",5%".
    chance = re.sub(r"^(,|\s*+(,\s|[;|:]))", "", written[found.end() :]).strip()
    return Draft(number, written, found.groups(), chance)


def _without_stop(text: str) -> str:
    """Less a closing full stop. One on its own stays, since no chance at all would mean certain."""
    return re.sub(r"(?<=[^.\s])\.$", "", text)


def _drafts_of_table(table: Table) -> Iterator[Draft]:
    sorted_above = [row for row in table.above if plain(row.cells["first"]) in COLOURS]
    for row in (*sorted_above, *table.rows):
        *words, chance = map(_without_stop, row.cells.values())
        if _TOTAL.fullmatch(plain(" ".join(words))):
            continue
        if _RULE_START.match(words[0]):  # Whole rules, typed down one column.
            yield from filter(None, [_draft_of_line(row.line, " ".join(row.cells.values()))])
            continue
        problem = row.problem or _stray_chance(row, table)
        if _in_per_cent(table) and re.fullmatch(r"[\d.,]+", chance):
            chance += "%"
        written = " ".join("{} + {} -> {} {} {}".format(*words, chance).split())
        yield Draft(row.line, written, tuple(words), chance, problem)


def _in_per_cent(table: Table) -> bool:
    return bool(re.search("%|per ?cent", plain(table.headings.get("chance", ""))))


def _stray_chance(row: Row, table: Table) -> str:
    """No chance means certain, so a chance under an unknown heading must not pass unseen."""
    if "chance" not in table.headings and any(re.search(r"\d", cell) for cell in row.spare):
        return "This row has a number in it, but no column is headed “chance”."
    return ""
