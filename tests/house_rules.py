"""House rules to try a game with. `TABLEGAMES_HOUSE_RULES=200` tries that many random mixes."""

import os
from contextlib import suppress
from random import Random

from tablegames.engine import Refusal, seat_ids

MIXES = int(os.environ.get("TABLEGAMES_HOUSE_RULES", "6"))


def lowest(rule):
    return rule.low


def highest(rule):
    return rule.high


def nudged(rule):
    return rule.default + 1 if rule.default < rule.high else rule.default - 1


def mixes(game):
    """Players and rules: both extremes, and then at random, with a rule often at an end."""
    rng, every = Random(game.name), game.house_rules.items()
    for pick in (lowest, highest):
        yield game.usual_seats, {name: pick(rule) for name, rule in every}
    for _ in range(MIXES):
        values = {n: (r.low, r.high, r.default, rng.randint(r.low, r.high)) for n, r in every}
        yield rng.choice(game.seats[:7]), {name: rng.choice(values[name]) for name in values}


def as_far_as_allowed(game, players, wanted):
    """All of these rules, or else each that can go with those before it."""
    seats, rules = seat_ids(players), {}
    for more in (wanted, *({name: value} for name, value in wanted.items())):
        with suppress(Refusal):
            game.set_up(seats, rules | more)
            rules |= more
        if rules == wanted:
            break
    return rules


def every_rule(game, pick):
    wanted = {name: pick(rule) for name, rule in game.house_rules.items()}
    return as_far_as_allowed(game, game.usual_seats, wanted)
