"""A game against bots under the lab's rules. It lies in the logbook, and needs no table."""

from dataclasses import replace

import msgspec
from markupsafe import Markup

from tablegames.engine import AUDIENCE, Note, Refusal, SeatId, require, seat_ids
from tablegames.storage.saves import Save, read_save, write_save
from tablegames.storage.seats import Seat, bots_in
from tablegames.storage.staleness import STALE
from tablegames.storage.table import MAX_DRAFT_BYTES
from tablegames.storage.tables import deal

from ..boards import Board, Fields, Scene
from ..labs import Logbook
from .proposal import Proposal

PAGE = "practice"


class Practice:
    """The logbook's copy is the truth, so a refresh or a second tab carries on from it."""

    def __init__(self, board: Board, logbook: Logbook) -> None:
        self.board = board
        self._logbook = logbook
        self._read: tuple[bytes, Save] | None = None
        self._draft: Fields = {}

    @property
    def game(self) -> Save | None:
        page = self._logbook.loose_page(PAGE, msgspec.Raw)
        if page is None:
            return None
        if self._read is None or self._read[0] != bytes(page):
            games = {self.board.game.name: self.board.game}
            try:
                self._read = bytes(page), read_save(bytes(page), games)
            except Refusal:  # It came from a class file that was edited by hand.
                return None
        return self._read[1]

    def is_by(self, proposal: Proposal) -> bool:
        """Whether there is a game, under these rules and for this many players."""
        setup = (game := self.game) and game.match.setup
        return bool(
            setup
            and len(setup.seats) == proposal.players
            and self.board.game.changes_in(setup) == proposal.rules
        )

    def start(self, proposal: Proposal, place: int) -> None:
        game, ids = self.board.game, seat_ids(proposal.players)
        require(0 <= place < len(ids), "There is no such seat.")
        seats = tuple(
            Seat(each, "Player") if n == place else Seat(each, f"Bot {n + 1}", game.best_bot)
            for n, each in enumerate(ids)
        )
        self.board.get_ready()
        self._draft = {}
        self._keep(deal(game, game.set_up(ids, proposal.rules), seats))

    def play(self, at: str, fields: Fields) -> None:
        game = self._under_way()
        match, seat = game.match, seat_in(game)
        move = match.read(match.game.one_move_of(self.board.compose(self._scene(game), fields)))
        require(at == point_in(game) or isinstance(move, Note), STALE)
        self._read = None  # Should the move not be kept, the match is read afresh.
        match.enter(seat, move, rationed=True)
        match.settle(bots_in(game.seats))
        self._keep(game)
        if not isinstance(move, Note):
            self._draft = {}

    def revise(self, fields: Fields) -> None:
        draft = self.board.revise(self._scene(self._under_way()), fields)
        require(len(msgspec.json.encode(draft)) <= MAX_DRAFT_BYTES, "That is too much to keep.")
        self._draft = draft

    def seat_page(self) -> Markup:
        game = self._under_way()
        board = self.board
        common = board.draw("common", self._scene(game, AUDIENCE)) if board.common else ""
        return Markup().join(board.draw_all(("phone", "seat"), self._scene(game), common))

    def table_page(self) -> Markup:
        return self.board.draw("table", self._scene(self._under_way(), AUDIENCE))

    def _under_way(self) -> Save:
        if (game := self.game) is None:
            raise Refusal("No game has been started.")
        return game

    def _scene(self, game: Save, seat: SeatId = "") -> Scene:
        names = {each.id: each.name for each in game.seats}
        scene = Scene.of(game.match, seat or seat_in(game), names)
        return replace(scene, draft={} if seat else self._draft, bots=bots_in(game.seats).keys())

    def _keep(self, game: Save) -> None:
        page = msgspec.json.format(write_save(game), indent=-1)
        self._logbook.keep_loose_page(PAGE, msgspec.Raw(page))
        self._read = page, game


def seat_in(game: Save) -> SeatId:
    return next((seat.id for seat in game.seats if not seat.bot), game.seats[0].id)


def point_in(game: Save) -> str:
    return str(game.match.progress)
