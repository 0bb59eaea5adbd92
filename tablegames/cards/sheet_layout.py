"""Which column of a sheet of cards is which, by its heading or else by what it holds."""

from collections.abc import Sequence

from tablegames.sheets import Sheet
from tablegames.sheets.headings import find_header, heading_key, spelling
from tablegames.sheets.preview import Layout, Line

from .sheet_fields import Field


def lay_out(sheet: Sheet, fields: Sequence[Field]) -> Layout:
    lines = [Line(number, cells) for number, cells in sheet.grid.items()]
    header = find_header(sheet.grid, [field.column for field in fields])
    titles = Line(header.line, sheet.grid[header.line]) if header else _likely_headings(lines)
    layout = Layout([line for line in lines if line.cells != titles.cells], titles)
    if header is None:
        header = find_header(
            {titles.number: list(titles.cells)},
            [field.column._replace(required=False) for field in fields],
        )
    layout.uses = {found[0]: name for name, found in header.places.items()} if header else {}
    # "Special" or "Ability" may head a choice or a card's text. The cells tell which.
    exact = {spelling(word) for field in fields for word in (field.name, field.label)}
    vague = [place for place in layout.places() if heading_key(titles.at(place)) not in exact]
    for field in (field for field in fields if field.choices):
        for place in vague:
            cells, use = layout.cells_at(place), layout.uses.get(place)
            fitting = [cell for cell in cells if field.is_choice(cell)]
            if use == field.name and cells and not fitting:
                del layout.uses[place]
            elif use in (None, "text") and field.name not in layout.uses.values():
                telling = any(field.value(cell) not in ("none", True, False) for cell in fitting)
                if telling and fitting == cells:
                    layout.uses[place] = field.name
    return layout


def _likely_headings(lines: list[Line]) -> Line:
    """Every kind of card has a number, so a full row without one is not a card."""
    width = max((len(set(line.filled)) for line in lines), default=0)
    top = next((line for line in lines if len(set(line.filled)) == width), None)
    return top if top and not any(cell.isdigit() for cell in top.cells) else Line(0, ())
