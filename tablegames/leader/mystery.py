"""Fresh interaction rules for a mystery: draw a set, try it out, and adjust it until it is fair."""

from functools import lru_cache
from itertools import combinations, product
from random import Random

from msgspec.structs import replace

from .cells import ANTIBODIES, COLOURS, VIRUS, Colour, whole_number
from .rule_language import Rule, Rules
from .simulator.interactions import MAX_SEED

CHANCES = (0.02, 0.03, 0.05, 0.08, 0.10, 0.15)
"""Round enough to guess, and low enough that 500 interactions leave a fight unfinished."""
ODD_CHANCES = CHANCES[:3]

TRIALS = ((100, 0.09), (500, 0.045))
"""Games of each style, and how far from evens they may end. Most sets fail the cheap trial."""
LEAST_STIRRED = 0.05
"""Three cards must change the outcome in at least this share of contested locations."""
ADJUSTMENTS = 6


def generate(seed: int) -> Rules:
    """A balanced rule set. The same seed gives the same one."""
    return _generate(whole_number(seed, "The seed", 0, MAX_SEED))


@lru_cache(maxsize=64)
def _generate(seed: int) -> Rules:
    from .trials import stirred  # Importing numba takes a second, so it waits.

    rng = Random(seed)
    while True:
        rules = draw(rng)
        for _ in range(ADJUSTMENTS):
            lean = bias(rules, rng.getrandbits(63))
            if lean:
                rules = _adjust(rules, ANTIBODIES if lean > 0 else VIRUS, abs(lean), rng)
            elif stirred(rules, rng.getrandbits(63)) >= LEAST_STIRRED:
                return rules
            else:
                break


def bias(rules: Rules, seed: int) -> float:
    """0 if the rules pass every trial. If not, how far above evens the virus's wins were."""
    from .trials import random_play, shrewd_play

    # Shrewd players mix their colours and fight close fights, so a set can suit one style only.
    for number, ((games, allowed), play) in enumerate(product(TRIALS, (shrewd_play, random_play))):
        lean = play(rules, games, seed + number) - 0.5
        if abs(lean) > allowed:
            return lean
    return 0.0


def draw(rng: Random) -> Rules:
    """An untried set: each colour hunts one enemy, twins trade blows, and some pairs are odd."""
    virus, antibodies = rng.sample(VIRUS, 3), rng.sample(ANTIBODIES, 3)
    lines = []
    for (v, germ), (a, antibody) in product(enumerate(virus), enumerate(antibodies)):
        victims = ((germ, antibody), (germ,), (antibody,))[(v - a) % 3]
        chances = CHANCES[:3] if v == a else CHANCES[2:]
        lines += [Rule(germ, antibody, "destroy", c, rng.choice(chances)) for c in victims]
    friends = [*combinations(VIRUS, 2), *combinations(ANTIBODIES, 2)]
    for first, second in (*rng.sample(friends, rng.randint(2, 3)), (virus[0], antibodies[0])):
        child = rng.choice([colour for colour in COLOURS if colour not in (first, second)])
        lines.append(Rule(first, second, "create", child, rng.choice(ODD_CHANCES)))
    loner = rng.choice(COLOURS)
    lines.append(Rule(loner, loner, "destroy", loner, rng.choice(ODD_CHANCES)))
    return Rules.of(lines)


def _adjust(rules: Rules, losers: tuple[Colour, ...], lean: float, rng: Random) -> Rules:
    """Move some chances one step in the losing side's favour: more of them, the worse it lost."""
    steps = []
    for rule in rules.lines:
        fight = rule.effect == "destroy" and rule.first != rule.second
        ladder = CHANCES if fight else ODD_CHANCES
        helps = (rule.colour in losers) == (rule.effect == "create")
        rung = ladder.index(rule.chance) + (1 if helps else -1)
        if 0 <= rung < len(ladder):
            steps.append(replace(rule, chance=ladder[rung]))
    chosen = rng.sample(steps, min(len(steps), 1 + int(lean / 0.05)))
    return Rules.of({rule.place: rule for rule in (*rules.lines, *chosen)}.values())
