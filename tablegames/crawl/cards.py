"""The two cards that players write: heroes and locations (X1, X4, C1)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablegames.engine import Value, require
from tablegames.engine.cards import Card

Skill = Literal["might", "wits", "agility"]
Feature = Literal["none", "heal", "toll", "shortcut", "collapse"]

HEAL = 3
TOLL = 1
SKILL_BUDGET = 8
GOLD_DISCOUNT = 5
MOST_SKILL = 5
MOST_GOLD = 9


def features(heal: int | str, toll: int | str) -> dict[Feature, str]:
    return {
        "none": "",
        "heal": f"Heal: whoever clears it gets back {heal} health.",
        "toll": f"Toll: each try pays its keeper {toll} gold.",
        "shortcut": "Shortcut: once cleared, it is one step from the entrance.",
        "collapse": "Collapse: whoever fails here tumbles back to the entrance.",
    }


FEATURES = features(HEAL, TOLL)


class Hero(Card):
    might: Annotated[int, Meta(ge=0, le=MOST_SKILL, title="Might")] = 3
    wits: Annotated[int, Meta(ge=0, le=MOST_SKILL, title="Wits")] = 3
    agility: Annotated[int, Meta(ge=0, le=MOST_SKILL, title="Agility")] = 2

    @property
    def total(self) -> int:
        return self.might + self.wits + self.agility

    def level(self, skill: Skill) -> int:
        return self.might if skill == "might" else self.wits if skill == "wits" else self.agility


class Location(Card):
    skill: Annotated[Skill, Meta(title="Skill")] = "might"
    difficulty: Annotated[int, Meta(ge=6, le=14, title="Difficulty")] = 9
    damage: Annotated[int, Meta(ge=1, le=6, title="Damage")] = 3
    gold: Annotated[int, Meta(ge=0, le=MOST_GOLD, title="Gold")] = 4
    feature: Annotated[Feature, Meta(title="Feature")] = "none"


def check_location(card: Location) -> None:
    require(
        card.feature == "none" or not card.text.strip(),
        f"“{card.title}” can have a feature or free text, but not both.",
        "X4",
    )


class Budget(Value):
    """X1: what every card must keep to, in a game with budgets."""

    skills: int = SKILL_BUDGET
    discount: int = GOLD_DISCOUNT

    def gold_for(self, card: Location) -> int:
        return max(0, min(MOST_GOLD, card.difficulty - self.discount))

    def fault(self, card: Hero | Location) -> str:
        """How a card breaks it, or "" if it keeps to it."""
        if isinstance(card, Hero):
            must, due, has = "skills must total", self.skills, card.total
        else:
            must, due, has = "gold must be", self.gold_for(card), card.gold
        return "" if has == due else f"its {must} {due}, not {has}"

    def check(self, *cards: Hero | Location) -> None:
        faults = [
            f"“{card.title}” is off budget: {why}." for card in cards if (why := self.fault(card))
        ]
        require(not faults, " ".join(faults), "X1")

    def fitted(self, hero: Hero) -> Hero:
        """The same hero on budget: points go to the weakest skill, or come off the strongest."""
        levels = [hero.might, hero.wits, hero.agility]
        while gap := self.skills - sum(levels):
            levels[levels.index(min(levels) if gap > 0 else max(levels))] += 1 if gap > 0 else -1
        return replace(hero, might=levels[0], wits=levels[1], agility=levels[2])
