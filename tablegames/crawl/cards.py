"""The two cards that players write: heroes and locations (X1, X4, C1)."""

from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import require
from tablegames.engine.cards import Card

Skill = Literal["might", "wits", "agility"]
Feature = Literal["none", "heal", "toll", "shortcut", "collapse"]

HEAL = 3
TOLL = 1
SKILL_BUDGET = 8
GOLD_DISCOUNT = 5

FEATURES: dict[Feature, str] = {
    "none": "",
    "heal": f"Heal: whoever clears it gets back {HEAL} health.",
    "toll": f"Toll: each try pays its keeper {TOLL} gold.",
    "shortcut": "Shortcut: once cleared, it is one step from the entrance.",
    "collapse": "Collapse: whoever fails here tumbles back to the entrance.",
}


class Hero(Card):
    might: Annotated[int, Meta(ge=0, le=5, title="Might")] = 3
    wits: Annotated[int, Meta(ge=0, le=5, title="Wits")] = 3
    agility: Annotated[int, Meta(ge=0, le=5, title="Agility")] = 2

    @property
    def total(self) -> int:
        return self.might + self.wits + self.agility

    def level(self, skill: Skill) -> int:
        return self.might if skill == "might" else self.wits if skill == "wits" else self.agility


class Location(Card):
    skill: Annotated[Skill, Meta(title="Skill")] = "might"
    difficulty: Annotated[int, Meta(ge=6, le=14, title="Difficulty")] = 9
    damage: Annotated[int, Meta(ge=1, le=6, title="Damage")] = 3
    gold: Annotated[int, Meta(ge=0, le=9, title="Gold")] = 4
    feature: Annotated[Feature, Meta(title="Feature")] = "none"


def check_location(card: Location) -> None:
    require(
        card.feature == "none" or not card.text.strip(),
        f"“{card.title}” can have a feature or free text, but not both.",
        "X4",
    )


def off_budget(card: Hero | Location) -> str:
    """X1: how a card breaks its budget, or "" if it keeps to it."""
    if isinstance(card, Hero):
        must, due, has = "skills must total", SKILL_BUDGET, card.total
    else:
        must, due, has = "gold must be", card.difficulty - GOLD_DISCOUNT, card.gold
    return "" if has == due else f"its {must} {due}, not {has}"


def check_budget(*cards: Hero | Location) -> None:
    faults = [
        f"“{card.title}” is off budget: {why}." for card in cards if (why := off_budget(card))
    ]
    require(not faults, " ".join(faults), "X1")
