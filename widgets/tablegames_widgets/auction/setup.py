"""Set-up: which of the players' own cards go into the game (X1)."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tablegames.cards.owners import folded
from tablegames.cards.records import AnyHolding
from tablegames.classroom import Pupil
from tablegames.engine import AnyGame, SeatId
from tablegames.engine.cards import AnyCardKind
from tablegames.engine.values import Value, read_value
from tablegames.storage.seats import Seat

from .. import site
from ..boards import Fields

MOST_OFFERED = 200
"""Of each kind, the newest."""


@dataclass(frozen=True)
class Pile:
    """One kind of card that a game needs."""

    field: str
    """The set-up's tuple of these cards, which also names them in the plural."""
    kind: AnyCardKind
    each: Callable[[Any], int]
    """How many for each player, given the set-up."""
    objection: Callable[[Any, Fields], str] = lambda card, options: ""
    """Why these options keep a card out of the game, if they do."""

    def offered(self) -> Sequence[AnyHolding]:
        return site.library().search(self.kind.name, vetoed=False, size=MOST_OFFERED).holdings

    def marked(self, options: Fields) -> list[tuple[AnyHolding, str]]:
        """Each card on offer, with any objection to it."""
        return [(holding, self.objection(holding.card, options)) for holding in self.offered()]


class _Choice(Value):
    own_cards: bool = True
    cards: dict[str, bool] = msgspec.field(default_factory=dict)
    """By id. A card that was made after the page was drawn counts as ticked."""
    pupils: dict[SeatId, str] = msgspec.field(default_factory=dict)
    """Their names, for seats that do not bear them yet."""
    pupil_ids: dict[SeatId, str] = msgspec.field(default_factory=dict)


class CardChoice:
    """A board's `setup_context`, `for_pupils` and `prepare`."""

    def __init__(self, game: AnyGame, *piles: Pile) -> None:
        self.game = game
        self.piles = piles

    def setup_context(self, seats: tuple[Seat, ...], options: Fields) -> Fields:
        makers = {owner.id: owner.name for owner in site.library().owners()}
        piles = [(pile, pile.marked(options)) for pile in self.piles]
        return {"piles": piles, "makers": makers}

    def for_pupils(
        self, seated: Mapping[SeatId, Pupil], pupils: Sequence[Pupil], options: Fields
    ) -> Fields:
        return {
            **options,
            "pupils": {seat: pupil.name for seat, pupil in seated.items()},
            "pupil_ids": {seat: pupil.id for seat, pupil in seated.items()},
        }

    def prepare(self, seats: tuple[Seat, ...], options: Fields) -> Fields:
        """The table's own cards come first, then anybody's. The game fills any gaps."""
        ours = {name: options[name] for name in _Choice.__struct_fields__ if name in options}
        fields = {name: value for name, value in options.items() if name not in ours}
        choice = read_value(ours, _Choice, "That set-up")
        if not choice.own_cards:
            return fields
        setup = self.game.read_setup({**fields, "seats": [seat.id for seat in seats]})
        names = {seat.id: seat.name for seat in seats} | choice.pupils
        seat_of = _seats_of_makers(names, choice.pupil_ids)
        writers: dict[str, SeatId] = {}
        for pile in self.piles:
            allowed = (holding for holding, objection in pile.marked(options) if not objection)
            ticked = [holding for holding in allowed if choice.cards.get(holding.id, True)]
            chosen = _in_turn(ticked, seat_of)[: pile.each(setup) * len(seats)]
            fields[pile.field] = msgspec.to_builtins([holding.card for holding in chosen])
            writers |= {held.id: seat_of[held.maker] for held in chosen if held.maker in seat_of}
        return {**fields, "writers": writers}


def _seats_of_makers(
    names: Mapping[SeatId, str], pupil_ids: Mapping[SeatId, str]
) -> dict[str, SeatId]:
    """By owner's id: each pupil's own collection, and for any other seat those of its name."""
    library = site.library()
    tied = {owner.id: seat for seat, id in pupil_ids.items() if (owner := library.owner_for(id))}
    seats = {folded(name): seat for seat, name in names.items() if seat not in tied.values()}
    owners = library.owners()
    return {each.id: seats[name] for each in owners if (name := folded(each.name)) in seats} | tied


def _in_turn(holdings: list[AnyHolding], seat_of: Mapping[str, SeatId]) -> list[AnyHolding]:
    """Shuffled, with one card from each player before anybody's second, and outsiders' last."""
    taken: Counter[str] = Counter()

    def place(holding: AnyHolding) -> tuple[bool, int]:
        taken[holding.maker] += 1
        return holding.maker not in seat_of, taken[holding.maker]

    return sorted(random.sample(holdings, len(holdings)), key=place)
