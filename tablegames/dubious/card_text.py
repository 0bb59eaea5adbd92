"""Blocks put into words: a card's rules text, and the glossary of its keywords (D5)."""

from collections.abc import Mapping
from functools import lru_cache

from .cards import Ability, DubiousCard

LABELS: Mapping[str, Mapping[str, str]] = {
    "when": {
        "on_play": "When you play this",
        "your_start": "At the start of your turn",
        "your_end": "At the end of your turn",
        "host_start": "At the start of the host's turn",
        "opponent_plays": "Whenever an opponent plays a card",
        "opponent_gains": "Whenever an opponent gains VP",
        "you_lose": "Whenever you lose VP",
        "discarded": "When this is destroyed or sacrificed",
        "main": "Use in your main phase",
        "others_start": "Use at the start of another's turn",
        "others_end": "Use at the end of another's turn",
        "response": "Use in response",
        "passive": "Passive",
        "always": "Passive, even while tapped",
    },
    "pay": {"nothing": "Nothing else", "tap": "Tap this", "sacrifice": "Sacrifice this"},
    "effect": {
        "gain_vp": "Gain VP",
        "lose_vp": "Lose VP",
        "steal_vp": "Steal VP",
        "gain_mana": "Untap mana",
        "tap": "Tap a card",
        "untap": "Untap a card",
        "destroy": "Destroy a card",
        "return": "Return a card to hand",
        "cards_cheaper": "Cards cost less",
        "cards_dearer": "Cards cost more",
        "vp_cheaper": "VP cost less",
        "vp_dearer": "VP cost more",
        "cancel": "Cancel an effect",
        "free_text": "Do what the free text says",
    },
    "target": {
        "you": "you",
        "opponent": "an opponent",
        "opponents": "each opponent",
        "everyone": "everyone",
        "host": "the host",
        "this_card": "this card",
        "your_card": "another of your cards",
        "their_card": "an opponent's card",
        "any_card": "any other card",
    },
    "field": {"own": "Your own field", "another": "An opponent's field", "any": "Any field"},
    "lasts": {"stays": "Stays on the field", "once": "One-shot"},
}
"""For each field with choices, how each choice is put to a card's maker."""

KEYWORDS: Mapping[str, str] = {
    "VP": "Victory points. Have enough on your own turn and you win. They never fall below 0.",
    "mana": "Tokens that you tap to pay for things. They untap when your turn begins.",
    "tap": "Turn sideways. A tapped card's passive and triggered effects are switched off.",
    "untap": "Turn upright, ready to be used again. You cannot have more mana than tokens.",
    "sacrifice": "Put your own card in your discard pile, as a cost. It is never refunded.",
    "destroy": "Move a card from a field to its owner's discard pile.",
    "return": "Move a card from a field to its owner's hand.",
    "steal": "They lose VP and you gain as many. You cannot steal what they do not have.",
    "cancel": "Take an effect out of the chain. Its costs stay paid. Buying VP is not an effect.",
    "response": "Used when another player adds to the chain. The last one added happens first.",
    "chain": "The effects that are waiting to happen, newest first.",
    "passive": "Works by itself while the card is on a field and untapped.",
    "host": "The player on whose field the card lies. Its owner still uses and untaps it.",
    "field": "The cards in play in front of one player.",
    "one-shot": "Goes to your discard pile once it has been played. That is not a sacrifice.",
}
"""The glossary (D5). Match these as whole words, in any case."""


def describe(card: DubiousCard) -> tuple[str, ...]:
    """The rules text of a card's blocks, a sentence each. Its free text is in `card.text`."""
    lines = [describe_ability(ability) for ability in card.abilities]
    if card.field != "own":
        lines.insert(0, f"Play this onto {LABELS['field'][card.field].lower()}.")
    if card.lasts == "once":
        lines.append("One-shot.")
    return tuple(lines)


@lru_cache(maxsize=4096)
def describe_ability(ability: Ability) -> str:
    costs = [f"pay {ability.mana} mana"] if ability.mana else []
    if ability.pay != "nothing":
        costs.append(f"{ability.pay} this")
    cost = f" ({', '.join(costs)})" if costs else ""
    return f"{LABELS['when'][ability.when]}{cost}: {describe_effect(ability)}."


@lru_cache(maxsize=4096)
def describe_effect(ability: Ability) -> str:
    """What a block does, without its timing or cost: "steal 1 VP from an opponent"."""
    whom, amount = LABELS["target"][ability.target], ability.amount
    s = "" if ability.target == "you" else "s"
    return {
        "gain_vp": f"{whom} gain{s} {amount} VP",
        "lose_vp": f"{whom} lose{s} {amount} VP",
        "steal_vp": f"steal {amount} VP from {whom}",
        "gain_mana": f"{whom} untap{s} {amount} mana",
        "tap": f"tap {whom}",
        "untap": f"untap {whom}",
        "destroy": f"destroy {whom}",
        "return": f"return {whom} to its owner's hand",
        "cards_cheaper": f"{whom} pay{s} {amount} less mana for cards",
        "cards_dearer": f"{whom} pay{s} {amount} more mana for cards",
        "vp_cheaper": f"{whom} pay{s} {amount} less mana for VP (at least 1)",
        "vp_dearer": f"{whom} pay{s} {amount} more mana for VP",
        "cancel": "cancel an opponent's effect in the chain",
        "free_text": "do what this card says",
    }[ability.effect]
