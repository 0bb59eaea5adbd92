"""Diagnostic Ward, by James Mullen: a medical mystery in a hospital for the magically afflicted."""

from tablegames.engine import Game

from . import measures, moves, pace, rules
from .bots import BOTS
from .content import SCHOOL_WORDS
from .odds import challenge_odds, pool_sizes
from .settings import Setting, read_setting
from .settings import shipped as shipped_setting
from .state import Case, WardSetup
from .view import WardView, view

GAME: Game[WardSetup, Case, WardView] = Game(
    name="ward",
    title="Diagnostic Ward",
    seats=range(3, 9),
    usual_seats=5,
    setup=WardSetup,
    moves=moves.MOVES,
    start=rules.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=rules.result,
    bots=BOTS,
    playtester="random",  # Devoted doctors save every patient, whatever the rules.
    play_again=rules.play_again,
    school_words=SCHOOL_WORDS,
    measures=measures.MEASURES,
    endings=measures.ENDINGS,
    seconds_left=pace.seconds_left,
    formality=pace.formality,
)

__all__ = [
    "GAME",
    "Setting",
    "WardSetup",
    "challenge_odds",
    "moves",
    "pool_sizes",
    "read_setting",
    "shipped_setting",
]
