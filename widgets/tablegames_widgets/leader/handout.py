"""The released path of the activity that hands out Save our Leader's lab."""

from ..labs.activity import lab_activity
from .lab.kind import LIVING
from .lab.old_handouts import upgrade

ACTIVITY = lab_activity({LIVING.name: LIVING}, upgrade)

__all__ = ["ACTIVITY"]
