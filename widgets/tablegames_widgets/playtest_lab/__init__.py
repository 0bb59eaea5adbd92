"""The playtest lab: change a house rule, see what it does, then play it. Every game has one."""

from .kind import playtest_of

__all__ = ["playtest_of"]
