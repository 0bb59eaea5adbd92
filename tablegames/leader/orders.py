"""What a side may order (L5 to L7, L14, L15), judged only by what that side knows."""

from collections.abc import Iterable, Iterator

from tablegames.engine import Refusal, Value

from .body import COLOURS_OF, Body, Location, Side, listed
from .cells import COLUMN, MAX_CELLS, Colour
from .house import Numbers
from .specials import CARD_OF, ways_to_play
from .state import Batch, Leader, Orders, Special


class Hand(Value):
    """What a side has to spend at the start of a turn."""

    side: Side
    turn: int
    body: Body
    """The last report."""
    cards: int
    has_special: bool
    house: Numbers

    @property
    def colours(self) -> tuple[Colour, ...]:
        return COLOURS_OF[self.side]

    @property
    def allowance(self) -> int:
        """L5: the new cells of each colour."""
        return self.house.allowance(self.turn)

    @property
    def special_card(self) -> str:
        return CARD_OF[self.side]

    @property
    def specials(self) -> tuple[Special, ...]:
        """Every way in which the special card can be played now. `specials.describe` tells each."""
        if not self.has_special or self.turn < self.house.specials_from:
            return ()
        return tuple(
            way for way in ways_to_play(self.side, self.body) if self.cards or not way.burn
        )

    def cells(self, colour: Colour, location: Location) -> int:
        """L6: the most that can be destroyed."""
        return self.body[location][COLUMN[colour]]


class Left(Value):
    """What a draft has not yet spent. A number is negative where it has overspent."""

    cells: dict[Colour, int]
    cards: int


def hand_of(leader: Leader, side: Side, house: Numbers) -> Hand:
    cards, has_special = house.stimulation_cards, True
    for turn in leader.turns:
        orders = turn.orders(side)
        cards -= orders.cards_spent
        has_special = has_special and not orders.special
    return Hand(side, len(leader.turns) + 1, leader.body, cards, has_special, house)


def left_to_spend(hand: Hand, draft: Orders) -> Left:
    cells = dict.fromkeys(hand.colours, hand.allowance)
    for batch in draft.place:
        if batch.colour in cells:
            cells[batch.colour] -= batch.count
    return Left(cells, hand.cards - draft.cards_spent)


def whole(hand: Hand, locations: Iterable[Location]) -> Orders:
    """Each colour, unsplit, to a location, and no card."""
    pairs = zip(hand.colours, locations, strict=True)
    return Orders(tuple(Batch(colour, location, hand.allowance) for colour, location in pairs))


def even_shares(cells: int, ways: int) -> list[int]:
    """The larger ones first."""
    each, spare = divmod(cells, ways)
    return [each + 1] * spare + [each] * (ways - spare)


def check(hand: Hand, orders: Orders) -> None:
    for problem in problems(hand, orders):
        raise problem


def problems(hand: Hand, draft: Orders) -> list[Refusal]:
    """Why a draft would be refused, or nothing if it is legal."""
    return list(_naming(hand, draft)) or [
        *_placement(hand, draft),
        *_destruction(hand, draft),
        *_special(hand, draft.special),
        *_stimulation(hand, draft),
    ]


def tidy(orders: Orders) -> Orders:
    """The same orders with one line for each colour and location, and none for no cells."""
    place, destroy = (
        tuple([Batch(colour, at, count) for (colour, at), count in _totals(batches).items()])
        for batches in (orders.place, orders.destroy)
    )
    return Orders(place, destroy, orders.stimulate, orders.special)


def places_allowed(house: Numbers) -> str:
    """L5, in words."""
    return {1: "one location", 2: "one location or two"}.get(
        house.split, f"up to {house.split} locations"
    )


def _totals(batches: Iterable[Batch]) -> dict[tuple[Colour, Location], int]:
    totals: dict[tuple[Colour, Location], int] = {}
    for batch in batches:
        where = batch.colour, batch.location
        totals[where] = totals.get(where, 0) + batch.count
    return {where: count for where, count in totals.items() if count > 0}


def _naming(hand: Hand, draft: Orders) -> Iterator[Refusal]:
    yours = hand.colours
    for batches, clause in ((draft.place, "L5"), (draft.destroy, "L6")):
        for colour in {batch.colour: None for batch in batches if batch.colour not in yours}:
            yield Refusal(
                f"Your colours are {listed(yours)}, so you cannot order {colour}.", clause
            )
        if [batch for batch in batches if not 0 <= batch.count <= MAX_CELLS]:
            yield Refusal(f"A number of cells must be from 0 to {MAX_CELLS:,}.", clause)
    named = [*[batch.location for batch in draft.place + draft.destroy], *draft.stimulate]
    for location in dict.fromkeys(named):
        if location not in hand.body:
            yield Refusal(f"The leader has no {location.title()} at the start of this turn.", "L5")


def _placement(hand: Hand, draft: Orders) -> Iterator[Refusal]:
    """L5: exactly the allowance of each colour, and in few enough locations."""
    sent = [colour for colour, _ in _totals(draft.place)]
    for colour, left in left_to_spend(hand, draft).cells.items():
        if left:
            amiss = f"{left:,} still to place" if left > 0 else f"{-left:,} too many"
            yield Refusal(f"Place exactly {hand.allowance} {colour} cells: {amiss}.", "L5")
        if (spread := sent.count(colour)) > hand.house.split:
            allowed = places_allowed(hand.house)
            yield Refusal(f"The {colour} cells can go to {allowed}, not {spread}.", "L5")


def _destruction(hand: Hand, draft: Orders) -> Iterator[Refusal]:
    """L6: only cells shown in the last report."""
    for (colour, location), count in _totals(draft.destroy).items():
        if count > (there := hand.cells(colour, location)):
            yield Refusal(
                f"The last report shows {there:,} {colour} in the {location.title()}, "
                f"so you cannot destroy {count:,}.",
                "L6",
            )


def _stimulation(hand: Hand, draft: Orders) -> Iterator[Refusal]:
    """L7: the cards must last the whole game."""
    if draft.cards_spent > hand.cards:
        cards = "1 Stimulation card" if hand.cards == 1 else f"{hand.cards} Stimulation cards"
        burn = ", counting the burn" if draft.cards_spent > len(draft.stimulate) else ""
        yield Refusal(
            f"You have {cards} left, and these orders spend {draft.cards_spent}{burn}.", "L7"
        )


def _special(hand: Hand, special: Special | None) -> Iterator[Refusal]:
    """L14: one card, not too early. L15: a burn or a nomination only where the table has one."""
    if special is None:
        return
    card, ways = hand.special_card, ways_to_play(hand.side, hand.body)
    if not hand.has_special:
        yield Refusal(f"You have played your {card} card already.", "L14")
    elif hand.turn < hand.house.specials_from:
        yield Refusal(f"{card} cannot be played before turn {hand.house.specials_from}.", "L14")
    elif special in ways:
        return
    elif special.burn and Special(burn=True) not in ways:
        yield Refusal("A burn is only for answering the other side's earlier special.", "L15")
    elif special.burn or Special() in ways:
        yield Refusal("There is nothing to choose between, so nominate nothing.", "L15")
    else:
        yield Refusal("Nominate Testes or Testes2, or burn a card to remove both.", "L15")
