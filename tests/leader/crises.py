"""Short ways to play Save our Leader in a test."""

from tablegames.engine import Match, seat_ids
from tablegames.leader import GAME, LeaderSetup, Orders, Rules, moves
from tablegames.leader.orders import whole

VIRUS, DOCTOR = "s1", "s2"


def begin(rules="", players=2, mode="mystery", seed=0, **house):
    """With no rules nothing interacts, so every count can be worked out by hand."""
    rules = Rules.parse(rules) if rules else Rules()
    return Match(GAME, LeaderSetup(seat_ids(players), mode, rules, **house), seed)


def hand(match, seat):
    return match.view(seat).own.hand


def orders(match, seat, to="brain", **others):
    """Every colour goes to one location, unless `place` says otherwise."""
    return Orders(**{"place": whole(hand(match, seat), [to] * 3).place, **others})


def send(match, seat, **details):
    match.play(seat, moves.Send(orders(match, seat, **details)))


def play_turn(match, virus=None, doctor=None):
    for seat, details in ((VIRUS, virus), (DOCTOR, doctor)):
        send(match, seat, **(details or {}))
    match.settle()
    return match.view().leaders[0].body


def at_turn(number, **details):
    match = begin(**details)
    for _ in range(number - 1):
        play_turn(match)
    return match


def virus_share(rules, virus, doctor, games, seed=0, **house):
    """The share of whole games that the virus bot wins. Each leader is a game of its own."""
    seats, wins = seat_ids(20), 0
    for number in range(games // 10):
        match = Match(GAME, LeaderSetup(seats, rules=rules, **house), seed + number)
        match.settle(dict(zip(seats, [virus, doctor] * 10, strict=True)))
        wins += sum(not end.lives for end in GAME.result(match.state).verdicts)
    return wins / games
