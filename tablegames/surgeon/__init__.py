"""Surgeon Races, by Ravuya: too many surgeons, one patient at a time, and jail for malpractice."""

from tablegames.engine import Game

from . import measures, moves, rules
from .bots import BOTS, impartial_bot
from .content import SCHOOL_WORDS
from .odds import Odds, patient_odds, table_odds
from .state import Race, SurgeonSetup
from .view import SurgeonView, legal_moves, view

GAME: Game[SurgeonSetup, Race, SurgeonView] = Game(
    name="surgeon",
    title="Surgeon Races",
    seats=range(2, 9),
    usual_seats=4,
    setup=SurgeonSetup,
    moves=moves.MOVES,
    start=rules.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=rules.result,
    winners=rules.winners,
    bots=BOTS,
    playtester=impartial_bot,
    reveals=rules.reveals,
    school_words=SCHOOL_WORDS,
    measures=measures.MEASURES,
    endings=measures.ENDINGS,
    scores=measures.scores,
)

__all__ = [
    "GAME",
    "Odds",
    "SurgeonSetup",
    "SurgeonView",
    "legal_moves",
    "moves",
    "patient_odds",
    "table_odds",
]
