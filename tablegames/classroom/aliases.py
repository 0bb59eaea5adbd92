"""Names for the projector that give nobody away."""

import random
from collections.abc import Iterable
from pathlib import Path

_ANIMALS = Path(__file__).with_name("aliases.txt").read_text(encoding="utf-8").split()


def aliases(keys: Iterable[str], occasion: str) -> dict[str, str]:
    """One for each key, which later keys leave unchanged. Another occasion deals them afresh."""
    animals = random.Random(occasion).sample(_ANIMALS, len(_ANIMALS))
    dealt = {}
    for index, key in enumerate(keys):
        rounds, at = divmod(index, len(animals))
        dealt[key] = f"{animals[at]} {rounds + 1}" if rounds else animals[at]
    return dealt
