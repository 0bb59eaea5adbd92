"""Set-up: which rooms go into the game (X1)."""

from tablegames.towers import GAME, ROOM

from ..auction import CardChoice, Pile

CARDS = CardChoice(GAME, Pile("rooms", ROOM, lambda setup: setup.share))
