"""A game's set-up options, read from its `Setup` so that each is declared once."""

from dataclasses import dataclass
from typing import Literal

import msgspec.inspect as types

from tablegames.engine import AnyGame
from tablegames.engine.saves import Save
from tablegames.engine.seats import Seat
from tablegames.engine.table import Table
from tablegames.engine.tables import deal

from .. import site
from ..boards import Board, Fields


@dataclass(frozen=True)
class Option:
    name: str
    title: str
    description: str
    default: object
    kind: Literal["tick", "number", "choice", "seat"]
    choices: tuple[object, ...] = ()
    least: int | None = None
    most: int | None = None


def options_of(game: AnyGame) -> list[Option]:
    """The fields that have a title."""
    setup = types.type_info(game.setup)
    assert isinstance(setup, types.StructType)
    return [option for field in setup.fields if (option := _option(field))]


def start_table(board: Board, seats: tuple[Seat, ...], options: Fields, real_dice: bool) -> Table:
    return site.tables().resume(deal_table(board, seats, options, real_dice))


def deal_table(board: Board, seats: tuple[Seat, ...], options: Fields, real_dice: bool) -> Save:
    """A new game, not yet stored, from what was chosen in `game_options.html`."""
    prepared = board.prepare(seats, options)
    setup = board.game.read_setup({**prepared, "seats": [seat.id for seat in seats]})
    return deal(board.game, setup, seats, real_dice=real_dice)


def _option(field: types.Field) -> Option | None:
    if not isinstance(field.type, types.Metadata):
        return None
    about = field.type.extra_json_schema or {}
    if "title" not in about:
        return None
    common = (field.name, about["title"], about.get("description", ""), field.default)
    match field.type.type:
        case types.StrType() if (field.type.extra or {}).get("seat"):
            return Option(*common, "seat")
        case types.BoolType():
            return Option(*common, "tick")
        case types.IntType(ge=least, le=most):
            return Option(*common, "number", least=least, most=most)
        case types.LiteralType(values=choices):
            return Option(*common, "choice", choices)
    raise TypeError(f"No control can show the option {field.name}")
