"""What an interaction is (L10-L12), written to be read. The kernel is tested against it."""

from random import Random

from .cells import COLOURS, Cells, Colour, in_a_row
from .interaction_rules import Rule, Rules


def interact_plainly(cells: Cells, rules: Rules, stimulation: int, rng: Random) -> list[int]:
    """One run of one location, a meeting at a time. Returns the six counts."""
    counts = dict(zip(COLOURS, in_a_row(cells), strict=True))
    results = _by_pair(rules)
    for _ in range(500 * 2**stimulation):
        if sum(counts.values()) < 2:
            break
        (one,) = rng.choices(COLOURS, [counts[colour] for colour in COLOURS])
        (other,) = rng.choices(COLOURS, [counts[colour] - (colour == one) for colour in COLOURS])
        luck = rng.random()
        for rule in results.get((one, other), ()):
            luck -= rule.chance
            if luck < 0:
                counts[rule.colour] += 1 if rule.effect == "create" else -1
                break
    return list(counts.values())


def _by_pair(rules: Rules) -> dict[tuple[Colour, Colour], list[Rule]]:
    results: dict[tuple[Colour, Colour], list[Rule]] = {}
    for rule in rules.lines:
        for pair in {(rule.first, rule.second), (rule.second, rule.first)}:
            results.setdefault(pair, []).append(rule)
    return results
