"""The rules of the games. Nothing here imports a widget, web or chart library."""

from .engine.lazy import listed_in_stub

__getattr__, __dir__ = listed_in_stub(__name__, __file__)
