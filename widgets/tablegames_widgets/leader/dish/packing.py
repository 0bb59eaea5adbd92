"""A film in a few kilobytes, since a page is sent whole at each redraw. `reel.js` unpacks it."""

from collections.abc import Iterator
from hashlib import sha256
from string import ascii_letters, digits

from tablegames.leader import COLOURS, Rule
from tablegames.leader.rule_language.words import write_chance
from tablegames.leader.simulator.meetings import Film, bands

DIGITS = ascii_letters + digits + "-_"
"""The first 32 end a number, and the rest say that more of it follows."""


def packed(film: Film) -> dict[str, object]:
    return {
        # The same with any number of cards, since more of them only make the run longer.
        "run": sha256(repr((film.starts, film.rules, film.seed)).encode()).hexdigest()[:12],
        "ends": film.lengths,
        "starts": film.starts,
        "extra": film.extra and COLOURS.index(film.extra),
        "results": list(map(_result, film.rules.lines, bands(film.rules))),
        "meetings": "".join(map(_written, _numbers(film))),
    }


def key_of(rule: Rule) -> str:
    return "-".join((*rule.pair, *rule.result))


def _result(rule: Rule, band: tuple[float, float]) -> list[object]:
    colours = map(COLOURS.index, (*rule.pair, rule.colour))
    change = 1 if rule.effect == "create" else -1
    rolls = (round(100 * edge, 4) for edge in band)
    return [key_of(rule), *colours, change, *rolls, write_chance(rule.chance)]


def _numbers(film: Film) -> Iterator[int]:
    """For each meeting: how many were skipped, and the roll in thousandths. Then for each dish:
    the two colours and the result, each from 1, and after a skip the change in each count."""
    last, before = 0, [list(start) for start in film.starts]
    kept = film.numbers.tolist(), film.rolls.tolist(), film.outcomes.tolist()
    for number, roll, outcomes in zip(*kept, strict=True):
        skipped, last = number - last - 1, number
        yield from (skipped, int(1000 * roll))
        for dish, (first, second, line, *counts) in enumerate(outcomes):
            yield from (first + 1, second + 1, line + 1)
            if skipped:
                for old, new in zip(before[dish], counts, strict=True):
                    yield 2 * abs(new - old) + (new < old)
            before[dish] = counts


def _written(number: int) -> str:
    return DIGITS[number] if number < 32 else DIGITS[32 + number % 32] + _written(number // 32)
