"""When a card's effects work, and when its abilities can be used: D10 and D11."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, Value, require

from .cards import ACTIVATED, ON_PRICES, Ability, DubiousCard, Effect, When, abilities_of
from .moves import Use
from .pieces import ask, in_play, require_not_stopped
from .state import Duel, InPlay, Phase, Step
from .targets import players_meant, targets
from .triggers import Block, blocks_on, is_stopped

_VP_SURCHARGE: dict[Effect, int] = {"vp_dearer": 1, "vp_cheaper": -1}
_CARD_SURCHARGE: dict[Effect, int] = {"cards_dearer": 1, "cards_cheaper": -1}
_WINDOWS: dict[Phase, When] = {Phase.START: "others_start", Phase.END: "others_end"}


class Prices(Value):
    vp: int
    cards: tuple[int, ...]


def is_working(placed: InPlay, passive: Ability) -> bool:
    """D10: unless it says otherwise, a passive effect works only while its card is untapped."""
    return passive.when == "always" or not placed.tapped


def prices(duel: Duel, seat: SeatId, cards: tuple[DubiousCard, ...] = ()) -> Prices:
    """D10: passive effects change what a player pays, but never make a VP free."""
    on_vp = on_cards = 0
    for placed, _, passive in blocks_on(duel.field).get("passive", ()):
        if (
            passive.effect in ON_PRICES
            and is_working(placed, passive)
            and seat in players_meant(duel, passive.target, placed.owner, placed.host)
        ):
            on_vp += passive.amount * _VP_SURCHARGE.get(passive.effect, 0)
            on_cards += passive.amount * _CARD_SURCHARGE.get(passive.effect, 0)
    costs = [card.cost + on_cards if card.cost > -on_cards else 0 for card in cards]
    return Prices(max(1, duel.setup.vp_price + on_vp), tuple(costs))


def timing(step: Step, phase: Phase) -> When:
    """D11: an ability is for its owner's main phase, unless it names another time."""
    if step is Step.WINDOW:
        return _WINDOWS[phase]
    return "response" if step is Step.RESPOND else "main"


def usable(duel: Duel, seat: SeatId, when: When) -> list[tuple[Block, str]]:
    """D11: each ability and target that a player could use then, and pay for."""
    found = []
    for block in blocks_on(duel.field).get(when, ()):
        placed, _, ability = block
        if (
            placed.owner == seat
            and ability.mana <= duel.players[seat].mana
            and not (ability.pay == "tap" and placed.tapped)
            and not is_stopped(duel, placed.card)
        ):
            found += [(block, target) for target in targets(duel, seat, placed.card, ability)]
    return found


def from_first_able(duel: Duel, seats: tuple[SeatId, ...], when: When) -> tuple[SeatId, ...]:
    """D11: nobody is asked who has nothing that they could use, so a queue of seats skips them."""
    if blocks := blocks_on(duel.field).get(when):
        owners = [placed.owner for placed, _, _ in blocks]
        for at, seat in enumerate(seats):
            if seat in owners and usable(duel, seat, when):
                return seats[at:]
    return ()


def chosen(duel: Duel, seat: SeatId, move: Use) -> tuple[InPlay, Ability, str]:
    """D11: the card, ability and target that a player names, if it can be used just now."""
    placed = in_play(duel, move.card)
    if placed is None or placed.owner != seat:
        raise Refusal("You can use only your own cards, and only on a field.", "D13")
    abilities = abilities_of(placed.card)
    require(0 <= move.ability < len(abilities), "That card has no such ability.")
    ability, now = abilities[move.ability], timing(duel.step, duel.phase)
    require(ability.when in ACTIVATED, "That effect happens by itself.", "D11")
    require(ability.when == now, "That ability cannot be used at this moment.", "D11")
    require_not_stopped(duel, placed.card)
    require(not (ability.pay == "tap" and placed.tapped), "That card is already tapped.")
    reachable = targets(duel, seat, placed.card, ability)
    target = move.target or (reachable[0] if len(reachable) == 1 else "")
    require(target in reachable, "That ability needs a target that it can reach.")
    return placed, ability, target


def offer_to_opponents(duel: Duel) -> Duel | None:
    """D11: at the start and the end of a turn, ask each opponent. None: nobody is left to ask."""
    if duel.window and (able := from_first_able(duel, duel.window, _WINDOWS[duel.phase])):
        return ask(replace(duel, window=able), Step.WINDOW, able[0])
    return None


def decline(duel: Duel) -> Duel:
    """D11: an opponent need not use it, and the offer moves on."""
    return replace(duel, window=duel.window[1:])
