"""Players, cards and tokens: where they are, moving them, and the effects that this triggers."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import narration
from .cards import DubiousCard, When, abilities_of
from .state import Duel, InPlay, Link, Player, Step


def ask(duel: Duel, step: Step, *seats: SeatId) -> Duel:
    return replace(duel, step=step, asked=seats)


def from_seat(duel: Duel, start: SeatId) -> tuple[SeatId, ...]:
    seats = duel.setup.seats
    at = seats.index(start)
    return seats[at:] + seats[:at]


def clockwise(duel: Duel, start: SeatId) -> tuple[SeatId, ...]:
    """Those still in the game, from `start` onwards."""
    return tuple([seat for seat in from_seat(duel, start) if not duel.players[seat].out])


def opponents(duel: Duel, seat: SeatId) -> tuple[SeatId, ...]:
    order = clockwise(duel, seat)
    return order if duel.players[seat].out else order[1:]


def speaker(duel: Duel, seat: SeatId) -> SeatId:
    """Who acts for a seat: itself, or the next player if it has been thrown out."""
    return clockwise(duel, seat)[0]


def require_in_game(duel: Duel, seat: SeatId) -> None:
    require(seat in duel.players and not duel.players[seat].out, "That player is not in the game.")


def with_player(duel: Duel, player: Player) -> Duel:
    return replace(duel, players=duel.players | {player.seat: player})


def find(cards: Iterable[DubiousCard], card_id: str) -> DubiousCard | None:
    return next((card for card in cards if card.id == card_id), None)


def without(cards: Iterable[DubiousCard], card_id: str) -> tuple[DubiousCard, ...]:
    return tuple([card for card in cards if card.id != card_id])


def in_play(duel: Duel, card_id: str) -> InPlay | None:
    return next((placed for placed in duel.field if placed.card.id == card_id), None)


def cards_of(duel: Duel, seat: SeatId) -> list[InPlay]:
    return [placed for placed in duel.field if placed.owner == seat]


def cards_against(duel: Duel, seat: SeatId) -> list[InPlay]:
    return [placed for placed in duel.field if placed.owner != seat]


def link_numbered(duel: Duel, number: str) -> Link | None:
    return next((link for link in duel.chain if str(link.number) == number), None)


def unlink(duel: Duel, link: Link) -> Duel:
    rest = tuple(each for each in duel.chain if each is not link)
    return replace(duel, chain=rest, responders=duel.responders if rest else ())


def is_stopped(duel: Duel, card: DubiousCard) -> bool:
    """A card that was caught in a loop does nothing more that turn (D12)."""
    return duel.uses.get(card.id, 0) > duel.setup.loop_limit


def require_not_stopped(duel: Duel, card: DubiousCard) -> None:
    if is_stopped(duel, card):
        raise Refusal("That card was caught in a loop, so it rests until the next turn.", "D12")


def pay(duel: Duel, seat: SeatId, price: int) -> Duel:
    mana = duel.players[seat].mana
    if price > mana:
        raise Refusal(f"That costs {price} mana, and you have {mana}.", "D8")
    return change_mana(duel, seat, -price)


def change_mana(duel: Duel, seat: SeatId, change: int) -> Duel:
    player = duel.players[seat]
    return with_player(duel, replace(player, mana=max(0, min(player.tokens, player.mana + change))))


def change_vp(duel: Duel, seat: SeatId, change: int) -> Duel:
    """D9: VP never fall below 0."""
    player = duel.players[seat]
    change = max(change, -player.vp)
    if player.out or not change:
        return duel
    gained = player.gained + max(0, change)
    duel = with_player(duel, replace(player, vp=player.vp + change, gained=gained))
    duel = narration.vp_change(duel, seat, change)
    if change > 0:
        return trigger(duel, "opponent_gains", cards_against(duel, seat))
    return trigger(duel, "you_lose", cards_of(duel, seat))


def set_tapped(duel: Duel, placed: InPlay, tapped: bool) -> Duel:
    turned = replace(placed, tapped=tapped)
    return replace(duel, field=tuple([turned if each is placed else each for each in duel.field]))


def lift(duel: Duel, placed: InPlay) -> Duel:
    return replace(duel, field=tuple([each for each in duel.field if each is not placed]))


def to_hand(duel: Duel, placed: InPlay) -> Duel:
    owner = duel.players[placed.owner]
    return with_player(lift(duel, placed), replace(owner, hand=(*owner.hand, placed.card)))


def to_discard(duel: Duel, placed: InPlay) -> Duel:
    """D13: a card goes to its owner's discard pile, whoever's field it lay on."""
    owner = duel.players[placed.owner]
    return with_player(lift(duel, placed), replace(owner, discard=(*owner.discard, placed.card)))


def destroy(duel: Duel, placed: InPlay) -> Duel:
    """Destroy or sacrifice a card. Its parting effects trigger even if it was tapped."""
    return trigger(to_discard(duel, placed), "discarded", [replace(placed, tapped=False)])


def trigger(duel: Duel, when: When, cards: Iterable[InPlay]) -> Duel:
    """D8: effects that trigger together go clockwise from the active player."""
    links = [
        Link(0, "effect", placed.owner, placed.card, ability, placed.host)
        for placed in cards
        for ability in abilities_of(placed.card)
        if ability.when == when and not placed.tapped and not is_stopped(duel, placed.card)
    ]
    if not links:
        return duel
    seats = duel.setup.seats
    active = seats.index(duel.active)
    queue = sorted(
        (*duel.triggered, *links), key=lambda link: (seats.index(link.seat) - active) % len(seats)
    )
    return replace(duel, triggered=tuple(queue))
