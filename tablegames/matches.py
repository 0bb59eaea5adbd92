"""Matches and tournaments of any game, by its name."""

from reprlib import repr as brief

from .engine import AnyGame, Game, Match, Refusal, require, seat_ids
from .engine.bots import BotChoice, bot_of, name_of
from .engine.house_rules import HouseRules
from .engine.match import AnyMatch, check_seat_count
from .games import GAMES
from .simulation.tournament import Standings, Tournament, numbered


def new_match(
    game: str | AnyGame,
    players: int | None = None,
    rules: HouseRules | None = None,
    *,
    seed: int | None = None,
    **options: object,
) -> AnyMatch:
    """`new_match("surgeon", 3, {"cures_at": 5})`, dealt and ready for its first move.

    The seats are "s1", "s2" and so on. Options are the set-up's other fields: `dibs=True`.
    """
    game = game_called(game)
    players = game.usual_seats if players is None else players
    check_seat_count(game, players)
    fields = {**options, **game.read_rules(rules or {}), "seats": seat_ids(players)}
    match = Match(game, game.read_setup(fields), seed)
    match.settle()
    return match


def bot_tournament(
    game: str | AnyGame,
    *bots: BotChoice,
    rules: HouseRules | None = None,
    games: int = 1000,
    seed: int = 1,
) -> Standings:
    """`bot_tournament("crawl", mine, "random", "sensible")`. Each has a seat, and they rotate."""
    game = game_called(game)
    require(game.has_winners, f"Nobody wins {game.title}, so it has no tournament.")
    check_seat_count(game, len(bots))
    setup = game.set_up(seat_ids(len(bots)), rules or {})
    names = numbered([name_of(bot) for bot in bots])
    players = {name: bot_of(game, bot) for name, bot in zip(names, bots, strict=True)}
    return Tournament(game, setup, players, games=games, seed=seed).run()


def game_called(name: str | AnyGame) -> AnyGame:
    if isinstance(name, Game):
        return name
    if not isinstance(name, str) or name not in GAMES:
        raise Refusal(f"There is no game called {brief(name)}. Choose from {', '.join(GAMES)}.")
    return GAMES[name]
