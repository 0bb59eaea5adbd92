"""A card (D1), and the blocks that it is built from (D18)."""

from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import Value
from tablegames.engine.cards import Card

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

OUT_OF_TURN: tuple[When, ...] = ("others_start", "others_end", "response")
ACTIVATED: tuple[When, ...] = ("main", *OUT_OF_TURN)
PASSIVE: tuple[When, ...] = ("passive", "always")
ON_CARDS: tuple[Effect, ...] = ("tap", "untap", "destroy", "return")
ON_PRICES: tuple[Effect, ...] = ("cards_cheaper", "cards_dearer", "vp_cheaper", "vp_dearer")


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
