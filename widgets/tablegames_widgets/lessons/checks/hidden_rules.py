"""Finding hidden rules by experiment."""

import re
from collections.abc import Sequence
from functools import partial

from tablegames.leader import Colour, mystery
from tablegames.leader.cells import whole_number
from tablegames.leader.rule_language.words import read_colour

from ...leader.box.trial import RULES, Emptied, Filling
from .. import Lesson, hint_unless, read_text
from ..in_notebooks import exercise, prediction, show_lab
from .sealed_box import SealedBox, judge

NAME = "hidden-rules"

box = SealedBox(RULES)
lab = partial(show_lab, NAME)


def mystery_box(number: int) -> SealedBox:
    """A harder box, with rules made as a mystery game's are."""
    return SealedBox(mystery.generate(whole_number(number, "The box's number", 0, 1_000_000)))


def _own_kind(colours: Sequence[Colour]) -> str:
    hint_unless(len(colours) == 1, "Put in just one colour, so that no other can be to blame.")
    (colour,) = colours
    hint_unless(
        RULES.for_pair(colour, colour),
        f"Left alone, {colour} does not change. If you saw it fall, another colour was the cause. "
        "Put in one colour at a time.",
    )
    return f"With only {colour} in the box, nothing else can be to blame. That test is a control."


def _parents(colours: Sequence[Colour]) -> str:
    hint_unless(len(colours) == 2, "It takes exactly two colours, such as black + blue.")
    hint_unless("yellow" not in colours, "A new cell never has the colour of either parent.")
    results = [rule.result for rule in RULES.for_pair(*colours)]
    hint_unless(results, "Those two do nothing to each other. Test pairs, and watch for yellow.")
    hint_unless(("create", "yellow") in results, "Those two react, but no yellow appears.")
    return "You put in no yellow, and some came out. Only their meetings can have made it."


def _last_rule(filling: Filling, _: Emptied) -> str:
    colours = filling.colours
    hint_unless(len(colours) == 2, "Put in exactly two colours, so that you know who did what.")
    rules = RULES.for_pair(*colours)
    hint_unless(
        rules or "blue" not in colours, "Blue falls with any partner, as your control showed."
    )
    hint_unless(rules, "Those two do nothing to each other. Which pairs have you not tried?")
    hint_unless(set(colours) == {"yellow", "red"}, "You know that rule already. Try another pair.")
    return "That is the fourth rule. Note how many cells changed: you will need it for your report."


def _colours_in(answer: object) -> list[Colour]:
    words = " ".join(map(str, answer)) if isinstance(answer, tuple | list) else read_text(answer)
    return [read_colour(word) for word in re.findall(r"\w+", words) if word.lower() != "and"]


def _alone(filling: Filling, _: Emptied) -> str:
    return _own_kind(filling.colours)


def _paired(filling: Filling, _: Emptied) -> str:
    return _parents(filling.colours)


GOALS = {"own_kind": _alone, "parents": _paired, "last_rule": _last_rule}

lesson = Lesson(
    {
        "A": prediction(NAME, "repeat", "the same", "different"),
        "B": prediction(NAME, "more-cells", "far fewer", "about the same", "far more"),
    },
    (
        lambda answer: _own_kind(_colours_in(answer)),
        lambda answer: _parents(_colours_in(answer)),
        exercise(NAME, "chance"),
        lambda answer: judge(answer, RULES),
    ),
)
