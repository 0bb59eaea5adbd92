"""A seat's half-written orders, and what each tap on the order form does to them."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from tablegames.engine import Refusal, Value, require
from tablegames.engine.values import read_value
from tablegames.leader import Batch, Colour, Location, Orders, Special
from tablegames.leader.cells import MAX_CELLS, whole_number
from tablegames.leader.orders import Hand, even_shares, left_to_spend, places_allowed
from tablegames.leader.preview import Preview, preview
from tablegames.leader.rule_language.rule import PAIRS, Pair
from tablegames.leader.view import LeaderView

from ..boards import Fields, Scene
from .guessing import changed_guess

Tab = Literal["orders", "reports", "rules"]
Tool = Colour | Literal["card", "destroy"]
Chooser = Annotated[str, msgspec.Meta(pattern="^(leader|turn)$")]
Reading = dict[Chooser, Annotated[int, msgspec.Meta(ge=0, le=1000)]]


class Draft(Value):
    turn: int
    orders: Orders = Orders()
    tool: Tool | None = None
    """What is in the player's hand, for the next location that they tap."""
    splitting: bool = False
    target: Location | None = None
    """Where cells are being destroyed."""
    odds: Preview | None = None
    tab: Tab = "orders"
    pair: Pair = PAIRS[3]
    reading: Reading = msgspec.field(default_factory=dict)
    """Which leader's report is open, and of which turn."""


class Tap(Value, tag_field="tap", tag=str.lower):
    """One use of a control. Its class name, in lower case, is the `tap` field in a template."""


class Pick(Tap):
    tool: Tool
    splitting: bool = False


class Touch(Tap):
    location: Location


class Share(Tap):
    """How many cells of a split colour go to one of its later locations. The first has the rest."""

    colour: Colour
    count: int
    place: Annotated[int, msgspec.Meta(ge=1)] = 1


class Destroy(Tap):
    colour: Colour
    location: Location
    count: int = 0


class Withdraw(Tap):
    """Take a Stimulation card back."""

    location: Location


class Choose(Tap):
    special: Special | None


class Clear(Tap):
    pass


class Forecast(Tap):
    pass


class Look(Tap):
    tab: Tab
    pair: Pair | None = None
    reading: Reading = msgspec.field(default_factory=dict)


AnyTap = Pick | Touch | Share | Destroy | Withdraw | Choose | Clear | Forecast | Look


def draft_of(scene: Scene) -> Draft:
    """The seat's draft for this turn. Failing that, its undone or sent orders, or a blank form."""
    view: LeaderView = scene.view
    with suppress(Refusal):  # It came from a class file that was edited by hand.
        if scene.draft.get("turn") == view.turn:
            return read_value(scene.draft, Draft, "The draft")
        if scene.undone:
            return Draft(view.turn, read_value(scene.undone.get("orders"), Orders, "The draft"))
    if view.own and view.own.sent:
        return Draft(view.turn, view.own.sent)
    hand = view.own and view.own.hand
    return Draft(view.turn, tool=hand.colours[0] if hand else None)


def changed_since_sent(view: LeaderView, orders: Orders) -> bool:
    sent = view.own.sent if view.own else None
    return sent is not None and _lines(sent) != _lines(orders)


def unsent(scene: Scene) -> str:
    if not changed_since_sent(scene.view, draft_of(scene).orders):
        return ""
    return "You have not sent your changes, so your earlier orders will be played. Hide anyway?"


def revise(scene: Scene, fields: Fields) -> Fields:
    view: LeaderView = scene.view
    draft = draft_of(scene)
    tap: AnyTap = read_value(fields, AnyTap, "That change")  # type: ignore[arg-type]
    if isinstance(tap, Look):
        draft = replace(draft, tab=tap.tab, pair=tap.pair or draft.pair, reading=tap.reading)
    elif not (view.own and view.own.hand):
        raise Refusal("There are no orders to write now.")
    elif isinstance(tap, Forecast):
        draft = replace(draft, odds=preview(view, draft.orders))
    else:
        changed = _tapped(view.own.hand, draft, tap)
        draft = changed if changed.orders == draft.orders else replace(changed, odds=None)
    kept: Fields = msgspec.to_builtins(draft)
    return kept


