"""The anthology as it is printed: a cover, the contents, and each case with its write-ups."""

import re
from dataclasses import dataclass

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, require
from tablegames.sheets import write_csv

from ...web import Download, printable, render
from ..exports import CREDIT
from ..faces import portrait
from ..story import Telling
from .anthology import Anthology, Case, telling_of
from .records import Piece


@dataclass(frozen=True)
class Entry:
    piece: Piece
    by: str
    part: str
    """Whom they played. Nothing, for one who was not there."""
    paragraphs: list[str]


@dataclass(frozen=True)
class Chapter:
    """One with no case gathers the write-ups whose table has gone, or that never had one."""

    case: Case | None
    telling: Telling | None
    entries: list[Entry]


def chapters_of(anthology: Anthology, *, named: bool = True) -> list[Chapter]:
    """Everything, whether or not it is left out."""
    cases, names = anthology.cases(), anthology.classroom.register.names()
    pieces = [piece for piece in anthology.pieces() if piece.printed.strip() or piece.words.strip()]
    chapters = [_chapter(c, [p for p in pieces if p.case == c.id], names, named) for c in cases]
    known = {case.id for case in cases}
    loose = [_entry(piece, names, "", piece.printed) for piece in pieces if piece.case not in known]
    return [*chapters, Chapter(None, None, loose)] if loose else chapters


def book(anthology: Anthology) -> Download:
    choices, chapters = anthology.choices, []
    for each in chapters_of(anthology, named=choices.names):
        entries = [entry for entry in each.entries if entry.paragraphs and not entry.piece.left_out]
        if each.case.id not in choices.left_out if each.case else entries:
            chapters.append(Chapter(each.case, each.telling, entries))
    require(chapters, "There is nothing to print yet. Play a case, or put one back in.")
    title = choices.title.strip() or usual_title(anthology)
    body = render(
        "ward/anthology/book.html",
        title=title,
        class_name=anthology.classroom.register.name,
        chapters=chapters,
        forms=("story", "script") if choices.forms == "both" else (choices.forms,),
        named=choices.names,
        portrait=portrait,
        credit=CREDIT,
    )
    return Download("anthology.html", printable(title, body))


def usual_title(anthology: Anthology) -> str:
    """A setting in another language lends its own."""
    tellings = [telling_of(case.table) for case in anthology.cases()[-1:]]
    foreign = [each.view.setting.title for each in tellings if not each.in_english]
    return foreign[0] if foreign else "Tales from the Ward"


def downloads(classroom: Classroom) -> list[Download]:
    """The book, and every write-up as it was written. A damaged one holds up nothing else."""
    anthology, files = Anthology(classroom), []
    try:
        if rows := [_row(c, entry) for c in chapters_of(anthology) for entry in c.entries]:
            heading = ("case", "pupils", "part", "write-up", "as edited", "in the anthology")
            files.append(Download("write-ups.csv", write_csv([heading, *rows])))
        return [*files, book(anthology)]
    except Refusal:
        return files


def _row(chapter: Chapter, entry: Entry) -> tuple[str, ...]:
    piece, case = entry.piece, chapter.case.label if chapter.case else ""
    kept = "no" if piece.left_out else "yes"
    return case, entry.by, entry.part, piece.words, piece.edited or "", kept


def _chapter(case: Case, pieces: list[Piece], names: dict[str, str], named: bool) -> Chapter:
    telling, entries = telling_of(case.table, named=named), []
    for seat in (*telling.cast, ""):
        part = telling.cast[seat].heading if seat else ""
        for piece in (each for each in pieces if case.seat_of(each.authors) == seat):
            words = piece.printed if named else _with_stage_names(piece.printed, case, telling)
            entries.append(_entry(piece, names, part, words))
    return Chapter(case, telling, entries)


def _entry(piece: Piece, names: dict[str, str], part: str, words: str) -> Entry:
    by = " & ".join(sorted(names[each] for each in piece.authors if each in names))
    return Entry(piece, by, part, [line.strip() for line in words.splitlines() if line.strip()])


def _with_stage_names(words: str, case: Case, unnamed: Telling) -> str:
    """Pupils write of “Dr Ada”, as their story did. A name alone might be a word, such as Will."""
    called = {
        re.escape(part.called): unnamed.cast[seat].called
        for seat, part in telling_of(case.table).cast.items()
        if seat != unnamed.view.patient
    }
    longest_first = sorted(called, key=len, reverse=True)
    either = "|".join(f"({name})".replace(r"\ ", r"\.?\s+") for name in longest_first)
    return re.sub(
        rf"(?i)(?<!\w)(?:{either})(?!\w)",
        lambda found: called[longest_first[(found.lastindex or 1) - 1]],
        words,
    )
