"""Which cells of a class list hold the names, by its headings or else by the look of them."""

import re

from tablegames.sheets import Column, Sheet
from tablegames.sheets.headings import Header, find_header
from tablegames.sheets.preview import Layout, Line

from .names import ADDRESS, WORDS, bare, is_note, is_suffix, is_summary, looks_like_name

_HEADINGS = WORDS["headings"]
_OWNERS = ("", *_HEADINGS["owners"])
COLUMNS = tuple(
    Column(
        f"{use} column",
        tuple(f"{owner} {word}" for word in _HEADINGS[use] for owner in _OWNERS),
        required=False,
    )
    for use in ("whole", "first", "preferred", "last", "more_of_last")
)
SAMPLE = 40
"""So many of a column's cells tell what it holds."""


def lay_out(sheet: Sheet, typed: bool) -> Layout:
    """`typed` says that commas have spaces after them, as in "Okafor, Ada" but not in a CSV."""
    lines = [Line(number, cells) for number, cells in sheet.grid.items()]
    if header := find_header(sheet.grid, COLUMNS):
        return _under(header, lines, sheet.separator)
    if listed := _listed(lines, sheet.separator, typed):
        return Layout(listed, uses={0: "whole"})
    layout = _with_unknown_headings(lines)
    named = (place for place in layout.places() if _holds_names(layout, place))
    if (place := next(named, None)) is None:
        place = _most_wordy(layout)
    layout.uses = {place: "whole"}
    if _holds_names(layout, place + 1) and _is_other_half(layout, place + 1):
        if typed and sheet.separator == ",":
            layout.lines = [_rejoined(line, place) for line in layout.lines]
        elif _are_halves(layout, place):
            shouted = [all(map(str.isupper, layout.cells_at(at))) for at in (place, place + 1)]
            halves = ("last", "first") if shouted == [True, False] else ("first", "last")
            layout.uses = dict(enumerate(halves, place))
    return layout


def _under(header: Header, lines: list[Line], separator: str) -> Layout:
    [titles] = (line for line in lines if line.number == header.line)
    layout = Layout([line for line in lines if line is not titles], titles)
    for column, found in header.places.items():
        use = column.removesuffix(" column").removeprefix("more_of_")
        place = max(found, key=lambda place: len(layout.cells_at(place)))
        layout.uses[place] = use
        if use == "whole" and titles.at(place + 1) == titles.at(place):  # One merged heading.
            layout.uses[place + 1] = "last"
        elif use == "whole" and separator == ",":
            layout.lines = [
                _rejoined(line, place) if len(line.cells) > len(titles.cells) else line
                for line in layout.lines
            ]
    return layout


def _rejoined(line: Line, place: int) -> Line:
    """Mend "Okafor, Ada", which was cut in two at its comma."""
    if not looks_like_name(line.at(place + 1)):
        return line
    end = place + 2 + (is_suffix(line.at(place + 1)) and looks_like_name(line.at(place + 2)))
    cells = list(line.cells)
    cells[place:end] = [", ".join(cells[place:end])]
    return Line(line.number, cells)


def _listed(lines: list[Line], separator: str, typed: bool) -> list[Line]:
    """A row for each name, if they run along the lines: an email's recipients, say."""
    texts = {line.number: f"{separator} ".join(line.filled) for line in lines}
    address = r"@[^\s<>@]+>" if len(lines) > 1 else "@"
    if any(len(re.findall(address, text)) > 1 for text in texts.values()):
        return [
            Line(number, [part.strip(",; ")])
            for number, text in texts.items()
            for part in re.findall(r"[^@]+(?:@[^\s,;]*)?", text)
            if part.strip(",; ")
        ]
    cells = [cell for line in lines for cell in line.filled]
    named = all(map(looks_like_name, cells[:SAMPLE]))
    if len(lines) == 1:
        along = named or (separator in ",;" and all(map(_is_wordy, cells)))
    else:
        whole_names = all(" " in cell for cell in cells)
        several = 2 * sum(len(line.filled) > 2 for line in lines) >= len(lines)
        distinct = 4 * len(set(cells)) > 3 * len(cells)
        along = typed and separator == "," and named and distinct and (whole_names or several)
    return [Line(line.number, [cell]) for line in lines for cell in line.filled] if along else []


def _with_unknown_headings(lines: list[Line]) -> Layout:
    """Words over a column of figures or addresses are headings, in whatever language."""
    width = max((len(line.filled) for line in lines), default=0)
    top = next((line for line in lines if len(line.filled) == width), None)
    if top and width > 1 and all(map(_is_wordy, top.filled)) and not _is_annotated(top):
        layout = Layout(lines, top)  # It stays among the rows, in case it is a pupil after all.
        for place in layout.places():
            cells = layout.cells_at(place)
            if top.at(place) and len(cells) > 1 and not any(map(_is_wordy, cells)):
                return layout
    return Layout(lines)


def _is_annotated(line: Line) -> bool:
    """A pupil with "absent" where the others have marks."""
    name, *rest = line.filled
    return looks_like_name(name) and any(cell.islower() or is_note(cell) for cell in rest)


def _is_wordy(cell: str) -> bool:
    """Not a number, a date, a form such as 9B, or only an email address."""
    return any(map(str.isalpha, bare(cell))) and not re.fullmatch(r"\d\S*", bare(cell))


def _pupils_cells(layout: Layout, place: int, most: int | None = None) -> list[str]:
    return [cell for cell in layout.cells_at(place)[:most] if not is_summary(cell)]


def _holds_names(layout: Layout, place: int) -> bool:
    """A column of houses or genders repeats itself, where names seldom do."""
    cells = _pupils_cells(layout, place, SAMPLE)
    return 2 * len({cell for cell in cells if looks_like_name(cell) and len(cell) > 1}) > len(cells)


def _most_wordy(layout: Layout) -> int:
    def names(place: int) -> int:
        return len({cell for cell in layout.cells_at(place)[:SAMPLE] if _is_wordy(cell)})

    return max(layout.places(), key=names, default=0)


def _is_other_half(layout: Layout, place: int) -> bool:
    """It would be shown to every phone, so one cell that may be a note rules the column out."""
    cells = [ADDRESS.sub("", cell) for cell in _pupils_cells(layout, place)]
    shouted = all(map(str.isupper, layout.cells_at(place - 1)))
    return all(looks_like_name(cell) and (shouted or not cell.isupper()) for cell in cells)


def _are_halves(layout: Layout, place: int) -> bool:
    firsts, lasts = _pupils_cells(layout, place), _pupils_cells(layout, place + 1)
    whole_names = 2 * sum(" " in bare(cell) for cell in firsts) > len(firsts)
    return not whole_names and 4 * len(lasts) > 3 * len(firsts)
