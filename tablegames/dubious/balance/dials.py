"""The numbers on a card that the lab can turn up and down."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from tablegames.engine import Refusal

from ..card_text import LABELS
from ..cards import ACTIVATED, ON_CARDS, DubiousCard
from .making import checked

Name = Literal["cost", "amount", "mana"]

WITHOUT_AMOUNT = (*ON_CARDS, "cancel")


class Dial(NamedTuple):
    label: str
    name: Name
    block: int
    value: int


def dials(card: DubiousCard) -> list[Dial]:
    found = [Dial("Mana cost", "cost", 0, card.cost)]
    for block, ability in enumerate(card.abilities):
        if ability.effect == "free_text":
            continue
        effect = LABELS["effect"][ability.effect]
        which = f"Block {block + 1}: " if len(card.abilities) > 1 else ""
        if ability.effect not in WITHOUT_AMOUNT:
            found.append(Dial(f"{which}{effect}", "amount", block, ability.amount))
        if ability.when in ACTIVATED:
            found.append(Dial(f"{which}Mana to use it", "mana", block, ability.mana))
    return found


def nudged(card: DubiousCard, name: Name, block: int, by: int) -> DubiousCard:
    dial = next((each for each in dials(card) if (each.name, each.block) == (name, block)), None)
    if dial is None:
        raise Refusal("This card has no such number.")
    if name == "cost":
        card = replace(card, cost=dial.value + by)
    else:
        abilities = list(card.abilities)
        abilities[block] = replace(abilities[block], **{name: dial.value + by})
        card = replace(card, abilities=tuple(abilities))
    try:
        return checked(card)
    except Refusal:
        raise Refusal(f"That number cannot go any {'higher' if by > 0 else 'lower'}.") from None
