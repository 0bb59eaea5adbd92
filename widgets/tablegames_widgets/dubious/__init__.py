"""Dubious's board: the table, each seat's cards, and the ceremony."""

from tablegames.dubious import GAME

from ..boards import Board, Link
from .card_design import DubiousDesign
from .choices import compose, revise
from .context import context
from .outcomes import outcomes
from .playtest import BALANCE_LAB
from .setup import for_pupils, late_cards, left_behind, prepare, setup_context, with_own_cards

BOARD = Board(
    game=GAME,
    blurb="A trading card game in which you make the cards. Make one too good, and face the Judge.",
    teaches="Game design, fairness and writing clear rules",
    players="2–5",
    minutes="15–30",
    context=context,
    revise=revise,
    compose=compose,
    outcomes=outcomes,
    setup_context=setup_context,
    prepare=prepare,
    for_pupils=for_pupils,
    with_own_cards=with_own_cards,
    late_cards=late_cards,
    left_behind=left_behind,
    public_moves=True,
    labs=(BALANCE_LAB,),
    links=(
        Link("Card maker and gallery", "cards"),
        Link("Balance lab", "balance"),
        Link("Lesson: design a fair card", "lessons", {"name": "game-design"}),
    ),
)

__all__ = ["BOARD", "DubiousDesign"]
