"""How the sensible bot weighs rooms and routes. Everything is counted in floors or stamina."""

from functools import lru_cache

from tablegames.mechanics.auction import AuctionView

from .cards import Room
from .climbing import face_needed, own_target, target
from .moves import Build, Go, Stop
from .view import Site, TowersView

WORTH_A_BID = 0.8
PRIZE = 4.5
"""A room with less advantage than this is worth a bid of 1, and no contest."""
MARGIN = 1.3
"""How much of a room's advantage to leave out of a bid. Paying it all would gain nothing."""
STAMINA_IN_FLOORS = 0.19
LATE_STAMINA = 0.1
PLENTY = 3.1
"""With more stamina than this for each floor of the finished tower, it is spent more freely."""
NEAR_THE_GOAL = 2
ROOM_IN_FLOORS = 0.06
"""What each point less of difficulty is thought to bring, if a room is kept for a later turn."""
OPEN_SKY = 0.1
"""The worth, in floors, of standing where one's next room can go directly overhead."""
EASE_IN_FLOORS = 0.04
"""For each point under 7 in the room overhead."""
STEP_ASIDE = 0.01


@lru_cache(maxsize=1024)
def worth(room: Room) -> float:
    """In stamina, against a room that its builder climbs for nothing."""
    cost = max(0, room.difficulty - room.strength("shortcut") - 1)
    bother = 0.15 * room.difficulty + 0.6 * room.strength("toll") + 0.3 * room.strength("collapse")
    return room.strength("rest") + bother - cost


@lru_cache(maxsize=64)
def _price(lot: Room, *to_come: Room) -> int:
    """How much better this lot is than those to come, less a margin."""
    later = [*map(worth, to_come or [Room("plain", "Plain")])]
    advantage = worth(lot) - sum(later) / len(later)
    return round(advantage - MARGIN) if advantage > PRIZE else int(advantage > WORTH_A_BID)


def bid(view: TowersView, sale: AuctionView) -> int:
    """Its price, or just enough to outbid every rival."""
    assert sale.lot is not None
    amount = _price(*map(view.lots.__getitem__, (sale.lot, *sale.to_come)))
    if amount <= 1:
        return amount if sale.spare else 0
    barred = (view.seat, view.writers.get(sale.lot))
    enough = 1 + max((sale.purses[seat] for seat in sale.bidders if seat not in barred), default=0)
    return min(amount, sale.spare, enough)


class Route:
    """Looks ahead to the end of this turn for the greatest expected height."""

    def __init__(self, view: TowersView) -> None:
        self.view, self.me, self.sure_roll = view, view.pieces[view.seat], view.ascent.sure_roll
        seat, add = view.seat, view.ascent.rivals_add
        self.targets = [[target(built, seat, add) for built in column] for column in view.columns]
        close = view.goal - max([piece.floor for piece in view.pieces.values()]) <= NEAR_THE_GOAL
        self.price = 0.01 if view.final_round else LATE_STAMINA if close else STAMINA_IN_FLOORS
        enough = PLENTY * min(view.goal, view.ascent.rooms / len(view.columns))
        if enough < view.ascent.stamina and not view.final_round:
            self.price *= (enough / view.ascent.stamina) ** 1.5
        self.sky = OPEN_SKY if self.me.held > bool(view.sites) and not view.final_round else 0.0
        self.ease = 0.0 if view.final_round else EASE_IN_FLOORS

    def move(self) -> Go | Stop:
        me = self.me
        step = self._best(me.column, me.floor, self.view.moves_left, me.stamina, me.grip)[1]
        return Go(*step) if step else Stop()

    def build(self) -> Build:
        view, me, scores = self.view, self.me, {}
        hindered = self._sites_over_rivals()
        heights: dict[tuple[int, int, int], float] = {}
        for room in view.hand:
            own, stamina = own_target(room), me.stamina + room.strength("rest")
            kept = 0.0 if view.final_round else -ROOM_IN_FLOORS * own
            for site in view.sites:
                # All sites that this turn cannot touch leave it the same.
                plan = (site.column, own, stamina) if self._near(site) else (-1, 0, stamina)
                if plan not in heights:
                    heights[plan] = self._height_with(site.column, own, stamina)
                harm = self._harm(room) if (site.column, site.floor) in hindered else 0.0
                scores[room.id, site.column] = heights[plan] + harm - kept
        return Build(*max(scores, key=scores.__getitem__))

    def _near(self, site: Site) -> bool:
        """Whether this turn could end in it, or just below it."""
        me = self.me
        across = abs(site.column - me.column) if me.floor else 0
        if site.floor < me.floor:
            return False
        up = site.floor - 1 - me.floor if site.floor > me.floor else 0
        return across + up <= self.view.ascent.moves_a_turn

    def _height_with(self, column: int, own: int, stamina: int) -> float:
        me = self.me
        self.targets[column].append(own)
        height = self._best(me.column, me.floor, self.view.ascent.moves_a_turn, stamina, me.grip)[0]
        self.targets[column].pop()
        return height

    def _sites_over_rivals(self) -> set[tuple[int, int]]:
        """Those who are off the ground, and doing at least as well."""
        me, pieces = self.me, self.view.pieces.values()
        return {
            (p.column, p.floor + 1) for p in pieces if p is not me and p.floor >= (me.floor or 1)
        }

    def _harm(self, room: Room) -> float:
        """A hard room over a rival hinders them, and an easy one helps."""
        hardness = min(7, room.difficulty + self.view.ascent.rivals_add)
        return (hardness - 4) / 6 / (len(self.view.pieces) - 1)

    def _standing(self, column: int, floor: int) -> float:
        above = self.targets[column]
        if floor == len(above):
            return floor + self.sky
        return floor + self.ease * (7 - above[floor]) if above[floor] < 7 else floor

    def _best(
        self, column: int, floor: int, moves: int, stamina: int, grip: int
    ) -> tuple[float, tuple[int, int, int] | None]:
        """What the best of at least one move is worth, and its first step, if any beats staying."""
        targets, moves = self.targets, moves - 1
        best = here = self._standing(column, floor)
        step = None
        for each in (column,) if floor else range(len(targets)):
            if floor < len(targets[each]):
                for spend, chance in _tries(targets[each][floor] - grip, stamina, self.sure_roll):
                    if moves:
                        above = self._best(each, floor + 1, moves, stamina - spend, 0)[0]
                    else:
                        above = self._standing(each, floor + 1)
                    value = chance * above + (1 - chance) * here - self.price * spend
                    if value > best:
                        best, step = value, (each, floor + 1, spend)
        for each in (column - 1, column + 1) if floor else ():
            if 0 <= each < len(targets) and floor <= len(targets[each]):
                if moves:
                    value = self._best(each, floor, moves, stamina, grip)[0] - STEP_ASIDE
                else:
                    value = self._standing(each, floor) - STEP_ASIDE
                if value > best:
                    best, step = value, (each, floor, 0)
        return best, step


@lru_cache(maxsize=1024)
def _tries(needed: int, stamina: int, sure_roll: int) -> tuple[tuple[int, float], ...]:
    """A climb for nothing, and one for all the stamina that would help. Each has its chance."""
    spends = {0, max(0, min(stamina, needed - 1))}
    return tuple((spend, (7 - face_needed(needed, spend, sure_roll)) / 6) for spend in spends)
