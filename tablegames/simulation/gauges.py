"""What a playtest counts in any game: the game's own measures, and those that all games share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import nan
from typing import Any, Literal, NamedTuple

from tablegames.engine import AnyGame, Measure, SeatId

from .course import Course

Topic = Literal["length", "own", "endings", "seats", "skill", "lead", "luck"]
"""The last is no finding, but a yardstick for the others."""

SKILL = "skill"
SKILL_BY_LUCK = "skill_by_luck"


class Outcome(NamedTuple):
    """One game between the usual bots, and perhaps another with one best bot among novices."""

    end: Any
    course: Course[Any]
    order: tuple[SeatId, ...]
    winners: tuple[SeatId, ...]
    expert_won: float = nan
    share_who_won: float = nan
    """In the expert's game."""


@dataclass(frozen=True)
class Gauge:
    name: str
    title: str
    topic: Topic
    read: Callable[[Outcome], float]
    share: bool = False


def rivals(game: AnyGame, seats: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    """Those who play against each other. In a game of pairs, the first stands for all."""
    return seats[:2] if game.seats.step == 2 else seats


def tests_skill(game: AnyGame) -> bool:
    return game.has_winners and len(game.bots) > 1


def gauges(game: AnyGame, seats: tuple[SeatId, ...]) -> list[Gauge]:
    """A game's own measure takes the place of a shared one of its name."""
    own = {measure.name: _own(measure, "own") for measure in game.measures}
    own |= {measure.name: _own(measure, "endings") for measure in game.endings}
    length, *others = (
        _own_instead(gauge, own.pop(gauge.name, None)) for gauge in _shared(game, seats)
    )
    return [length, *own.values(), *others]


def _own(measure: Measure[Any], topic: Topic) -> Gauge:
    share = measure.share or topic == "endings"
    return Gauge(measure.name, measure.title, topic, lambda game: measure.of(game.end), share)


def _own_instead(shared: Gauge, own: Gauge | None) -> Gauge:
    return Gauge(own.name, own.title, shared.topic, own.read, own.share) if own else shared


def _shared(game: AnyGame, seats: tuple[SeatId, ...]) -> Iterator[Gauge]:
    yield Gauge("moves", "Moves in a game", "length", lambda game: game.course.moves)
    if game.has_winners:
        yield from (_seat_wins(place, game.roles) for place in range(len(rivals(game, seats))))
    if tests_skill(game):
        title = "The best bot beats random ones"
        yield Gauge(SKILL, title, "skill", lambda game: game.expert_won, share=True)
        yield Gauge(SKILL_BY_LUCK, "", "luck", lambda game: game.share_who_won, share=True)
    if game.scores:
        title = "Times the lead changes"
        yield Gauge("lead_changes", title, "lead", lambda game: game.course.lead_changes)
    if game.scores and game.has_winners:
        yield Gauge("comebacks", "The winner was last at half-time", "lead", _came_back, share=True)


def _seat_wins(place: int, roles: tuple[str, ...]) -> Gauge:
    name = f"seat_{place + 1}_wins" if place else "first_player_wins"
    by_place = f"Player {place + 1}" if place else "The first player"
    title = f"{roles[place] if place < len(roles) else by_place} wins"
    return Gauge(name, title, "seats", lambda game: game.order[place] in game.winners, share=True)


def _came_back(game: Outcome) -> bool:
    return any(seat in game.winners for seat in game.course.last_at_half_time)
