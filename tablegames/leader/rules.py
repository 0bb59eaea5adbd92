"""A game from end to end: who is awaited, what chance does, and what each move changes.

Legal orders are in `orders`, a turn's steps in `turn`, L15 in `specials`, L17 and L18 in `verdict`.
"""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from tablegames.engine import Chance, Move, Refusal, SeatId, Value, Waiting, require
from tablegames.mechanics.timetable import Timetable, When

from . import moves, shelf
from .body import Body, Row
from .cells import COLOURS, Colour
from .house import Numbers
from .orders import Hand, check, hand_of, tidy, whole
from .presets import PRESETS
from .rule_language import Rules
from .rule_language.words import Effect
from .state import Crisis, Leader, LeaderSetup, Step, Turn
from .turn import after_interactions, before_interactions, interactions, stimulation
from .verdict import Verdict, verdict
from .view import scores

MAX_REVISIONS = 400  # Within a seat's ration of idle moves, so that it can still replace orders.

_TIMETABLE = Timetable(
    When(moves.DrawRules, {Step.RULES}, "L4"),
    When((moves.Send, moves.Guess, moves.Resolve), {Step.ORDERS}, "L4"),
    When(moves.Scatter, {Step.SCATTER}, "L4"),
    When(moves.Interact, {Step.INTERACT}, "L4"),
    meanwhile=dict.fromkeys(Step, "The referee is not at that point in the turn.")
    | {Step.OVER: "The game is over."},
)


class Result(Value):
    verdicts: tuple[Verdict, ...]
    winners: tuple[SeatId, ...]
    guess_points: dict[SeatId, int]


def start(setup: LeaderSetup) -> Crisis:
    """L1: two players to a leader, and one set of interaction rules for all."""
    leaders = tuple(map(Leader, setup.seats[::2], setup.seats[1::2]))
    default = PRESETS[0].rules if setup.mode == "open" else None
    house = Numbers(*(getattr(setup, name) for name in Numbers.__struct_fields__))
    return Crisis(setup, house, default if setup.rules is None else setup.rules, leaders)


def waiting_for(crisis: Crisis) -> Waiting:
    """L4: turn by turn. L8: a side that has sent its orders may still replace them."""
    now = crisis.step
    if now is Step.OVER:
        return Waiting("The verdict")
    step = f"Turn {crisis.turn} of {crisis.house.turns}"
    if now is not Step.ORDERS:
        return Waiting(step, chance=True)
    return Waiting(step, crisis.awaited, also=crisis.sent, together=step)


def chance(crisis: Crisis, rng: Random) -> Chance:
    if crisis.rules is None:
        return moves.DrawRules(shelf.pick(rng))
    if crisis.awaited:
        landings = {}
        for seat in crisis.awaited:
            first, second, third = rng.choices(list(_hand(crisis, seat).body), k=3)
            landings[seat] = first, second, third
        return moves.Scatter(landings)
    return _interact(crisis, crisis.rules, rng.getrandbits(64))


def apply(crisis: Crisis, seat: SeatId, move: Move) -> Crisis:
    _TIMETABLE.check(move, crisis.step)
    match move:
        case moves.Send(orders):
            check(_hand(crisis, seat), orders)
            return replace(crisis, orders=crisis.orders | {seat: tidy(orders)})
        case moves.Guess(rules):
            return _guess(crisis, seat, rules)
        case moves.Resolve():
            return replace(crisis, missed=crisis.awaited)
        case moves.DrawRules(rules):
            return replace(crisis, rules=rules)
        case moves.Scatter():
            return _scatter(crisis, move)
    assert isinstance(move, moves.Interact)
    return _report(crisis, move.bodies)


def result(crisis: Crisis) -> Result:
    """L17, L18: a verdict for each leader."""
    return Result(
        verdicts=tuple(verdict(leader.body) for leader in crisis.leaders),
        winners=winners(crisis),
        guess_points={seat: score.points for seat, score in scores(crisis).items()},
    )


def winners(crisis: Crisis) -> tuple[SeatId, ...]:
    """L17, L18: one of each leader's two players."""
    return tuple(leader.seat(verdict(leader.body).winner) for leader in crisis.leaders)


