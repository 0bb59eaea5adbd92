"""A rough worth, in VP, for any block or card. Free text is worth nothing: bots cannot read."""

from functools import lru_cache

from .cards import ACTIVATED, ON_CARDS, Ability, DubiousCard, Effect, When
from .state import VP_PRICE

MANA = 1 / VP_PRICE
SPITE = 0.8
"""What it is worth to set every opponent back by 1 VP."""

_PER_UNIT: dict[Effect, float] = {
    "gain_vp": 1, "lose_vp": -1, "gain_mana": MANA,
    "cards_cheaper": MANA, "cards_dearer": -MANA, "vp_cheaper": 0.8, "vp_dearer": -0.5,
}  # fmt: skip
"""To the player it happens to. For a change in costs, that is each turn."""

HARM: dict[Effect, float] = {"destroy": 1, "return": 0.6, "tap": 0.2, "untap": -0.3}
"""The share of a card's worth that its owner loses."""

_TYPICAL_CARD = 1.2
_TIMES_A_TURN: dict[When, float] = {"you_lose": 0.4, "response": 0.6, "others_start": 0.7}


def effect_worth(ability: Ability, rivals: int, *, at_home: bool = True) -> float:
    """One happening of a block, to its owner, with a typical target."""
    effect, target = ability.effect, ability.target
    if effect in ("cancel", "free_text"):
        return 0.8 if effect == "cancel" else 0
    if effect in ON_CARDS:
        harm = HARM[effect] * _TYPICAL_CARD
        if target == "this_card":
            return 0
        return {"your_card": -harm, "their_card": harm / rivals}.get(target, abs(harm) / rivals)
    if target == "host":
        target = "you" if at_home else "opponent"
    yours = target in ("you", "everyone")
    theirs = {"you": 0, "opponent": 1}.get(target, rivals)
    if effect == "steal_vp":
        return ability.amount * theirs * (1 + SPITE / rivals)
    return ability.amount * _PER_UNIT[effect] * (yours - SPITE * theirs / rivals)


@lru_cache(maxsize=8192)
def lasting_worth(card: DubiousCard, rivals: int, turns: int, at_home: bool = True) -> float:
    """What a card will bring its owner by lying on a field for some more turns."""
    total = 0.0
    for ability in card.abilities:
        once = effect_worth(ability, rivals, at_home=at_home)
        if ability.when in ACTIVATED:
            once = max(0, once - ability.mana * MANA)
        if ability.when == "discarded":
            total += once / 2
        elif ability.pay == "sacrifice":
            total += once
        elif ability.when != "on_play":
            total += once * turns * _TIMES_A_TURN.get(ability.when, 1)
    return total


@lru_cache(maxsize=8192)
def card_worth(card: DubiousCard, rivals: int = 2, turns: int = 3) -> float:
    """What a card is worth playing, beyond the mana that it costs."""
    at_home = card.field != "another"
    on_play = [ability for ability in card.abilities if ability.when == "on_play"]
    now = sum(effect_worth(ability, rivals, at_home=at_home) for ability in on_play)
    return now + lasting_worth(card, rivals, turns, at_home) - card.cost * MANA
