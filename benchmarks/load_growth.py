"""CPU time for a move and its table's six redraws, as the log and the number of tables grow.

Run from the project's root: `python -m benchmarks.load_growth`.
"""

import os
import tempfile
from contextlib import ExitStack

import msgspec

from tablegames.engine import match, seat_ids
from tablegames.mechanics.manual import Adjust
from tablegames.storage.seats import seats_named
from tablegames.surgeon import GAME
from tablegames.surgeon.moves import Play
from tablegames_widgets import site
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web.visit import Follower, Visit

from .timing import side_by_side

match.IDLE_MOVES = match.MAX_MOVES  # A pupil would be stopped long before the log was this long.

MOVES_A_ROUND = 20
SEATS = seat_ids(6)
SETUP = GAME.setup(
    SEATS,
    cards=1,
    own_cards=("Fiddle: change the cures",) * len(SEATS),
    jail_free_weight=0,
    miss_a_turn_weight=0,
    drugs_weight=0,
)


class School:
    """A store of its own, with a phone on every seat of some Surgeon Races tables.

    At the first, a player's own card adds a cure and takes it away for ever. That lengthens the
    log and leaves the pages the same size.
    """

    def __init__(self, folder: str, tables: int, moves: int) -> None:
        self.folder = os.environ[site.DATA_DIR] = folder
        self.follower = Follower()
        seats = seats_named([""] * len(SEATS))
        laid = [site.tables().start(GAME, SETUP, seats, seed=1) for _ in range(tables)]
        classroom = site.classrooms().start("Year 9")
        classroom.lay(laid)
        self.visits = []
        for number in range(tables * len(SEATS)):
            site.classrooms().join(classroom.register.code, str(number), f"Pupil {number}")
            self.visits.append(Visit(PhoneScreen(str(number), ""), lambda _: None, self.follower))
        self.table = table = laid[0]
        table.play("s1", Play(table.match.state.hands[0][0]), table.at)
        while table.match.position < moves:
            table.play("s1", self._next_move(), table.at)
        for visit in self.visits:
            visit.redraw()

    def _next_move(self) -> Adjust:
        return Adjust("s1", "cures", -1 if self.table.match.state.surgeons[0].cures else 1)

    def play(self) -> None:
        os.environ[site.DATA_DIR] = self.folder
        for _ in range(MOVES_A_ROUND):
            fields = {"at": self.table.at, **msgspec.to_builtins(self._next_move())}
            reply = self.visits[0].receive({"id": 1, "action": "play", "fields": fields})
            assert "refusal" not in reply, reply
            self.follower.catch_up()


def main() -> None:
    sizes = {"1 table, short log": (1, 0), "10,000 moves": (1, 10_000), "50 tables": (50, 0)}
    with ExitStack() as stack:
        schools = [
            School(stack.enter_context(tempfile.TemporaryDirectory()), *size)
            for size in sizes.values()
        ]
        seconds = side_by_side(*(school.play for school in schools), rounds=15)
    for name, taken in zip(sizes, seconds, strict=True):
        print(f"{name}: {1000 * taken / MOVES_A_ROUND:.2f} ms a move, {taken / seconds[0]:.2f}×")


if __name__ == "__main__":
    main()
