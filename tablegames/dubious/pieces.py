"""Players, cards and tokens: where they are, moving them, and the effects that this triggers."""

from collections.abc import Container, Iterable

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import narration
from .cards import DubiousCard
from .state import Duel, InPlay, Link, Opponents, Player, Step
from .triggers import is_stopped, trigger, trigger_card


def ask(duel: Duel, step: Step, *seats: SeatId) -> Duel:
    return replace(duel, step=step, asked=seats)


def from_seat(seats: tuple[SeatId, ...], start: SeatId) -> tuple[SeatId, ...]:
    at = seats.index(start)
    return seats[at:] + seats[:at]


def opponents_at(seats: tuple[SeatId, ...], out: Container[SeatId] = ()) -> Opponents:
    return {
        seat: tuple([other for other in from_seat(seats, seat)[1:] if other not in out])
        for seat in seats
    }


def clockwise(duel: Duel, start: SeatId) -> tuple[SeatId, ...]:
    """Those still in the game, from `start` onwards."""
    others = duel.opponents[start]
    return others if duel.players[start].out else (start, *others)


def speaker(duel: Duel, seat: SeatId) -> SeatId:
    """Who acts for a seat: itself, or the next player if it has been thrown out."""
    return clockwise(duel, seat)[0]


def require_in_game(duel: Duel, seat: SeatId) -> None:
    require(seat in duel.players and not duel.players[seat].out, "That player is not in the game.")


def with_player(duel: Duel, player: Player) -> Duel:
    return replace(duel, players={**duel.players, player.seat: player})


def find(cards: Iterable[DubiousCard], card_id: str) -> DubiousCard | None:
    for card in cards:
        if card.id == card_id:
            return card
    return None


def without(cards: Iterable[DubiousCard], card_id: str) -> tuple[DubiousCard, ...]:
    return tuple([card for card in cards if card.id != card_id])


def in_play(duel: Duel, card_id: str) -> InPlay | None:
    for placed in duel.field:
        if placed.card.id == card_id:
            return placed
    return None


def link_numbered(duel: Duel, number: str) -> Link | None:
    return next((link for link in duel.chain if str(link.number) == number), None)


def unlink(duel: Duel, link: Link) -> Duel:
    rest = tuple(each for each in duel.chain if each is not link)
    return replace(duel, chain=rest, responders=duel.responders if rest else ())


def require_not_stopped(duel: Duel, card: DubiousCard) -> None:
    if is_stopped(duel, card):
        raise Refusal("That card was caught in a loop, so it rests until the next turn.", "D12")


def pay(duel: Duel, seat: SeatId, price: int) -> Duel:
    player = duel.players[seat]
    if price > player.mana:
        raise Refusal(f"That costs {price} mana, and you have {player.mana}.", "D8")
    return with_player(duel, replace(player, mana=player.mana - price)) if price else duel


def change_mana(duel: Duel, seat: SeatId, change: int) -> Duel:
    player = duel.players[seat]
    return with_player(duel, replace(player, mana=max(0, min(player.tokens, player.mana + change))))


def change_vp(duel: Duel, seat: SeatId, change: int) -> Duel:
    """D9: VP never fall below 0."""
    player = duel.players[seat]
    change = change if change > -player.vp else -player.vp
    if player.out or not change:
        return duel
    gained = player.gained + change if change > 0 else player.gained
    duel = with_player(duel, replace(player, vp=player.vp + change, gained=gained))
    duel = narration.vp_change(duel, seat, change)
    return trigger(duel, "opponent_gains" if change > 0 else "you_lose", seat)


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
    return trigger_card(to_discard(duel, placed), "discarded", placed)
