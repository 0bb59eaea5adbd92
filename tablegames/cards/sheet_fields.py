"""A kind of card's simple fields, as a spreadsheet's columns and cells."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from msgspec import inspect

from tablegames.engine import require
from tablegames.engine.cards import AnyCardKind
from tablegames.sheets import Column
from tablegames.sheets.headings import spelling
from tablegames.sheets.text_files import quoted

WORDS: dict[str, Any] = tomllib.loads(
    files(__package__).joinpath("sheet_words.toml").read_text("utf-8")
)
# "1.000" could be one or a thousand, so it is neither.
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,2})?|\d(\.\d+)?[Ee]\+0?\d")


class Field(NamedTuple):
    name: str
    label: str
    default: object = ""
    is_number: bool = False
    choices: tuple[object, ...] = ()

    @property
    def column(self) -> Column:
        """Numbers are required, or a misspelt heading would quietly give every card the default."""
        synonyms = (self.label, *WORDS["headings"].get(self.name, ()))
        return Column(self.name, synonyms, required=self.name == "title" or self.is_number)

    def is_choice(self, cell: str) -> bool:
        return spelling(cell) in _spellings(self.choices)

    def value(self, cell: str) -> object:
        if self.is_number:
            require(cell, f"Its “{self.name}” is empty.")
            wrong = f"Its “{self.name}” is {quoted(cell)}, which is not a number."
            require(_NUMBER.fullmatch(cell), wrong)
            number = float(cell.replace(",", "."))
            return int(number) if number.is_integer() else number
        if self.choices:
            choices = ", ".join(map(said, self.choices))
            wrong = f"Its “{self.name}” is {quoted(cell)}. The choices are: {choices}."
            require(self.is_choice(cell), wrong)
            return _spellings(self.choices)[spelling(cell)]
        return cell


def said(value: object) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


@cache
def fields_of(kind: AnyCardKind) -> tuple[Field, ...]:
    """The card's title, then its numbers and choices, then its words."""
    shape = inspect.type_info(kind.card)
    assert isinstance(shape, inspect.StructType)
    found = []
    for each in shape.fields:
        sort, field = each.type, Field(each.name, each.name.capitalize(), each.default)
        if isinstance(sort, inspect.Metadata):
            field = field._replace(label=(sort.extra_json_schema or {}).get("title", field.label))
            sort = sort.type
        match sort:
            case inspect.IntType() | inspect.FloatType():
                found.append(field._replace(is_number=True))
            case inspect.BoolType():
                found.append(field._replace(choices=(True, False)))
            case inspect.LiteralType():
                found.append(field._replace(choices=sort.values))
            case inspect.StrType() if field.name not in ("id", "picture"):
                found.append(field)
    return tuple(sorted(found, key=lambda field: field.name in ("text", "flavour")))


@cache
def _spellings(choices: tuple[object, ...]) -> Mapping[str, object]:
    others = {word: each for each in choices for word in WORDS["choices"].get(str(each), ())}
    words = others | {str(each): each for each in choices}
    return {spelling(word): choice for word, choice in words.items()}
