"""What every game stands on: values, refusals, dice, and a match with its log."""

from pathlib import Path

from .dice import Dice, Face, roll
from .game import AnyGame, Game, Waiting
from .house_rules import house_rule
from .match import Match
from .measures import Measure
from .refusal import Refusal, require
from .values import (
    AUDIENCE,
    CHANCE,
    FACILITATOR,
    Call,
    Chance,
    Move,
    Note,
    SeatId,
    Setup,
    Value,
    Words,
    seat_ids,
)

# Released paths such as `tablegames.engine.auction` lead on to where those modules are now.
__path__.append(str(Path(__file__).with_name("forwarding")))

__all__ = [
    "AUDIENCE",
    "CHANCE",
    "FACILITATOR",
    "AnyGame",
    "Call",
    "Chance",
    "Dice",
    "Face",
    "Game",
    "Match",
    "Measure",
    "Move",
    "Note",
    "Refusal",
    "SeatId",
    "Setup",
    "Value",
    "Waiting",
    "Words",
    "house_rule",
    "require",
    "roll",
    "seat_ids",
]
