"""Finding hidden rules by experiment."""

import re
from pathlib import Path

from tablegames.leader import COLOURS, Rules, interact, mystery
from tablegames.leader.cells import whole_number
from tablegames.leader.rule_language.words import read_colour

from .. import Lesson, Prediction, hint_unless, read_number, read_text
from .sealed_box import SealedBox, judge

_RULES = Rules.load(Path(__file__).with_name("sealed_box.txt"))
box = SealedBox(_RULES)


def mystery_box(number: int) -> SealedBox:
    """A harder box, with rules made as a mystery game's are."""
    return SealedBox(mystery.generate(whole_number(number, "The box's number", 0, 1_000_000)))


def _black_lost(each: int) -> list[int]:
    """In each of many runs that start with this many black cells and as many red."""
    left = interact({"black": each, "red": each}, _RULES, runs=2000, seed=1)
    return [each - row[COLOURS.index("black")] for row in left.tolist()]


def _repeated() -> tuple[str, str]:
    lost = _black_lost(100)
    same = sum(a == b for a, b in zip(lost[::2], lost[1::2], strict=True)) / len(lost[::2])
    return "the same" if same > 0.5 else "different", (
        f"Two runs agree only about {same:.0%} of the time. The rules stay put, but the meetings "
        "are random, so from now on the box averages 200 runs."
    )


def _ten_times_the_cells() -> tuple[str, str]:
    few, many = (sum(lost) / len(lost) for lost in (_black_lost(100), _black_lost(1000)))
    ratios = {"far fewer": 0.1, "about the same": 1, "far more": 10}
    return min(ratios, key=lambda choice: abs(ratios[choice] - many / few)), (
        f"About {few:.0f} die out of 100, and {many:.0f} out of 1,000. "
        "Cells die in meetings, and there are no more meetings than before."
    )


def _own_kind(answer: object) -> str:
    colour = read_colour(read_text(answer))
    hint_unless(
        _RULES.for_pair(colour, colour),
        f"Left alone, {colour} does not change. If you saw it fall, another colour was the cause. "
        "Put in one colour at a time.",
    )
    return f"With only {colour} in the box, nothing else can be to blame. That test is a control."


def _parents(answer: object) -> str:
    words = " ".join(map(str, answer)) if isinstance(answer, tuple | list) else read_text(answer)
    colours = [read_colour(word) for word in re.findall(r"\w+", words) if word.lower() != "and"]
    hint_unless(len(colours) == 2, 'Name two colours, like this: "black + blue".')
    hint_unless("yellow" not in colours, "A new cell never has the colour of either parent.")
    results = [rule.result for rule in _RULES.for_pair(*colours)]
    hint_unless(results, "Those two do nothing to each other. Test pairs, and watch for yellow.")
    hint_unless(("create", "yellow") in results, "Those two react, but no yellow appears.")
    return "You put in no yellow, and some came out. Only their meetings can have made it."


def _chance(answer: object) -> str:
    (rule,) = _RULES.for_pair("black", "red")
    number, truth = read_number(answer), 100 * rule.chance

    def near(value: float) -> bool:
        return abs(number / value - 1) <= 0.125

    lost = _black_lost(5000)
    hint_unless(not near(rule.chance), "That is a fraction of 1. Multiply by 100 for per cent.")
    hint_unless(not near(truth / 2), "You divided by all 500 meetings. How many are black + red?")
    hint_unless(
        not near(sum(lost) / len(lost)),
        "That is how many cells died. Out of how many black + red meetings?",
    )
    hint_unless(near(truth), "Divide the black cells lost by the black + red meetings, then × 100.")
    return f"The true chance is {truth:g}%. You measured something that you could not see."


lesson = Lesson(
    {
        "A": Prediction(("the same", "different"), _repeated),
        "B": Prediction(("far fewer", "about the same", "far more"), _ten_times_the_cells),
    },
    (_own_kind, _parents, _chance, lambda answer: judge(answer, _RULES)),
)
