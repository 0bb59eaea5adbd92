"""CPU time for a move and its table's six redraws, as the log and the number of tables grow.

Run from the project's root: `python -m benchmarks.load_growth`.
"""

import os
import tempfile
from contextlib import ExitStack

from tablegames.ward.moves import RewordIssue
from tablegames_widgets import site
from tablegames_widgets.boards.visit import Follower, Visit
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tests.browser.socket_phone import SEATS, lay_class

from .timing import side_by_side

MOVES_A_ROUND = 20


class School:
    """A store of its own, with a phone on every seat. Its first table rewords an issue for ever.

    That is the one move which lengthens a case's log and leaves its pages the same size.
    """

    def __init__(self, folder: str, tables: int, moves: int) -> None:
        self.folder = os.environ[site.DATA_DIR] = folder
        self.follower = Follower()
        classroom, scripts = lay_class(site.classrooms(), tables)
        self.visits = []
        for number in range(tables * len(SEATS)):
            site.classrooms().join(classroom.register.code, str(number), f"Pupil {number}")
            self.visits.append(Visit(PhoneScreen(str(number), ""), lambda _: None, self.follower))
        self.table = table = site.tables().open(scripts[0].id)
        while not table.match.view().may_reword:
            seat = table.match.waiting.seats[0]
            table.play(seat, table.match.bot_move(seat, "random"), table.at)
        seat = table.match.view().may_reword[0]
        while table.match.position < moves:
            table.play(seat, RewordIssue(f"Issue {table.at}"), table.at)
        self.mover = self.visits[SEATS.index(seat)]
        for visit in self.visits:
            visit.redraw()

    def play(self) -> None:
        os.environ[site.DATA_DIR] = self.folder
        for _ in range(MOVES_A_ROUND):
            fields = {"at": self.table.at, "type": "reword_issue", "words": self.table.at}
            reply = self.mover.receive({"id": 1, "action": "play", "fields": fields})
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
