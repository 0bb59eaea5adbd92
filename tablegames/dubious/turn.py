"""A turn's six phases, and winning: D8 and D9."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import abilities, ceremony, chain, narration
from .moves import EndTurn
from .pieces import clockwise, find, from_seat, pay, with_player, without
from .state import Duel, Link, Phase, Step
from .triggers import trigger


def begin(duel: Duel, seat: SeatId) -> Duel:
    """D8: a turn opens with the recharge and the start phase."""
    duel = replace(duel, active=seat, end_triggered=False, drawn=0, uses={})
    return start_phase(recharge(narration.starts_turn(duel)))


def recharge(duel: Duel) -> Duel:
    """D8.1: untap your tokens, less any handicap (D7), and your cards wherever they lie (D13)."""
    seat = duel.active
    player = duel.players[seat]
    mana = max(0, player.tokens - player.handicap)
    duel = with_player(duel, replace(player, mana=mana, handicap=0))
    field = [
        replace(each, tapped=False) if each.tapped and each.owner == seat else each
        for each in duel.field
    ]
    return replace(duel, field=tuple(field))


def start_phase(duel: Duel) -> Duel:
    """D8.2: card effects trigger, then opponents may use abilities that allow it."""
    seat = duel.active
    duel = trigger(trigger(duel, "your_start", seat), "host_start", seat)
    return replace(duel, phase=Phase.START, window=duel.opponents[seat])


def main_phase(duel: Duel) -> Duel:
    """D8.3: once opponents have had their say, use abilities, play cards and buy VP."""
    return abilities.offer_to_opponents(duel) or _ask_in(duel, Phase.MAIN, Step.MAIN)


def buy_vp(duel: Duel, seat: SeatId) -> Duel:
    """D8.3: buy VP one at a time, as often as you can pay."""
    duel = pay(duel, seat, abilities.prices(duel, seat).vp)
    return chain.join(narration.buys(duel, seat), Link(0, "buy", seat))


def end_main_phase(duel: Duel) -> Duel:
    """D8.3: the main phase lasts until its player has done."""
    return replace(duel, phase=Phase.END, window=duel.opponents[duel.active])


def end_phase(duel: Duel) -> Duel:
    """D8.4: opponents may use abilities that allow it, then card effects trigger."""
    if offered := abilities.offer_to_opponents(duel):
        return offered
    if not duel.end_triggered:
        return trigger(replace(duel, window=(), end_triggered=True), "your_end", duel.active)
    return draw_phase(duel)


def draw_phase(duel: Duel) -> Duel:
    """D8.5: the card is of your choice, where there is a choice to make."""
    pile, due = duel.players[duel.active].discard, duel.setup.draws - duel.drawn
    if not (pile and due):
        return cap_phase(duel)
    return _ask_in(duel, Phase.DRAW, Step.DRAW) if len(pile) > due else draw(duel, pile[0].id)


def draw(duel: Duel, card_id: str) -> Duel:
    """D8.5: move one card from your discard pile to your hand."""
    player = duel.players[duel.active]
    card = find(player.discard, card_id)
    if card is None:
        raise Refusal("That card is not in your discard pile.", "D8")
    player = replace(player, hand=(*player.hand, card), discard=without(player.discard, card.id))
    duel = replace(with_player(duel, player), phase=Phase.DRAW, drawn=duel.drawn + 1)
    return narration.draws(duel, card)


def cap_phase(duel: Duel) -> Duel:
    """D8.6: the mana cap rises only if you choose."""
    return _ask_in(duel, Phase.RAISE, Step.RAISE)


def raise_cap(duel: Duel) -> Duel:
    """D8.6: every player gains the same tokens, tapped."""
    rise = duel.setup.cap_rise
    require(rise > 0, "At this table the mana cap cannot be raised.", "D8")
    players = {seat: replace(p, tokens=p.tokens + rise) for seat, p in duel.players.items()}
    return narration.raises_cap(replace(duel, players=players))


def end_turn(duel: Duel, move: EndTurn) -> Duel:
    return next_turn(raise_cap(duel) if move.raise_cap else duel)


def next_turn(duel: Duel) -> Duel:
    """Play goes clockwise, and a new round begins as it passes the first player."""
    order, following = from_seat(duel.setup.seats, duel.first), duel.opponents[duel.active][0]
    if order.index(following) > order.index(duel.active):
        return begin(duel, following)
    if duel.round < duel.setup.last_round:
        return begin(replace(duel, round=duel.round + 1), following)
    return call_time(duel)


def has_won(duel: Duel) -> bool:
    """D9: enough VP wins on your own turn, however you came by them, and on nobody else's."""
    active = duel.players[duel.active]
    return active.vp >= duel.setup.vp_to_win and not active.out


def call_time(duel: Duel) -> Duel:
    """After the last round the most VP wins, and a tie goes to whoever started later."""
    latest_first = reversed(clockwise(duel, duel.first))
    leader = max(latest_first, key=lambda seat: duel.players[seat].vp)
    return ceremony.begin(duel, leader, "stalemate")


def play_on(duel: Duel) -> Duel:
    """Do all that needs nobody's say. It is safe to call again on what it returns."""
    duel = replace(duel, asked=())
    while not (duel.asked or duel.ceremony):
        duel = _what_comes_next(duel)
    return duel


def _what_comes_next(duel: Duel) -> Duel:
    """A win comes before any effect (D9), and the whole chain before the turn goes on (D12)."""
    if duel.looping:
        return chain.hand_to_table(duel)
    if has_won(duel):
        return ceremony.begin(duel, duel.active, "points")
    if duel.triggered:
        return chain.add_triggered(duel)
    if duel.chain:
        return chain.offer_response(duel) or chain.resolve_newest(duel)
    if duel.players[duel.active].out:
        return next_turn(duel)
    return _GOES_ON_TO[duel.phase](duel)


_GOES_ON_TO: Mapping[Phase, Callable[[Duel], Duel]] = {
    Phase.START: main_phase,
    Phase.MAIN: main_phase,
    Phase.END: end_phase,
    Phase.DRAW: draw_phase,
    Phase.RAISE: cap_phase,
}


def _ask_in(duel: Duel, phase: Phase, step: Step) -> Duel:
    return replace(duel, phase=phase, window=(), step=step, asked=(duel.active,))
