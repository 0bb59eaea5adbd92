"""A released import path."""

from .rule_language import *  # noqa: F403
from .rule_language import __all__ as __all__
