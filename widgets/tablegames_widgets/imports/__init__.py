"""The preview that a class list or a sheet of cards passes through before anything is kept."""

from .importing import ImportingScreen

__all__ = ["ImportingScreen"]
