"""When a card's effects work, and when its abilities can be used: D10 and D11."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from .cards import ACTIVATED, PASSIVE, Ability, DubiousCard, Effect, When, abilities_of
from .moves import Use
from .pieces import ask, in_play, is_stopped, require_not_stopped
from .state import Duel, InPlay, Phase, Step
from .targets import players_meant, targets


def is_working(placed: InPlay, passive: Ability) -> bool:
    """D10: unless it says otherwise, a passive effect works only while its card is untapped."""
    return passive.when == "always" or not placed.tapped


def card_prices(duel: Duel, seat: SeatId, cards: tuple[DubiousCard, ...]) -> list[int]:
    """D10: each card's cost, as changed by the passive effects on the field."""
    surcharge = _surcharge(duel, seat, "cards_dearer", "cards_cheaper")
    return [max(0, card.cost + surcharge) for card in cards]


def vp_price(duel: Duel, seat: SeatId) -> int:
    """D10: passive effects change the price of a VP too, but never make it free."""
    return max(1, duel.setup.vp_price + _surcharge(duel, seat, "vp_dearer", "vp_cheaper"))


def timing(step: Step, phase: Phase) -> When:
    """D11: an ability is for its owner's main phase, unless it names another time."""
    if step is Step.WINDOW:
        return "others_start" if phase is Phase.START else "others_end"
    return "response" if step is Step.RESPOND else "main"


def usable(duel: Duel, seat: SeatId, when: When) -> list[tuple[InPlay, int, str]]:
    """D11: each card, ability number and target that a player could use then, and pay for."""
    mana = duel.players[seat].mana
    return [
        (placed, number, target)
        for placed in duel.field
        if placed.owner == seat
        for number, ability in enumerate(abilities_of(placed.card))
        if ability.when == when
        and ability.mana <= mana
        and not (ability.pay == "tap" and placed.tapped)
        and not is_stopped(duel, placed.card)
        for target in targets(duel, seat, placed.card, ability)
    ]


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


def offer_to_opponents(duel: Duel) -> Duel:
    """D11: at the start and the end of a turn, ask each opponent who has an ability for then."""
    now = timing(Step.WINDOW, duel.phase)
    for at, seat in enumerate(duel.window):
        if usable(duel, seat, now):
            return ask(replace(duel, window=duel.window[at:]), Step.WINDOW, seat)
    return replace(duel, window=())


def decline(duel: Duel) -> Duel:
    """D11: an opponent need not use it, and the offer moves on."""
    return replace(duel, window=duel.window[1:])


def _surcharge(duel: Duel, seat: SeatId, dearer: Effect, cheaper: Effect) -> int:
    total = 0
    for placed in duel.field:
        for ability in placed.card.abilities:
            if (
                ability.when in PASSIVE
                and ability.effect in (dearer, cheaper)
                and is_working(placed, ability)
                and seat in players_meant(duel, ability.target, placed.owner, placed.host)
            ):
                total += ability.amount if ability.effect == dearer else -ability.amount
    return total
