"""The order of play: rounds of turns (T3), with writing between them (X1)."""

from msgspec.structs import replace

from tablegames.engine import SeatId, require
from tablegames.mechanics.writing import may_write

from . import building, climbing, ending, sharing
from .moves import Build
from .state import Step, Tower


def advance(tower: Tower) -> Tower:
    """Play on until somebody has a choice, or chance is needed."""
    while True:
        if tower.step is Step.MOVE and not (tower.moves_left and climbing.destinations(tower)):
            tower = _end_turn(tower)
        elif tower.step is Step.BUILD and len(choices := _builds(tower)) < 2:
            tower = (
                building.build(tower, Build(*choices[0]), forced=True)
                if choices
                else replace(tower, step=Step.MOVE)
            )
        elif tower.step is Step.ORDER and not _any_level(tower):
            tower = _begin_round(tower, tower.setup.seats)
        else:
            return tower


def draw_lots(tower: Tower, lots: tuple[SeatId, ...]) -> Tower:
    """T3: lots part the pieces that are level."""
    require(sorted(lots) == sorted(tower.climbers), "Each seat draws one lot.", "T3")
    return _begin_round(tower, lots)


def _any_level(tower: Tower) -> bool:
    return len({climber.floor for climber in tower.climbers.values()}) < len(tower.climbers)


def _begin_round(tower: Tower, lots: tuple[SeatId, ...]) -> Tower:
    """T3: the highest piece goes first. T6: with nothing left to build, the end is in sight."""
    order = tuple(sorted(lots, key=lambda seat: -tower.climbers[seat].floor))
    number = tower.round + 1
    closing = tower.last_round or tower.round + tower.setup.closing_rounds
    last = 0 if building.anyone_can_build(tower) else closing
    first = tower.first_order or order
    tower = replace(tower, round=number, last_round=last, order=order, first_order=first)
    return _begin_turn(tower, 0)


def _begin_turn(tower: Tower, turn: int) -> Tower:
    """T3: build a room, and then move."""
    return replace(tower, step=Step.BUILD, turn=turn, moves_left=tower.setup.moves_a_turn)


def _builds(tower: Tower) -> list[tuple[str, int]]:
    """T3: a player must build if they can, with any room in any open column."""
    columns = building.open_columns(tower)
    return [(room.id, column) for room in tower.active.hand for column in columns]


def _end_turn(tower: Tower) -> Tower:
    following = tower.turn + 1
    return _begin_turn(tower, following) if following < len(tower.order) else _end_round(tower)


def _end_round(tower: Tower) -> Tower:
    """X1: by option, players may write between rounds, while there is space to build."""
    if ending.is_last_round(tower):
        return replace(tower, step=Step.OVER)
    if tower.setup.writing and building.open_columns(tower):
        written = {seat: each.writes for seat, each in tower.climbers.items()}
        if writers := may_write(written, tower.setup.writes_each):
            return replace(tower, step=Step.WRITE, to_write=writers)
    return replace(tower, step=Step.ORDER)


def done_writing(tower: Tower, seat: SeatId) -> Tower:
    """X1: new rooms are shared out at once, at most one each, and dealt to the lowest first."""
    tower = replace(tower, to_write=tuple(other for other in tower.to_write if other != seat))
    if tower.to_write:
        return tower
    if not tower.written:
        return replace(tower, step=Step.ORDER)
    lowest_first = tuple(reversed(ending.ranking(tower)))
    return sharing.offer(replace(tower, written=()), tower.written, lowest_first, share=1)
