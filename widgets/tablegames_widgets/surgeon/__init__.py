"""The board of Surgeon Races: lanes, the patient on the table, and the jail."""

from tablegames.surgeon import GAME

from ..boards import Board, Link
from .contest import STRATEGY_LAB
from .context import context
from .outcomes import outcomes
from .setup import prepare

BOARD = Board(
    game=GAME,
    blurb="Too many surgeons, one patient at a time. Roll high to cure, and stay out of jail.",
    teaches="Probability, risk and strategy",
    players="2–8",
    minutes="10",
    projector="Race track",
    again="Race again",
    context=context,
    outcomes=outcomes,
    prepare=prepare,
    public_moves=True,
    labs=(STRATEGY_LAB,),
    links=(
        Link("Strategy lab", "strategies"),
        Link("Lesson: luck or skill?", "lessons", {"name": "probability"}),
        Link("Lesson: fix this game", "lessons", {"name": "fix-this-game"}),
    ),
)

__all__ = ["BOARD"]
