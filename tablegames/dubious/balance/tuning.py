"""A card whose numbers are being tuned, and its playtest a few games at a time."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import Value
from tablegames.simulation.steps import a_short_while
from tablegames.simulation.tournament import Seed

from .. import GAME
from ..cards import DubiousCard
from ..content import starters
from .dials import Dial, dials
from .making import has_free_text
from .results import Playtest
from .trial import MAX_GAMES, playing_on, playtesting


class Tuning(Value):
    """Its cards are `wordless`, so no kept try outlasts a card with its maker's words."""

    made: DubiousCard
    tuned: DubiousCard
    players: Annotated[int, Meta(ge=GAME.seats[0], le=GAME.seats[-1])] = 2
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = 400
    seed: Seed = 1
    version: Literal[1] = 1

    @classmethod
    def of(cls, card: DubiousCard) -> "Tuning":
        return cls(wordless(card), wordless(card))

    @property
    def turned(self) -> tuple[Dial, ...]:
        """The numbers that are not as the card was made."""
        return tuple(dial for dial in dials(self.tuned) if dial not in dials(self.made))


def wordless(card: DubiousCard) -> DubiousCard:
    """It plays the same. A starter's title stays, since that keeps it out of the other decks."""
    is_starter = any(card.title == each.title for each in starters())
    title, text = card.title if is_starter else "Own card", "…" if has_free_text(card) else ""
    return replace(card, title=title, text=text, flavour="", picture="")


def play_on(tuning: Tuning, so_far: Playtest | None) -> Playtest:
    results = (
        playing_on(so_far)
        if so_far
        else playtesting(tuning.tuned, games=tuning.games, players=tuning.players, seed=tuning.seed)
    )
    return [next(results) for _ in a_short_while(so_far.games if so_far else 0, tuning.games)][-1]
