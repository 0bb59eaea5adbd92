"""A real game, at tables, as one step of a lesson."""

from .game import Game as Game
