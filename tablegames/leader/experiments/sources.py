"""Where a finished game comes from: a table, a match, a save file, or two bots."""

from os import PathLike
from pathlib import Path

from tablegames.engine import Match, Refusal, require, seat_ids
from tablegames.engine.match import AnyMatch
from tablegames.sheets.text_files import called
from tablegames.storage.saves import MAX_BYTES, read_save
from tablegames.storage.table import Table

from .. import GAME
from ..cells import whole_number
from ..state import Crisis, LeaderSetup
from .game import FinishedGame

Source = Table | AnyMatch | bytes | str | PathLike[str]


def finished_game(source: Source, leader: int = 1) -> FinishedGame:
    """One leader of a table, a match or a save (its path or its contents), counting from 1."""
    crisis = _match_of(source).state
    require(isinstance(crisis, Crisis), f"That is not a game of {GAME.title}.")
    require(
        crisis.over,
        "This game is not over, so its orders are still secret. Finish it first.",
        "L19",
    )
    number = whole_number(leader, "The leader's number", 1, len(crisis.leaders))
    return FinishedGame.of(crisis.leaders[number - 1], crisis.rules, crisis.house)


def example_game(seed: int = 1) -> FinishedGame:
    """A game between two bots, under the default rules."""
    match = Match(GAME, LeaderSetup(seat_ids(2), mode="open"), seed)
    match.play_out()
    return finished_game(match)


def _match_of(source: Source) -> AnyMatch:
    if isinstance(source, str | PathLike):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise Refusal(f"{called(str(source))} cannot be opened: {error.strerror}.") from None
    if isinstance(source, bytes):
        return read_save(source, {GAME.name: GAME}).match
    if isinstance(source, Table):
        source.refresh()
        return source.match
    require(isinstance(source, Match), "Give a table, a match, or the name of a save file.")
    return source
