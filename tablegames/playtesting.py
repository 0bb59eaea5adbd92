"""Change a house rule of any game, and see what it does."""

from collections.abc import Iterable, Sequence
from functools import partial

from .engine import AnyGame, require
from .engine.house_rules import HouseRules
from .games import GAMES
from .matches import game_called
from .simulation.comparison import Comparison, comparison
from .simulation.cores import play_sides
from .simulation.curve import Curve, curve, sides_along
from .simulation.playtest import USUAL_GAMES, Played, Side, side_of
from .simulation.processors import processors


def compare(
    game: str | AnyGame,
    rules: HouseRules | None = None,
    *,
    games: int = USUAL_GAMES,
    players: int | None = None,
    seed: int = 1,
    before: HouseRules | None = None,
) -> Comparison:
    """Bots play by the designer's rules, or by `before`, and then by these, on the same luck."""
    game = game_called(game)
    side = partial(side_of, game, players=players, games=games, seed=seed)
    return comparison(game, *_played(game, [side(before), side(rules)]))


def sweep(
    game: str | AnyGame,
    rule: str,
    values: Iterable[int] | None = None,
    *,
    rules: HouseRules | None = None,
    games: int = USUAL_GAMES,
    players: int | None = None,
    seed: int = 1,
) -> Curve:
    """One rule at each of these values, or across its range. `rules` changes others meanwhile."""
    game = game_called(game)
    side = side_of(game, rules, players=players, games=games, seed=seed)
    sides, refused = sides_along(game, side, rule, values)
    require(sides, next(iter(refused.values()), ""))
    return curve(game, rule, _played(game, list(sides.values())), refused)


def _played(game: AnyGame, sides: Sequence[Side]) -> list[Played]:
    # Another process could not import the classes of a game that was written in a notebook.
    return play_sides(game, sides, processors() if GAMES.get(game.name) is game else 1)
