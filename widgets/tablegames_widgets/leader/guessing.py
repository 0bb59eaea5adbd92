"""The rule grid as a notepad: each change to it is a `Guess`."""

from markupsafe import Markup

from tablegames.engine import Value
from tablegames.engine.values import read_value
from tablegames.leader import Colour, Rules
from tablegames.leader.rule_language.rule import Pair, pair_of
from tablegames.leader.rule_language.words import Effect

from ..boards import Fields
from ..web.templates import act, play
from .rule_grid import per_cent_in, rule_grid

# A guess scores if it is within a factor of two, so the buttons climb by about that much.
RUNGS = (0, 1, 2, 5, 10, 20, 50, 100)


class Change(Value, tag="guess"):
    first: Colour
    second: Colour
    effect: Effect
    colour: Colour
    per_cent: str = "0"
    step: int = 0


def guess_grid(guess: Rules, pair: Pair) -> Markup:
    return rule_grid(guess, pair_of(*pair), _send)


def changed_guess(guess: Rules, fields: Fields) -> Rules:
    change = read_value(fields, Change, "That guess")
    result, per_cent = (change.effect, change.colour), change.per_cent
    if change.step:
        now = per_cent_in(guess, change.first, change.second, *result)
        higher = min((rung for rung in RUNGS if rung > now), default=RUNGS[-1])
        lower = max((rung for rung in RUNGS if rung < now), default=RUNGS[0])
        per_cent = str(higher if change.step > 0 else lower)
    return guess.with_chance(change.first, change.second, *result, f"{per_cent}%")


def _send(action: str, by: int = 0, **which: str) -> Markup:
    if action == "pair":
        return act("draft", tap="look", tab="rules", pair=[which["first"], which["second"]])
    return play("guess", step=by, **which)
