"""A released import path."""

from .rule_language.rule_set import *  # noqa: F403
from .rule_language.rule_set import __all__ as __all__
