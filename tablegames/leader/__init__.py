"""Save our Leader, by Richard Smith (2020)."""

from .cells import ANTIBODIES, COLOURS, VIRUS, Colour
from .interaction_rules import Rule, Rules
from .interactions import by_stimulation, interact, interactions_for, moments, trace, warm_up
from .outcomes import Share, Summary, summarise, virus_majority
from .presets import PRESETS, Preset

__all__ = [
    "ANTIBODIES",
    "COLOURS",
    "PRESETS",
    "VIRUS",
    "Colour",
    "Preset",
    "Rule",
    "Rules",
    "Share",
    "Summary",
    "by_stimulation",
    "interact",
    "interactions_for",
    "moments",
    "summarise",
    "trace",
    "virus_majority",
    "warm_up",
]
