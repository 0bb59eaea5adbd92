"""Every try as a spreadsheet, and a handout's start as a file."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import PurePath

from tablegames.classroom.parties import Party
from tablegames.engine import Refusal
from tablegames.sheets import write_csv

from ...web import Download
from ..records import HandIn, Try
from .carrying import Origin, origin
from .desks import Desks
from .handouts import Handouts

Row = tuple[str | float, ...]

_ABOUT = ("handout", "lab", "question", "name", "with", "try", "when", "handed in", "note")
_RESULT = ("result", "measure", "value", "95% low", "95% high", "finished", "changes", "settings")


def downloads(handouts: Handouts) -> list[Download]:
    every = dict(_every(handouts))
    files = [file for number, desks in every.items() if (file := start_file(desks, number))]
    return [*files, spreadsheet(handouts)] if every else []


def start_file(desks: Desks, number: int) -> Download | None:
    if desks.lab.to_file is None:
        return None
    file = desks.lab.to_file(desks.brief.start)
    return Download(f"handout-{number}{PurePath(file.name).suffix}", file.data)


def spreadsheet(handouts: Handouts) -> Download:
    rows: list[Row] = [(*_ABOUT, *_RESULT)]
    for number, desks in _every(handouts):
        with suppress(Refusal):
            rows += [
                (number, desks.lab.title, desks.brief.question, *row) for row in rows_of(desks)
            ]
    return Download("handout-results.csv", write_csv(rows))


def rows_of(desks: Desks) -> Iterator[Row]:
    """A row for each try of each pupil, so that a pair's are under both their names."""
    desks.classroom.refresh()
    names = desks.classroom.register.names() | {
        d.key: d.file for d in desks.all().values() if d.file
    }
    by_pupil = _tries_by_pupil(desks)
    for pupil in sorted(by_pupil, key=lambda pupil: names.get(pupil, "").casefold()):
        for (maker, _), (made, given) in sorted(by_pupil[pupil].items(), key=lambda e: e[0][1]):
            others = Party.of(set(Party.from_key(maker).ids) - {pupil})
            with suppress(Refusal, OverflowError, ValueError):  # From a file edited by hand.
                yield (
                    *(names.get(pupil, ""), others.name(names), made.number, _time(made.at)),
                    *((_time(given.at), given.note) if given else ("", "")),
                    *_result(desks, made),
                )


def _every(handouts: Handouts) -> Iterator[tuple[int, Desks]]:
    with suppress(Refusal):  # The class's download must not depend on reading its work.
        for number in handouts.all():
            with suppress(Refusal):
                yield number, handouts.desks(number)


def _tries_by_pupil(desks: Desks) -> dict[str, dict[Origin, tuple[Try, HandIn | None]]]:
    """A try that was carried from desk to desk counts once."""
    found: dict[str, dict[Origin, tuple[Try, HandIn | None]]] = {}
    for desk in sorted(desks.all().values(), key=lambda desk: desk.opened):
        book = desks.logbook(desk.key)
        with suppress(Refusal):
            given = book.work.handed_in if book.work else None
            for made in book.tries():
                mark = given if given and given.number == made.number else None
                key = origin(made, desk.key)
                for pupil in desk.party.ids:
                    theirs = found.setdefault(pupil, {})
                    if mark or (key not in theirs and pupil in Party.from_key(key[0]).ids):
                        theirs[key] = made, mark
    return found


def _result(desks: Desks, made: Try) -> Row:
    lab, summary = desks.lab, made.summary
    settings, scale = lab.read(made.settings), lab.scale_for(desks.brief.start)
    figures = (summary.figure, *(summary.spread or (None, None))) if summary else (None,) * 3
    return (
        summary.headline if summary else "",
        scale.label if scale else "",
        *("" if figure is None else round(figure, 3) for figure in figures),
        "yes" if made.progress >= 1 else "no",
        "; ".join(made.changes) or "nothing",
        "\n".join(f"{control.label}: {control.in_words(settings)}" for control in lab.controls),
    )


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(" ", "seconds")
