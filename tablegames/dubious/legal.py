"""What things cost, what they can be aimed at, and which abilities can be used."""

from tablegames.engine import SeatId

from .cards import ON_CARDS, PASSIVE, Ability, DubiousCard, Effect, Target, When, abilities_of
from .pieces import clockwise, is_stopped, opponents
from .state import VP_PRICE, Duel, InPlay, Phase, Step

NO_CHOICE = ("",)


def card_prices(duel: Duel, seat: SeatId, cards: tuple[DubiousCard, ...]) -> list[int]:
    surcharge = _surcharge(duel, seat, "cards_dearer", "cards_cheaper")
    return [max(0, card.cost + surcharge) for card in cards]


def vp_price(duel: Duel, seat: SeatId) -> int:
    return max(1, VP_PRICE + _surcharge(duel, seat, "vp_dearer", "vp_cheaper"))


def _surcharge(duel: Duel, seat: SeatId, dearer: Effect, cheaper: Effect) -> int:
    total = 0
    for placed in duel.field:
        for ability in placed.card.abilities:
            if (
                ability.when in PASSIVE
                and ability.effect in (dearer, cheaper)
                and (ability.when == "always" or not placed.tapped)  # D10
                and seat in players_meant(duel, ability.target, placed.owner, placed.host)
            ):
                total += ability.amount if ability.effect == dearer else -ability.amount
    return total


def players_meant(
    duel: Duel, target: Target, you: SeatId, host: SeatId, chosen: SeatId = ""
) -> tuple[SeatId, ...]:
    if target == "everyone":
        return clockwise(duel, you)
    if target == "opponents":
        return opponents(duel, you)
    seat = you if target == "you" else host if target == "host" else chosen
    return () if duel.players[seat].out else (seat,)


def fields_for(duel: Duel, seat: SeatId, card: DubiousCard) -> tuple[SeatId, ...]:
    """Whose fields a card can be played onto (D13)."""
    if card.field == "own":
        return (seat,)
    return opponents(duel, seat) if card.field == "another" else clockwise(duel, seat)


def targets(duel: Duel, seat: SeatId, card: DubiousCard, ability: Ability) -> tuple[str, ...]:
    """What a block can be aimed at just now: `NO_CHOICE` if it needs no aiming."""
    if ability.effect == "cancel":
        theirs = [link for link in duel.chain if link.kind == "effect" and link.seat != seat]
        return tuple([str(link.number) for link in reversed(theirs)])
    if ability.effect in ON_CARDS:
        return tuple([each.card.id for each in duel.field if _suits(each, seat, card, ability)])
    if ability.target == "opponent" and ability.effect != "free_text":
        return opponents(duel, seat)
    return NO_CHOICE


def _suits(placed: InPlay, seat: SeatId, source: DubiousCard, ability: Ability) -> bool:
    itself = placed.card.id == source.id
    tapped = placed.tapped or (itself and ability.pay == "tap")
    pointless = ability.effect == ("tap" if tapped else "untap")
    if pointless or itself != (ability.target == "this_card"):
        return False
    if ability.target == "your_card":
        return placed.owner == seat
    return ability.target != "their_card" or placed.owner != seat


def timing(step: Step, phase: Phase) -> When:
    """Which abilities the player who is asked may use (D11)."""
    if step is Step.WINDOW:
        return "others_start" if phase is Phase.START else "others_end"
    return "response" if step is Step.RESPOND else "main"


def usable(duel: Duel, seat: SeatId, when: When) -> list[tuple[InPlay, int, str]]:
    """Each card, ability number and target that a player could use and pay for."""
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
