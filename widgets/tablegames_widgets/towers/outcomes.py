"""How a game came out (T6), and what its dearest room did."""

from tablegames.engine import SeatId
from tablegames.towers import Result
from tablegames.towers.view import TowersView

from ..boards import Outcome, Part, Scene

_REASONS = {
    "height": "The highest piece wins",
    "stamina": "Level on height, so stamina decides",
    "arrival": "Level on height and stamina, so the first there wins",
    "shared": "Nothing parts the leaders",
}


def reason(result: Result) -> str:
    return _REASONS[result.decided_by]


def ending(result: Result) -> str:
    return "The goal floor was reached" if result.ending == "goal" else "The rooms ran out"


def outcomes(scene: Scene) -> tuple[Outcome, ...]:
    view: TowersView = scene.view
    result = view.result
    assert result is not None
    dearest = max(view.records, key=lambda record: record.price)
    outcome = Outcome(
        ending(result),
        "good" if result.ending == "goal" else "mixed",
        f"{reason(result)}, after round {result.rounds}",
        tuple(_part(seat, result) for seat in view.pieces),
        words=dearest.room.title if dearest.price else "",
        question=(
            f"The dearest room cost {dearest.price} stamina. Was it worth it?"
            if dearest.price
            else "Nobody paid for a room. Which one would have been worth paying for?"
        ),
    )
    return (outcome,)


def _part(seat: SeatId, result: Result) -> Part:
    where = f"floor {result.floors[seat]}" if result.floors[seat] else "the ground"
    won = "won" if seat in result.winners else "lost"
    return Part(seat, "climber", won, f"On {where} with {result.stamina[seat]} stamina")
