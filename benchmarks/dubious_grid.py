"""Whether the balance lab ever scores a better card clearly worse, for every effect and timing."""

import sys
import time
from collections.abc import Iterator
from itertools import pairwise, product
from typing import get_args

from msgspec.structs import replace

from tablegames.dubious import KIND, Ability, DubiousCard, describe
from tablegames.dubious.balance import Playtest, block, playtesting
from tablegames.dubious.cards import ACTIVATED, ON_CARDS, Effect, When
from tablegames.engine import Refusal

GLANCE, CLOSER_LOOK = 40, 300
SUSPICIOUS = -10
"""A pair that differs by this many points at a glance gets a closer look, on another seed."""

Pair = tuple[DubiousCard, DubiousCard]


def plain_cards() -> Iterator[DubiousCard]:
    """One for each effect and timing that fit together, aimed so as to help its owner."""
    for effect, when in product(get_args(Effect), get_args(When)):
        ability = block(effect, when=when)
        if when in ACTIVATED:
            ability = replace(ability, mana=2, pay="tap")
        card = DubiousCard("card", "Card", cost=3, abilities=(ability,))
        if when == "on_play":
            card = replace(card, lasts="once")
        try:
            KIND.check(card)
        except Refusal:
            continue
        yield card


def pairs(card: DubiousCard) -> Iterator[Pair]:
    """Each is a card, and the same with one number changed in its owner's favour."""
    [ability] = card.abilities

    def having(changed: Ability, cost: int = card.cost) -> DubiousCard:
        return replace(card, cost=cost, abilities=(changed,))

    if ability.effect not in (*ON_CARDS, "cancel"):
        larger = replace(ability, amount=5)
        yield card, having(larger)
        yield having(ability, 0), having(larger, 0)
        ability = larger
        yield having(ability, 7), having(ability)
    else:
        yield having(ability, 7), card
    yield having(ability), having(ability, 0)
    if ability.when in ACTIVATED:
        yield having(replace(ability, mana=7), 0), having(ability, 0)


def compared(worse: DubiousCard, better: DubiousCard, games: int, seed: int) -> Playtest:
    """The same deals with each, read as a playtest in which `worse` is the starter."""
    with_it, without = _wins(better, games, seed), _wins(worse, games, seed)
    both = sum(a and b for a, b in zip(with_it, without, strict=True))
    return Playtest(better, 2, seed, games, games, sum(with_it), sum(without), both)


def _wins(card: DubiousCard, games: int, seed: int) -> list[bool]:
    so_far = (result.wins_with for result in playtesting(card, games=games, seed=seed))
    return [after > before for before, after in pairwise((0, *so_far))]


def main() -> None:
    """Effects and timings named on the command line narrow the grid."""
    named = set(sys.argv[1:])
    cards = [
        card
        for card in plain_cards()
        if not named or named & {card.abilities[0].effect, card.abilities[0].when}
    ]
    tried = [pair for card in cards for pair in pairs(card)]
    looks = faults = 0
    for worse, better in tried:
        if compared(worse, better, GLANCE, seed=1).change > SUSPICIOUS:
            continue
        result = compared(worse, better, CLOSER_LOOK, seed=2)
        looks, faults = looks + 1, faults + (result.verdict == "weaker")
        words = (f"{card.cost} mana. {' '.join(describe(card))}" for card in (better, worse))
        print(f"{result.verdict}, {result.span}: {' Against: '.join(words)}", flush=True)
    print(
        f"{len(cards)} effects and timings, {len(tried)} pairs, {looks} looked at closely, "
        f"{faults} clearly worse, in {time.process_time():.0f} CPU seconds."
    )
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
