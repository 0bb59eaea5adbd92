"""Set-up: which rooms go into the game (X1)."""

from tablegames.towers import GAME, ROOM
from tablegames.towers.state import ROOMS_EACH

from ..auction import CardChoice, Pile

CARDS = CardChoice(GAME, Pile("rooms", ROOM, lambda setup: ROOMS_EACH[len(setup.seats)]))