def reveals(before: Crisis, after: Crisis) -> bool:
    """L16: only a report tells anyone anything."""
    return len(before.leaders[0].turns) != len(after.leaders[0].turns)


def play_again(crisis: Crisis) -> LeaderSetup:
    """L19: a mystery's rules have been revealed, so the next one needs fresh ones."""
    setup = crisis.setup
    return replace(setup, rules=None) if setup.mode == "mystery" else setup


def _hand(crisis: Crisis, seat: SeatId) -> Hand:
    index, side = crisis.place_of(seat)
    return hand_of(crisis.leaders[index], side, crisis.house)


def _guess(crisis: Crisis, seat: SeatId, rules: Rules) -> Crisis:
    require(crisis.setup.mode == "mystery", "The rules are on show in this game.", "L19")
    made = crisis.revisions.get(seat, 0)
    require(made < MAX_REVISIONS, f"You can change your guesses at most {MAX_REVISIONS} times.")
    return replace(
        crisis,
        guesses=crisis.guesses | {seat: rules},
        revisions=crisis.revisions | {seat: made + 1},
    )


def _scatter(crisis: Crisis, move: moves.Scatter) -> Crisis:
    """L9: no card, and each colour goes whole to a location of its own drawing."""
    require(
        set(move.landings) == set(crisis.missed),
        "Cells land at random for just the sides that sent no orders.",
        "L9",
    )
    orders = dict(crisis.orders)
    for seat, landings in move.landings.items():
        hand = _hand(crisis, seat)
        orders[seat] = whole(hand, landings)
        check(hand, orders[seat])
    return replace(crisis, orders=orders)


def _interact(crisis: Crisis, rules: Rules, seed: int) -> moves.Interact:
    """L10 to L12, for every leader at once."""
    bodies, cards = [], []
    for leader in crisis.leaders:
        orders = crisis.orders[leader.virus], crisis.orders[leader.doctor]
        bodies.append(before_interactions(leader.body, *orders))
        cards.append(stimulation(*orders))
    return moves.Interact(interactions(bodies, cards, rules, crisis.house, seed))


def _report(crisis: Crisis, bodies: tuple[Body, ...]) -> Crisis:
    """L4: the turn ends for every leader at once."""
    require(len(bodies) == len(crisis.leaders), "Each leader needs one status table.")
    pairs = zip(crisis.leaders, bodies, strict=True)
    leaders = tuple(_resolve(crisis, leader, body) for leader, body in pairs)
    return replace(crisis, leaders=leaders, orders={}, missed=())


def _resolve(crisis: Crisis, leader: Leader, counts: Body) -> Leader:
    """L4: the logged counts, then the specials, make the turn's report."""
    virus, doctor = crisis.orders[leader.virus], crisis.orders[leader.doctor]
    before, cards = before_interactions(leader.body, virus, doctor), stimulation(virus, doctor)
    require(
        counts.keys() == before.keys(), "A status table must list just the locations that exist."
    )
    assert crisis.rules is not None
    for location, row in before.items():
        meetings = crisis.house.meetings(cards.get(location, 0))
        if not _could_become(row, counts[location], meetings, crisis.rules):
            where = location.title()
            raise Refusal(f"The meetings could not have left those counts in the {where}.", "L11")
    body = after_interactions({location: counts[location] for location in before}, virus, doctor)
    missed = tuple(
        crisis.place_of(seat)[1] for seat in (leader.virus, leader.doctor) if seat in crisis.missed
    )
    return replace(leader, turns=(*leader.turns, Turn(virus, doctor, body, missed)))


def _could_become(before: Row, after: Row, meetings: int, rules: Rules) -> bool:
    """L11: a meeting takes two cells, and changes one count by one, as some rule allows."""
    if len(after) != len(before) or min(after) < 0:
        return False
    if sum(before) < 2:
        return after == before
    results, changes = _results(rules), 0
    for colour, was, now in zip(COLOURS, before, after, strict=True):
        if was != now and ("create" if now > was else "destroy", colour) not in results:
            return False
        changes += abs(now - was)
    return sum(after) > 0 and changes <= meetings


@lru_cache(maxsize=32)
def _results(rules: Rules) -> frozenset[tuple[Effect, Colour]]:
    return frozenset(rule.result for rule in rules.lines)
