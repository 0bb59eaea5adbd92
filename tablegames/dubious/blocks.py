"""The blocks that a card is built from (D18), and the rules text that they read as."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import Refusal, Value, require
from tablegames.engine.cards import Card, CardKind

MAX_ABILITIES = 4

When = Literal[
    "on_play",
    "your_start", "your_end", "host_start", "opponent_plays", "opponent_gains", "you_lose",
    "discarded",
    "main", "others_start", "others_end", "response",
    "passive", "always",
]  # fmt: skip
Effect = Literal[
    "gain_vp", "lose_vp", "steal_vp", "gain_mana",
    "tap", "untap", "destroy", "return",
    "cards_cheaper", "cards_dearer", "vp_cheaper", "vp_dearer",
    "cancel", "free_text",
]  # fmt: skip
Target = Literal[
    "you", "opponent", "opponents", "everyone", "host",
    "this_card", "your_card", "their_card", "any_card",
]  # fmt: skip

ACTIVATED: tuple[When, ...] = ("main", "others_start", "others_end", "response")
PASSIVE: tuple[When, ...] = ("passive", "always")
ON_CARDS: tuple[Effect, ...] = ("tap", "untap", "destroy", "return")
ON_PRICES: tuple[Effect, ...] = ("cards_cheaper", "cards_dearer", "vp_cheaper", "vp_dearer")

_PLAYERS: tuple[Target, ...] = ("you", "opponent", "opponents", "everyone", "host")
_CARDS: tuple[Target, ...] = ("their_card", "your_card", "any_card", "this_card")
TARGETS: Mapping[Effect, tuple[Target, ...]] = {
    "gain_vp": _PLAYERS,
    "lose_vp": _PLAYERS,
    "steal_vp": ("opponent", "opponents", "host"),
    "gain_mana": _PLAYERS,
    **dict.fromkeys(ON_CARDS, _CARDS),
    **dict.fromkeys(ON_PRICES, ("you", "opponents", "everyone", "host")),
    "cancel": (),
    "free_text": (),
}
"""What each effect can be aimed at. An effect with no targets ignores the field."""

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
    "VP": "Victory points. Have 10 on your own turn and you win. They never fall below 0.",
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


class Ability(Value):
    """When it happens, what it costs, what it does, and to whom."""

    when: Annotated[When, Meta(title="When")] = "on_play"
    mana: Annotated[int, Meta(ge=0, le=10, title="Mana to use it")] = 0
    pay: Annotated[Literal["nothing", "tap", "sacrifice"], Meta(title="Other cost")] = "nothing"
    effect: Annotated[Effect, Meta(title="What it does")] = "gain_vp"
    amount: Annotated[int, Meta(ge=1, le=10, title="How much")] = 1
    target: Annotated[Target, Meta(title="To whom")] = "you"


class DubiousCard(Card):
    cost: Annotated[int, Meta(ge=0, le=20, title="Mana cost")] = 2
    field: Annotated[Literal["own", "another", "any"], Meta(title="Played onto")] = "own"
    lasts: Annotated[Literal["stays", "once"], Meta(title="Afterwards")] = "stays"
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MAX_ABILITIES, title="Blocks")] = ()


def abilities_of(card: DubiousCard) -> tuple[Ability, ...]:
    """A card's blocks. Free text that no block times counts on play and in the main phase."""
    if not card.text or any(ability.effect == "free_text" for ability in card.abilities):
        return card.abilities
    return (*card.abilities, Ability(effect="free_text"), Ability("main", effect="free_text"))


def check(card: DubiousCard) -> None:
    """Refuse blocks that do not fit together."""
    for number, ability in enumerate(card.abilities, 1):
        if fault := _fault(card, ability):
            raise Refusal(f"Block {number} of “{card.title}” {fault}.")
    require(card.title.strip(), "A card needs a title.", "D1")


def _fault(card: DubiousCard, ability: Ability) -> str:
    when, effect, targets = ability.when, ability.effect, TARGETS[ability.effect]
    if targets and ability.target not in targets:
        return f"must be aimed at one of: {', '.join(LABELS['target'][each] for each in targets)}"
    if when not in ACTIVATED and (ability.mana or ability.pay != "nothing"):
        return "happens by itself, so it cannot have a cost"
    if effect in ON_PRICES and when not in PASSIVE:
        return "changes a cost, so it must be passive"
    if when in PASSIVE and effect not in (*ON_PRICES, "free_text"):
        return "is passive, so it must change a cost or be free text"
    if effect == "cancel" and when != "response":
        return "cancels an effect, so it must be used in response"
    if effect == "free_text" and not card.text.strip():
        return "needs some free text on the card"
    gone = when == "discarded" or ability.pay == "sacrifice"
    if gone and effect in ON_CARDS and ability.target == "this_card":
        return "is aimed at this card, which will have left the field by then"
    if card.lasts == "once" and when != "on_play":
        return "would never happen: a one-shot card only works when you play it"
    return ""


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


def _ready_made() -> Sequence[DubiousCard]:
    from .content import starters, trophies  # The content is made of this module's types.

    return (*starters(), *trophies())


KIND = CardKind("dubious", "Dubious card", DubiousCard, _ready_made, check)
