"""What an interaction is (L10-L12), written to be read. The kernel is tested against it."""

from random import Random

from ..cells import COLOURS, Cells, Colour, in_a_row
from ..rule_language import Rule, Rules


def interact_plainly(cells: Cells, rules: Rules, stimulation: int, rng: Random) -> list[int]:
    """One run of one location, a meeting at a time. Returns the six counts."""
    counts = dict(zip(COLOURS, in_a_row(cells), strict=True))
    results = _by_pair(rules)
    for _ in range(500 * 2**stimulation):
        if sum(counts.values()) < 2:
            break
        one = _pick(counts, rng)
        other = _pick({**counts, one: counts[one] - 1}, rng)
        luck = rng.random()
        for rule in results.get((one, other), ()):
            luck -= rule.chance
            if luck < 0:
                counts[rule.colour] += 1 if rule.effect == "create" else -1
                break
    return list(counts.values())


def _pick(counts: dict[Colour, int], rng: Random) -> Colour:
    """The colour of a random cell."""
    place = rng.randrange(sum(counts.values()))
    for colour in COLOURS:
        place -= counts[colour]
        if place < 0:
            break
    return colour


def _by_pair(rules: Rules) -> dict[tuple[Colour, Colour], list[Rule]]:
    results: dict[tuple[Colour, Colour], list[Rule]] = {}
    for rule in rules.lines:
        for pair in {(rule.first, rule.second), (rule.second, rule.first)}:
            results.setdefault(pair, []).append(rule)
    return results
