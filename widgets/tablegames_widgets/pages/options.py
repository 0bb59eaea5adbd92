"""A game's set-up options, read from its `Setup` so that each is declared once."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from tablegames.classroom import Classroom, Pupil
from tablegames.engine import AnyGame, Refusal, SeatId, Setup
from tablegames.engine.cards import Card
from tablegames.storage.saves import Save
from tablegames.storage.seats import Seat, seats_named
from tablegames.storage.table import Table
from tablegames.storage.tables import deal

from .. import site
from ..boards import Board, Fields
from ..boards.controls import Control, titled_controls
from ..house.editor import HouseEditor


def options_of(game: AnyGame) -> list[Control]:
    """The fields that have a title. House rules have an editor of their own."""
    options = []
    for name, control in titled_controls(game.setup).items():
        if control is None or control.kind == "words":
            raise TypeError(f"No control can show the option {name}")
        options.append(control)
    return options


def start_table(board: Board, seats: tuple[Seat, ...], options: Fields, real_dice: bool) -> Table:
    return site.tables().resume(deal_table(board, seats, options, real_dice))


def deal_table(board: Board, seats: tuple[Seat, ...], options: Fields, real_dice: bool) -> Save:
    """A new game, not yet stored, from what was chosen in `game_options.html`."""
    return deal(board.game, setup_of(board, seats, options), seats, real_dice=real_dice)


def setup_of(board: Board, seats: tuple[Seat, ...], options: Fields) -> Setup:
    """House rules are among the `options`, by name."""
    rules = board.game.read_rules(house_rules_among(options, board.game))
    prepared = board.prepare(seats, {**options, **rules})
    fields = {**prepared, **rules, "seats": [seat.id for seat in seats]}
    setup: Setup = board.game.read_setup(fields)
    return setup


def house_problem(board: Board, editor: HouseEditor, sizes: Iterable[int], options: Fields) -> str:
    """Why such tables could not play by these rules, even with these options and their cards."""
    for size in sorted(set(sizes)):
        if editor.problem([size]):
            chosen = {**editor.house.changed, **options}
            try:
                board.game.start(setup_of(board, seats_named([""] * size), chosen))
            except Refusal as refusal:
                return str(refusal)
    return ""


def one_tables(
    board: Board,
    classroom: Classroom,
    teams: Mapping[SeatId, Sequence[Pupil]],
    options: Fields,
    made_by: Callable[[Sequence[str]], Sequence[Card]],
) -> Fields:
    """From a class's options. Every table has the same house rules.

    `made_by` gives the cards that some pupils have made. A pupil in a team stands for her pair.
    """
    rules = house_rules_among(options, board.game)
    others = {name: value for name, value in options.items() if name not in rules}
    alone = {seat: team[0] for seat, team in teams.items() if len(team) == 1}
    made = {
        seat: made_by([each for pupil in team for each in classroom.party_of(pupil.id).ids])
        for seat, team in teams.items()
    }
    chosen = board.for_pupils(alone, classroom.register.pupils, others)
    return {**board.with_own_cards(chosen, made), **rules}


def house_rules_among(options: Fields, game: AnyGame) -> Fields:
    return {name: value for name, value in options.items() if name in game.house_rules}
