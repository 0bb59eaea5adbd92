"""A crawl's options, its cards, and every number in its rule book."""

from typing import Annotated

from msgspec import Meta, field

from tablegames.engine import SeatId, Setup, house_rule
from tablegames.mechanics.auction import Sharing
from tablegames.mechanics.writing import WRITES_EACH, WRITES_RULE, option

from .cards import GOLD_DISCOUNT, HEAL, SKILL_BUDGET, TOLL, Budget, Hero, Location

HEALTH = 10
MENACE = 15
MOST_CARDS = 2000

_NO_WRITERS = (
    "People would write cards to earn applause. Bots use ready-made ones, which earn none."
)
_NO_BUDGETS = "It counts only in a game with Budgets, where people would write their cards to fit."


class CrawlSetup(Setup):
    sharing: Sharing = "auction"
    budgets: Annotated[
        bool, Meta(title="Budgets", description="Keeps every card fair. Best with a shuffle.")
    ] = False
    locations_each: Annotated[
        int,
        house_rule("Locations each", "C1", 1, 8, "One is placed every turn, until none is left."),
    ] = 4
    writing: Annotated[bool, option("locations")] = False
    heroes: Annotated[tuple[Hero, ...], Meta(max_length=MOST_CARDS)] = ()
    locations: Annotated[tuple[Location, ...], Meta(max_length=MOST_CARDS)] = ()
    writers: dict[str, SeatId] = field(default_factory=dict)
    """Who wrote a location, by its id, for the applause (C8)."""

    health: Annotated[
        int,
        house_rule(
            "Health", "C2", 1, 30, "What a hero starts with, and the most that one can have."
        ),
    ] = HEALTH
    threat_step: Annotated[
        int,
        house_rule("The dark grows by", "C6", 0, 6, "How much more health it takes each round."),
    ] = 2
    menace: Annotated[
        int, house_rule("Menace", "C2", 0, 50, "For all your bids on locations, and to place them.")
    ] = MENACE
    first_gold: Annotated[
        int, house_rule("First player’s gold", "C2", 0, 20, "A head start, at a table of any size.")
    ] = 0
    dice: Annotated[
        int, house_rule("Dice in a challenge", "C5", 1, 4, "They are added to the hero’s skill.")
    ] = 2
    rest: Annotated[
        int, house_rule("Health from a rest", "C5", 0, 10, "The dark still takes its share.")
    ] = 2
    stride: Annotated[
        int, house_rule("Squares in a walk", "C5", 1, 8, "An uncleared location still stops you.")
    ] = 3
    keepers_share: Annotated[
        int,
        house_rule(
            "Keeper’s share, per cent", "C5", 0, 200, "Of the gold that a rival wins there."
        ),
    ] = 50
    gold_per_damage: Annotated[
        int, house_rule("Keeper’s gold per damage", "C5", 0, 5, "Earned when a rival fails there.")
    ] = 1
    menace_per_gold: Annotated[
        int, house_rule("Menace worth 1 gold", "C7", 1, 10, "For what is left at the end.")
    ] = 4
    dark_from: Annotated[
        int,
        house_rule(
            "Round when the dark comes",
            "C6",
            1,
            8,
            "Until then, it takes nothing.",
            beyond_bots="People would get ready for the dark. Bots look only one turn ahead.",
        ),
    ] = 2
    health_kept: Annotated[
        int, house_rule("Health you cannot bid", "C2", 1, 30, "The rest can go on a hero.")
    ] = 1
    small_table_gold: Annotated[
        int,
        house_rule(
            "Gold for a small table",
            "C2",
            0,
            5,
            "More for the first player, for each player short of four.",
        ),
    ] = 1
    heal: Annotated[
        int, house_rule("Health from a heal", "X4", 0, 10, "For clearing a location that heals.")
    ] = HEAL
    toll: Annotated[
        int,
        house_rule(
            "Gold for a toll",
            "X4",
            0,
            10,
            "Paid to its keeper for each try.",
            beyond_bots="People would avoid a dear toll, or bid for it. Bots ignore tolls.",
        ),
    ] = TOLL
    map_width: Annotated[
        int, house_rule("Map width", "C3", 3, 11, "In squares, with the entrance in the middle.")
    ] = 9
    map_height: Annotated[
        int, house_rule("Map height", "C3", 3, 9, "In squares, with the entrance in the middle.")
    ] = 7
    applause: Annotated[
        int,
        house_rule(
            "Gold for applause",
            "C8",
            0,
            10,
            "For writing a location that is cleared in a fair fight.",
            beyond_bots=_NO_WRITERS,
        ),
    ] = 2
    fair_from: Annotated[
        int,
        house_rule(
            "Easiest fair fight",
            "C8",
            1,
            14,
            "What the hero needed on the dice.",
            beyond_bots=_NO_WRITERS,
        ),
    ] = 5
    fair_to: Annotated[
        int,
        house_rule(
            "Hardest fair fight",
            "C8",
            1,
            14,
            "What the hero needed on the dice.",
            beyond_bots=_NO_WRITERS,
        ),
    ] = 9
    skill_budget: Annotated[
        int,
        house_rule(
            "Skill budget",
            "X1",
            0,
            15,
            "With Budgets, what a hero’s skills add up to.",
            beyond_bots=_NO_BUDGETS,
        ),
    ] = SKILL_BUDGET
    gold_discount: Annotated[
        int,
        house_rule(
            "Gold below difficulty",
            "X1",
            0,
            10,
            "With Budgets, how much less a location’s gold is.",
            beyond_bots=_NO_BUDGETS,
        ),
    ] = GOLD_DISCOUNT
    writes_each: Annotated[int, WRITES_RULE] = WRITES_EACH

    @property
    def budget(self) -> Budget | None:
        return Budget(self.skill_budget, self.gold_discount) if self.budgets else None

    @property
    def locations_needed(self) -> int:
        return len(self.seats) * self.locations_each
