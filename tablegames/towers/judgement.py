"""How the sensible bot weighs rooms and routes. Everything is counted in floors or stamina."""

from tablegames.mechanics.auction import AuctionView

from .cards import Room
from .climbing import face_needed, target
from .moves import Build, Go, Stop
from .state import Built
from .view import TowersView

WORTH_A_BID = 0.8
PRIZE = 4.5
"""A room with less advantage than this is worth a bid of 1, and no contest."""
MARGIN = 1.3
"""How much of a room's advantage to leave out of a bid. Paying it all would gain nothing."""
STAMINA_IN_FLOORS = 0.19
LATE_STAMINA = 0.1
NEAR_THE_GOAL = 2
ROOM_IN_FLOORS = 0.06
"""What each point less of difficulty is thought to bring, if a room is kept for a later turn."""
OPEN_SKY = 0.1
"""The worth, in floors, of standing where one's next room can go directly overhead."""


def worth(room: Room) -> float:
    """In stamina, against a room that its builder climbs for nothing."""
    cost = max(0, room.difficulty - room.strength("shortcut") - 1)
    bother = 0.15 * room.difficulty + 0.6 * room.strength("toll") + 0.3 * room.strength("collapse")
    return room.strength("rest") + bother - cost


def bid(view: TowersView, sale: AuctionView) -> int:
    """How much better this lot is than those to come, less a margin."""
    assert sale.lot is not None
    later = [worth(view.lots[id]) for id in sale.to_come] or [worth(Room("plain", "Plain"))]
    advantage = worth(view.lots[sale.lot]) - sum(later) / len(later)
    amount = round(advantage - MARGIN) if advantage > PRIZE else int(advantage > WORTH_A_BID)
    barred = (view.seat, view.writers.get(sale.lot))
    enough = 1 + max((sale.purses[seat] for seat in sale.bidders if seat not in barred), default=0)
    return max(0, min(amount, sale.spare, enough))


class Route:
    """Looks ahead to the end of this turn for the greatest expected height."""

    def __init__(self, view: TowersView) -> None:
        self.view, self.me = view, view.pieces[view.seat]
        self.targets = [
            [target(built, view.seat, view.ascent.rivals_add) for built in column]
            for column in view.columns
        ]
        close = view.goal - max(piece.floor for piece in view.pieces.values()) <= NEAR_THE_GOAL
        self.price = 0.01 if view.final_round else LATE_STAMINA if close else STAMINA_IN_FLOORS
        self.sky = OPEN_SKY if self.me.held > bool(view.sites) and not view.final_round else 0.0

    def move(self) -> Go | Stop:
        me = self.me
        step = self._best(me.column, me.floor, self.view.moves_left, me.stamina, me.grip)[1]
        return Go(*step) if step else Stop()

    def build(self) -> Build:
        me, scores = self.me, {}
        for room in self.view.hand:
            own = target(Built(room, me.seat, 0, 0), me.seat, 0)
            stamina = me.stamina + room.strength("rest")
            kept = 0.0 if self.view.final_round else -ROOM_IN_FLOORS * own
            for site in self.view.sites:
                self.targets[site.column].append(own)
                height = self._best(
                    me.column, me.floor, self.view.ascent.moves_a_turn, stamina, me.grip
                )[0]
                self.targets[site.column].pop()
                harm = self._harm(room, site.column, site.floor)
                scores[room.id, site.column] = height + harm - kept
        return Build(*max(scores, key=scores.__getitem__))

    def _harm(self, room: Room, column: int, floor: int) -> float:
        """A hard room over a rival who is doing well hinders them, and an easy one helps."""
        me = self.me
        for piece in self.view.pieces.values():
            under = piece.floor == floor - 1 and piece.column == column
            if under and piece is not me and piece.floor >= max(1, me.floor):
                return (
                    (min(7, room.difficulty + self.view.ascent.rivals_add) - 4)
                    / 6
                    / (len(self.view.pieces) - 1)
                )
        return 0.0

    def _standing(self, column: int, floor: int) -> float:
        above = self.targets[column]
        if floor == len(above):
            return floor + self.sky
        return floor + (0.0 if self.view.final_round else 0.04 * (7 - min(7, above[floor])))

    def _best(
        self, column: int, floor: int, moves: int, stamina: int, grip: int
    ) -> tuple[float, tuple[int, int, int] | None]:
        best = here = self._standing(column, floor)
        step = None
        if not moves:
            return best, step
        for each in (column,) if floor else range(len(self.targets)):
            if floor < len(self.targets[each]):
                needed = self.targets[each][floor] - grip
                for spend in {0, max(0, min(stamina, needed - 1))}:
                    chance = (7 - face_needed(needed, spend, self.view.ascent.sure_roll)) / 6
                    above = self._best(each, floor + 1, moves - 1, stamina - spend, 0)[0]
                    value = chance * above + (1 - chance) * here - self.price * spend
                    if value > best:
                        best, step = value, (each, floor + 1, spend)
        for each in (column - 1, column + 1) if floor else ():
            if 0 <= each < len(self.targets) and floor <= len(self.targets[each]):
                value = self._best(each, floor, moves - 1, stamina, grip)[0] - 0.01
                if value > best:
                    best, step = value, (each, floor, 0)
        return best, step
