"""Save our Leader, by Richard Smith (2020)."""

from tablegames.engine import Game
from tablegames.simulation.shares import Share

from . import measures, moves, rules
from .body import LOCATIONS, Location
from .bots import BOTS
from .cells import ANTIBODIES, COLOURS, VIRUS, Colour
from .commentary import commentary
from .content import SCHOOL_WORDS
from .presets import PRESETS, Preset
from .preview import preview
from .rule_language import Rule, RuleMistakes, Rules
from .simulator.interactions import (
    by_stimulation,
    interact,
    interactions_for,
    moments,
    trace,
    warm_up,
)
from .simulator.summary import Summary, summarise, virus_majority
from .state import Batch, Crisis, LeaderSetup, Orders, Special
from .view import LeaderView, view

GAME: Game[LeaderSetup, Crisis, LeaderView] = Game(
    name="leader",
    title="Save our Leader",
    seats=range(2, 33, 2),
    usual_seats=2,
    setup=LeaderSetup,
    moves=moves.MOVES,
    start=rules.start,
    waiting_for=rules.waiting_for,
    chance=rules.chance,
    apply=rules.apply,
    view=view,
    result=rules.result,
    winners=rules.winners,
    bots=BOTS,
    reveals=rules.reveals,
    play_again=rules.play_again,
    school_words=SCHOOL_WORDS,
    measures=measures.MEASURES,
    endings=measures.ENDINGS,
    scores=measures.scores,
    roles=("The virus", "The doctor"),
)

__all__ = [
    "ANTIBODIES",
    "COLOURS",
    "GAME",
    "LOCATIONS",
    "PRESETS",
    "VIRUS",
    "Batch",
    "Colour",
    "LeaderSetup",
    "Location",
    "Orders",
    "Preset",
    "Rule",
    "RuleMistakes",
    "Rules",
    "Share",
    "Special",
    "Summary",
    "by_stimulation",
    "commentary",
    "interact",
    "interactions_for",
    "moments",
    "moves",
    "preview",
    "summarise",
    "trace",
    "virus_majority",
    "warm_up",
]
