"""Fresh interaction rules for a mystery."""

from .interaction_rules import Rules
from .presets import PRESETS


def generate(seed: int) -> Rules:
    return PRESETS[0].rules
