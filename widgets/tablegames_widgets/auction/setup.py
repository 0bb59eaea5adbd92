"""Set-up: which of the players' own cards go into the game (X1)."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tablegames.engine import AnyGame, SeatId
from tablegames.engine.cards import AnyCardKind, Card
from tablegames.engine.classroom import Pupil
from tablegames.engine.library.owners import folded
from tablegames.engine.library.records import AnyHolding
from tablegames.engine.seats import Seat
from tablegames.engine.values import Value, read_value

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
    each: int | Callable[[Any], int]
    """How many for each player, or how to read that from the set-up."""

    def offered(self) -> Sequence[AnyHolding]:
        return site.library().search(self.kind.name, vetoed=False, size=MOST_OFFERED).holdings


class _Choice(Value):
    own_cards: bool = True
    cards: dict[str, bool] = msgspec.field(default_factory=dict)
    """By id. A card that was made after the page was drawn counts as ticked."""
    makers: tuple[str, ...] = ()
    """The pupils at this table, whose seats do not bear their names yet."""


class CardChoice:
    """A board's `setup_context`, `for_pupils` and `prepare`."""

    def __init__(self, game: AnyGame, *piles: Pile) -> None:
        self.game = game
        self.piles = piles

    def setup_context(self, seats: tuple[Seat, ...], options: Fields) -> Fields:
        makers = {owner.id: owner.name for owner in site.library().owners()}
        return {"piles": [(pile, pile.offered(), makers) for pile in self.piles]}

    def for_pupils(
        self, seated: Mapping[SeatId, Pupil], pupils: Sequence[Pupil], options: Fields
    ) -> Fields:
        return {**options, "makers": [pupil.name for pupil in seated.values()]}

    def prepare(self, seats: tuple[Seat, ...], options: Fields) -> Fields:
        """The table's own cards come first, then anybody's, then ready-made ones."""
        ours = {name: options[name] for name in _Choice.__struct_fields__ if name in options}
        rest = {name: value for name, value in options.items() if name not in ours}
        choice = read_value(ours, _Choice, "That set-up")
        setup = self.game.read_setup({**rest, "seats": [seat.id for seat in seats]})
        names = {folded(name) for name in (*choice.makers, *(seat.name for seat in seats))}
        for pile in self.piles:
            each = pile.each if isinstance(pile.each, int) else pile.each(setup)
            own = _ticked(pile, choice, names)
            ready_made = pile.kind.ready_made()
            cards = [*own, *random.sample(ready_made, len(ready_made))]
            rest[pile.field] = msgspec.to_builtins(cards[: each * len(seats)])
        return rest


def _ticked(pile: Pile, choice: _Choice, names: set[str]) -> list[Card]:
    offered = pile.offered() if choice.own_cards else ()
    ticked = [holding for holding in offered if choice.cards.get(holding.id, True)]
    if not ticked:
        return []
    here = {owner.id for owner in site.library().owners() if folded(owner.name) in names}
    random.shuffle(ticked)
    return [holding.card for holding in sorted(ticked, key=lambda each: each.maker not in here)]
