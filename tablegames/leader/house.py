"""The numbers that a table may change, and what follows from them."""

from typing import Annotated

from tablegames.engine import Value
from tablegames.engine.house_rules import house_rule

MAX_TURNS = 12
MAX_MEETINGS = 2_048_000
"""L10's most for a location in a turn. With these ranges, it keeps a count within `MAX_CELLS`."""

MULTIPLY = {2: "double", 3: "triple", 4: "quadruple"}
"""What a card of each power does."""

_CARDS_UNSTUDIED = (
    "The bots never put two cards on one location, and never work out the meeting rules. "
    "People would pile cards where the rules favour them."
)

Turns = Annotated[int, house_rule("Turns", "L4", 1, MAX_TURNS, "The verdict follows the last.")]
Interactions = Annotated[
    int,
    house_rule(
        "Meetings a turn",
        "L10",
        10,
        5000,
        "In each location, before any Stimulation card.",
        beyond_bots="The bots never work out the meeting rules. "
        "People would, and the more that cells meet, the more it would help them.",
    ),
]
StimulationCards = Annotated[
    int,
    house_rule(
        "Stimulation cards",
        "L7",
        0,
        12,
        "Each side's, for the whole game.",
        beyond_bots=_CARDS_UNSTUDIED,
    ),
]
CardPower = Annotated[
    int,
    house_rule(
        "A card's power",
        "L10",
        2,
        4,
        "A Stimulation card multiplies a location's meetings by this.",
        beyond_bots=_CARDS_UNSTUDIED,
    ),
]
NewCells = Annotated[int, house_rule("New cells on turn 1", "L5", 2, 100, "Of each colour.")]
ExtraCells = Annotated[
    int,
    house_rule("Extra cells each turn", "L5", 0, 100, "How many more than on the turn before."),
]
Split = Annotated[
    int,
    house_rule("Places for a colour", "L5", 1, 4, "The most that its new cells are split between."),
]
SpecialsFrom = Annotated[
    int,
    house_rule(
        "First turn for specials",
        "L14",
        1,
        MAX_TURNS + 1,
        "If it is after the last turn, there are none.",
        beyond_bots="The best bot saves its special for the last turn. "
        "People would sometimes play theirs early.",
    ),
]


class Numbers(Value):
    """A set-up's house rules. Unlike the set-up, they hold no secret."""

    turns: Turns = 5
    interactions: Interactions = 500
    stimulation_cards: StimulationCards = 6
    card_power: CardPower = 2
    new_cells: NewCells = 10
    extra_cells: ExtraCells = 10
    split: Split = 2
    specials_from: SpecialsFrom = 3

    def allowance(self, turn: int) -> int:
        """L5: the new cells of each colour."""
        return self.new_cells + self.extra_cells * (turn - 1)

    def meetings(self, cards: int) -> int:
        """L10: in a location with so many Stimulation cards, from both sides."""
        stimulated: int = self.interactions * self.card_power**cards
        return min(stimulated, MAX_MEETINGS)

    @property
    def has_specials(self) -> bool:
        return self.specials_from <= self.turns


DESIGNERS = Numbers()
