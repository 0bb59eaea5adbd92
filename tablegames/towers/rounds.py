"""The order of play: rounds of turns (T3), with writing between them (X1)."""

from msgspec.structs import replace

from tablegames.engine import SeatId, require
from tablegames.mechanics.writing import may_write

from . import building, climbing, ending, sharing
from .moves import Build
from .state import BUILD, MOVE, ORDER, OVER, WRITE, Tower


def advance(tower: Tower) -> Tower:
    """Play on until somebody has a choice, or chance is needed."""
    while True:
        step = tower.step
        if step is MOVE and not climbing.can_move(tower):
            tower = _end_turn(tower)
        elif step is BUILD and len(tower.active.hand) * len(building.open_columns(tower)) < 2:
            tower = _build_if_able(tower)
        elif step is ORDER and not _any_level(tower):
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
    return replace(tower, step=BUILD, turn=turn, moves_left=tower.setup.moves_a_turn)


def _build_if_able(tower: Tower) -> Tower:
    """T3: a player must build if they can. Nobody is asked who has only one way to."""
    hand, columns = tower.active.hand, building.open_columns(tower)
    if hand and columns:
        return building.build(tower, Build(hand[0].id, columns[0]), forced=True)
    return replace(tower, step=MOVE)


def _end_turn(tower: Tower) -> Tower:
    following = tower.turn + 1
    return _begin_turn(tower, following) if following < len(tower.order) else _end_round(tower)


def _end_round(tower: Tower) -> Tower:
    """X1: by option, players may write between rounds, while there is space to build."""
    if ending.is_last_round(tower):
        return replace(tower, step=OVER)
    if tower.setup.writing and building.open_columns(tower):
        written = {seat: each.writes for seat, each in tower.climbers.items()}
        if writers := may_write(written, tower.setup.writes_each):
            return replace(tower, step=WRITE, to_write=writers)
    return replace(tower, step=ORDER)


def done_writing(tower: Tower, seat: SeatId) -> Tower:
    """X1: new rooms are shared out at once, at most one each, and dealt to the lowest first."""
    tower = replace(tower, to_write=tuple(other for other in tower.to_write if other != seat))
    if tower.to_write:
        return tower
    if not tower.written:
        return replace(tower, step=ORDER)
    lowest_first = tuple(reversed(ending.ranking(tower)))
    return sharing.offer(replace(tower, written=()), tower.written, lowest_first, share=1)