def compose(scene: Scene, fields: Fields) -> Fields:
    """Orders are sent from the draft. A guess is the last one, with one chance changed."""
    view: LeaderView = scene.view
    move = fields.get("type")
    if move not in ("send", "guess"):
        return fields
    if view.own is None:
        raise Refusal("Only a player can do that.")
    if move == "send":
        return {"type": move, "orders": msgspec.to_builtins(draft_of(scene).orders)}
    return {"type": move, "rules": msgspec.to_builtins(changed_guess(view.own.guess, fields))}


def _lines(orders: Orders) -> tuple[object, ...]:
    """In whatever order they were written."""
    return set(orders.place), set(orders.destroy), sorted(orders.stimulate), orders.special


def _tapped(hand: Hand, draft: Draft, tap: Tap) -> Draft:
    orders = draft.orders
    match tap:
        case Pick(tool, splitting):
            require(tool in (*hand.colours, "card", "destroy"), "That colour is not yours.", "L5")
            return replace(draft, tool=tool, splitting=splitting, target=None)
        case Touch(location):
            require(location in hand.body, f"The leader has no {location.title()} now.", "L5")
            return _touched(hand, draft, location)
        case Share(colour, count, place):
            shares = {b.location: b.count for b in orders.place if b.colour == colour}
            require(place < len(shares), f"Split the {colour} cells first.")
            first, chosen = (list(shares)[index] for index in (0, place))
            both = shares[first] + shares[chosen]
            count = min(max(count, 1), both - 1)
            orders = _placed(orders, colour, shares | {first: both - count, chosen: count})
        case Destroy(colour, location, count):
            count = whole_number(count, "The number of cells to destroy", 0, MAX_CELLS)
            others = [b for b in orders.destroy if (b.colour, b.location) != (colour, location)]
            doomed = [Batch(colour, location, count)] if count else []
            orders = replace(orders, destroy=(*others, *doomed))
        case Withdraw(location) if location in orders.stimulate:
            cards = list(orders.stimulate)
            cards.remove(location)
            orders = replace(orders, stimulate=tuple(cards))
        case Choose(special):
            orders = replace(orders, special=special)
        case Clear():
            return Draft(draft.turn, tool=hand.colours[0])
    return replace(draft, orders=orders)


def _touched(hand: Hand, draft: Draft, location: Location) -> Draft:
    orders, tool = draft.orders, draft.tool
    if tool is None:
        raise Refusal("First pick a colour or a card, then the place for it.")
    if tool == "destroy":
        return replace(draft, target=location)
    if tool == "card":
        require(left_to_spend(hand, orders).cards > 0, "You have no Stimulation cards left.", "L7")
        return replace(draft, orders=replace(orders, stimulate=(*orders.stimulate, location)))
    counts = {location: hand.allowance}
    if draft.splitting and (places := _places(orders, tool)):
        # A colour that is split as far as it can be moves its last share.
        kept = places[: min(hand.house.split, hand.allowance) - 1]
        require(kept, f"A colour can go to {places_allowed(hand.house)}.", "L5")
        require(location not in kept, "Pick a different location for the next share.")
        shares = even_shares(hand.allowance, len(kept) + 1)
        counts = dict(zip((*kept, location), shares, strict=True))
    orders = _placed(orders, tool, counts)
    unplaced = (colour for colour in hand.colours if not _places(orders, colour))
    return replace(draft, orders=orders, tool=next(unplaced, None), splitting=False)


def _places(orders: Orders, colour: Colour) -> list[Location]:
    return [batch.location for batch in orders.place if batch.colour == colour]


def _placed(orders: Orders, colour: Colour, counts: dict[Location, int]) -> Orders:
    others = (batch for batch in orders.place if batch.colour != colour)
    batches = (Batch(colour, location, count) for location, count in counts.items())
    return replace(orders, place=(*others, *batches))
