"""The six phases (D8), and running the game on until somebody has a decision to make."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId

from . import ceremony, chain
from .legal import timing, usable
from .pieces import ask, clockwise, find, opponents, say, trigger, with_player, without
from .state import LAST_ROUND, VP_TO_WIN, Duel, Phase, Step


def advance(duel: Duel) -> Duel:
    """Do all that needs nobody's say. It is safe to call again on what it returns."""
    while duel.ceremony is None:
        active = duel.players[duel.active]
        if duel.looping:
            return ask(duel, Step.LOOP, chain.speaker(duel, duel.active))
        if active.vp >= VP_TO_WIN and not active.out:  # D9
            return ceremony.begin(duel, duel.active, "points")
        if duel.triggered or duel.chain:
            if asking := chain.question(duel):
                return asking
            duel = chain.move_on(duel)
        elif active.out:
            duel = next_turn(duel)
        elif duel.window:
            for at, seat in enumerate(duel.window):
                if usable(duel, seat, timing(Step.WINDOW, duel.phase)):
                    return ask(replace(duel, window=duel.window[at:]), Step.WINDOW, seat)
            duel = replace(duel, window=())
        elif duel.phase in (Phase.START, Phase.MAIN):
            return replace(duel, phase=Phase.MAIN, step=Step.MAIN, asked=(duel.active,))
        elif duel.phase is Phase.END and not duel.end_triggered:
            own = [placed for placed in duel.field if placed.owner == duel.active]
            duel = trigger(replace(duel, end_triggered=True), "your_end", own)
        elif duel.phase is Phase.RAISE or not active.discard:
            return replace(duel, phase=Phase.RAISE, step=Step.RAISE, asked=(duel.active,))
        elif len(active.discard) > 1:
            return replace(duel, phase=Phase.DRAW, step=Step.DRAW, asked=(duel.active,))
        else:
            duel = draw(duel, active.discard[0].id)
    return duel


def begin(duel: Duel, seat: SeatId) -> Duel:
    """Recharge, and queue the start phase's effects."""
    player = duel.players[seat]
    duel = with_player(duel, replace(player, mana=player.tokens - player.handicap, handicap=0))
    field = [replace(each, tapped=False) if each.owner == seat else each for each in duel.field]
    duel = replace(
        duel,
        active=seat,
        phase=Phase.START,
        field=tuple(field),
        window=opponents(duel, seat),
        end_triggered=False,
        uses={},
    )
    duel = say(duel, seat, "starts a turn")
    duel = trigger(duel, "your_start", [placed for placed in field if placed.owner == seat])
    return trigger(duel, "host_start", [placed for placed in field if placed.host == seat])


def end_main(duel: Duel) -> Duel:
    return replace(duel, phase=Phase.END, window=opponents(duel, duel.active))


def draw(duel: Duel, card_id: str) -> Duel:
    player = duel.players[duel.active]
    card = find(player.discard, card_id)
    if card is None:
        raise Refusal("That card is not in your discard pile.", "D8")
    player = replace(player, hand=(*player.hand, card), discard=without(player.discard, card.id))
    duel = replace(with_player(duel, player), phase=Phase.RAISE)
    return say(duel, duel.active, f"draws “{card.title}”")


def raise_cap(duel: Duel) -> Duel:
    players = {seat: replace(each, tokens=each.tokens + 1) for seat, each in duel.players.items()}
    return say(replace(duel, players=players), duel.active, "raises the mana cap")


def next_turn(duel: Duel) -> Duel:
    seats, following = duel.setup.seats, opponents(duel, duel.active)[0]
    first = seats.index(duel.first)
    order = seats[first:] + seats[:first]
    if order.index(following) > order.index(duel.active):
        return begin(duel, following)
    if duel.round < LAST_ROUND:
        return begin(replace(duel, round=duel.round + 1), following)
    latest_first = reversed(clockwise(duel, duel.first))
    leader = max(latest_first, key=lambda seat: duel.players[seat].vp)
    return ceremony.begin(duel, leader, "stalemate")
