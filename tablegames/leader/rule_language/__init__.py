"""Interaction rules (L12): what one is, and how a set of them is read and written."""

from .reading import Mistake, RuleMistakes
from .rule import PAIRS, Rule, results_of
from .rule_set import Change, Rules
from .words import read_cells, read_chance, write_chance
from .writing import set_chance_in_text, text_of_file

__all__ = [
    "PAIRS",
    "Change",
    "Mistake",
    "Rule",
    "RuleMistakes",
    "Rules",
    "read_cells",
    "read_chance",
    "results_of",
    "set_chance_in_text",
    "text_of_file",
    "write_chance",
]
