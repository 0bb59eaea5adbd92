"""A game's set-up options, read from its `Setup` so that each is declared once."""

from tablegames.engine import AnyGame
from tablegames.storage.saves import Save
from tablegames.storage.seats import Seat
from tablegames.storage.table import Table
from tablegames.storage.tables import deal

from .. import site
from ..boards import Board, Fields
from ..boards.controls import Control, titled_controls


def options_of(game: AnyGame) -> list[Control]:
    """The fields that have a title, other than its house rules."""
    options = []
    for name, control in titled_controls(game.setup).items():
        if name in game.house_rules:
            continue
        if control is None or control.kind == "words":
            raise TypeError(f"No control can show the option {name}")
        options.append(control)
    return options


def start_table(board: Board, seats: tuple[Seat, ...], options: Fields, real_dice: bool) -> Table:
    return site.tables().resume(deal_table(board, seats, options, real_dice))


def deal_table(board: Board, seats: tuple[Seat, ...], options: Fields, real_dice: bool) -> Save:
    """A new game, not yet stored, from what was chosen in `game_options.html`."""
    prepared = board.prepare(seats, options)
    setup = board.game.read_setup({**prepared, "seats": [seat.id for seat in seats]})
    return deal(board.game, setup, seats, real_dice=real_dice)
