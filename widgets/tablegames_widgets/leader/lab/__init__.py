"""The live lab: change a rule, a count or the stimulation, and watch one location respond."""

from .experiment import Result
from .lab import Lab
from .settings import Settings

__all__ = ["Lab", "Result", "Settings"]
