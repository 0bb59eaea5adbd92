"""How many games an experiment may have, and which seeds."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import require

MAX_GAMES = 1_000_000
MAX_SEED = 10**15
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]


def check_games_and_seed(what: str, games: int, seed: int, most: int = MAX_GAMES) -> None:
    require(
        type(games) is int and 1 <= games <= most,
        f"{what} is a whole number of games from 1 to {most:,}.",
    )
    require(
        type(seed) is int and 0 <= seed <= MAX_SEED,
        f"A seed is a whole number from 0 to {MAX_SEED:,}.",
    )
