"""One side of a playtest: a set-up, and a row of figures from each game that bots play on it.

Game n has the same luck whatever the rules, and depends on no other game. So sides are played
apart, in any steps and any process, and whoever needs one can share it.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from tablegames.engine import CHANCE, AnyGame, Match, Move, SeatId, Setup, Value, require, seat_ids
from tablegames.engine.match import AnyMatch, check_seat_count

from .course import Course
from .gauges import Outcome, gauges, rivals, tests_skill
from .limits import Seed, check_games_and_seed
from .series import Series
from .steps import a_short_while

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

USUAL_GAMES = 1000
MAX_GAMES = 100_000
SKILL_EVERY = 4
"""One game in so many is played again, by one best bot against random ones."""


class Side(Value):
    """Make one with `side_of`, so that those which play the same are equal."""

    game: str
    players: int
    rules: dict[str, int] = field(default_factory=dict)
    """Those that differ from the designer's."""
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)] = USUAL_GAMES
    seed: Seed = 1

    @property
    def unchanged(self) -> Side:
        return replace(self, rules={})


class Played(Value):
    """A side's first `count` games."""

    side: Side
    names: tuple[str, ...]
    figures: bytes = b""
    """A double for each name, game after game. It is NaN where nothing was measured."""

    @property
    def count(self) -> int:
        return len(self.figures) // (8 * len(self.names))

    @property
    def progress(self) -> float:
        return self.count / self.side.games

    def first(self, count: int) -> Played:
        return replace(self, figures=self.figures[: 8 * len(self.names) * count])

    def then(self, later: Played) -> Played:
        return self.joined([self, later])

    @staticmethod
    def joined(parts: Sequence[Played]) -> Played:
        return replace(parts[0], figures=b"".join(part.figures for part in parts))

    def column(self, name: str) -> NDArray[np.float64]:
        import numpy as np  # A worker only plays, and starts sooner without it.

        return np.frombuffer(self.figures)[self.names.index(name) :: len(self.names)]


def side_of(
    game: AnyGame,
    rules: Mapping[str, object] | None = None,
    *,
    players: int | None = None,
    games: int = USUAL_GAMES,
    seed: int = 1,
) -> Side:
    players = game.usual_seats if players is None else players
    players, games, seed = map(_plain, (players, games, seed))
    check_seat_count(game, players)
    check_games_and_seed("A playtest", games, seed, MAX_GAMES)
    rules = {} if rules is None else rules
    require(isinstance(rules, Mapping), "Give house rules by name, as in {NAME: VALUE}.")
    changes = game.changes_in(game.set_up(seat_ids(players), game.read_rules(rules)))
    return Side(game.name, players, dict(sorted(changes.items())), games, seed)


def sharpen(game: AnyGame, side: Side, so_far: Played | None = None) -> Played:
    """One short step further."""
    more = play_games(game, side, a_short_while(so_far.count if so_far else 0, side.games))
    return so_far.then(more) if so_far else more


def play_games(game: AnyGame, side: Side, numbers: Iterable[int]) -> Played:
    setup = _setup(game, side)
    counted = gauges(game, setup.seats)
    figures = array("d")
    for number in numbers:
        outcome = _outcome(game, setup, side.seed, number)
        figures.extend([gauge.read(outcome) for gauge in counted])
    return Played(side, tuple(gauge.name for gauge in counted), figures.tobytes())


def match_of(game: AnyGame, side: Side, number: int) -> AnyMatch:
    """The very game that was counted, finished, with its log. The first is number 0."""
    known = type(number) is int and 0 <= number < side.games
    require(known, f"This playtest's games are numbered from 0 to {side.games - 1:,}.")
    match = Match(game, _setup(game, side), side.seed)

    def log(seat: SeatId, move: Move, state: object) -> None:
        match.play(seat, move, automatic=seat == CHANCE)

    Series(game, str(side.seed)).play(number, match.setup, watch=log)
    return match


def _plain(number: int) -> int:
    """A loop over a NumPy array, or a data frame's column, gives integers of NumPy's own."""
    return int(number) if isinstance(number, Integral) and type(number) is not bool else number


def _setup(game: AnyGame, side: Side) -> Setup:
    check_seat_count(game, side.players)
    setup: Setup = game.set_up(seat_ids(side.players), side.rules)
    return setup


def _outcome(game: AnyGame, setup: Setup, seed: int, number: int) -> Outcome:
    seats = rivals(game, setup.seats)
    course = Course(seats, game.scores)
    end = Series(game, str(seed)).play(number, setup, watch=course.watch)
    order = game.turn_order(end) if game.turn_order else seats
    turn, between = divmod(number, SKILL_EVERY)
    skill = _among_novices(game, setup, seed, turn) if tests_skill(game) and not between else ()
    return Outcome(end, course, order, game.winners(end), *skill)


def _among_novices(game: AnyGame, setup: Setup, seed: int, turn: int) -> tuple[bool, float]:
    """Whether the expert, who takes each seat in turn, won; and what share of the table did."""
    seats = rivals(game, setup.seats)
    expert = seats[turn % len(seats)]
    weakest = next(iter(game.bots.values()))
    bots = dict.fromkeys(setup.seats, weakest) | {expert: game.bots[game.best_bot]}
    winners = game.winners(Series(game, f"{seed}/skill").play(turn, setup, bots))
    return expert in winners, sum(seat in winners for seat in seats) / len(seats)
