"""Whom the game waits for, and which move does what."""

from collections.abc import Mapping, Set
from random import Random

from msgspec.structs import replace

from tablegames.engine import Chance, Move, Refusal, SeatId, Waiting, require
from tablegames.engine.manual import Adjust, Applied

from . import actions, ceremony, chain, decks, manual, moves, turn
from .pieces import find, opponents
from .state import BY_HAND, IN_PLAY, Duel, Step

STEP_NAMES: Mapping[Step, str] = {
    Step.DEAL: "Dealing",
    Step.CHOOSE: "Choosing decks",
    Step.MAIN: "Main phase",
    Step.AIM: "Choosing a target",
    Step.RESPOND: "Responses",
    Step.WINDOW: "Opponents' abilities",
    Step.MANUAL: "Free text",
    Step.LOOP: "An endless loop",
    Step.DRAW: "Draw phase",
    Step.RAISE: "The mana cap",
    Step.JUDGE: "Naming the Judge",
    Step.PUNISH: "The punishment",
    Step.LOTS: "The draw",
    Step.PICK: "The Judge's pick",
    Step.OVER: "Game over",
}

_STEPS_FOR: Mapping[type[Move], Set[Step]] = {
    moves.Deal: {Step.DEAL},
    moves.ChooseDeck: {Step.CHOOSE},
    **dict.fromkeys((moves.PlayCard, moves.Buy, moves.EndMain), frozenset({Step.MAIN})),
    moves.Use: {Step.MAIN, Step.RESPOND, Step.WINDOW},
    moves.Aim: {Step.AIM},
    moves.Pass: {Step.RESPOND, Step.WINDOW},
    moves.Draw: {Step.DRAW},
    moves.EndTurn: {Step.RAISE},
    **dict.fromkeys((Adjust, moves.Tap, moves.Untap, moves.MoveCard, Applied), BY_HAND),
    **dict.fromkeys((moves.Settle, moves.Strike, moves.ThrowOut), IN_PLAY),
    moves.NameJudge: {Step.JUDGE},
    moves.Punish: {Step.PUNISH},
    moves.Lots: {Step.LOTS},
    moves.Take: {Step.PICK},
}


def waiting_for(duel: Duel) -> Waiting:
    step, name = duel.step, STEP_NAMES[duel.step]
    if step in IN_PLAY:
        also = opponents(duel, duel.asked[0]) if step in BY_HAND else ()
        return Waiting(f"Round {duel.round}: {name}", duel.asked, also)
    return Waiting(
        name,
        duel.asked,
        chance=step in (Step.DEAL, Step.JUDGE, Step.LOTS),
        together="decks" if step is Step.CHOOSE else "",
    )


def chance(duel: Duel, rng: Random) -> Chance:
    if duel.step is Step.DEAL:
        return decks.shuffle(duel, rng)
    if duel.step is Step.JUDGE:
        return moves.NameJudge(rng.choice(ceremony.losers(duel)))
    return ceremony.draw_lots(duel, rng)


def apply(duel: Duel, seat: SeatId, move: Move) -> Duel:
    if duel.step not in _STEPS_FOR[type(move)]:
        raise Refusal(f"That cannot be done now. The table is at: {STEP_NAMES[duel.step]}.")
    match move:
        case moves.PlayCard():
            duel = actions.play_card(duel, seat, move)
        case moves.Buy():
            duel = actions.buy(duel, seat)
        case moves.EndMain():
            duel = turn.end_main(duel)
        case moves.EndTurn(raise_cap):
            duel = turn.next_turn(turn.raise_cap(duel) if raise_cap else duel)
        case moves.Use():
            duel = actions.use(duel, seat, move)
        case moves.Pass() if duel.step is Step.RESPOND:
            duel = replace(duel, responders=duel.responders[1:])
        case moves.Pass():
            duel = replace(duel, window=duel.window[1:])
        case moves.Aim(target):
            require(target in chain.aims(duel), "That effect cannot be aimed there.")
            duel = chain.join_triggered(duel, target)
        case moves.Draw(card_id):
            card = find(duel.players[seat].discard, card_id)
            if card is None:
                raise Refusal("That card is not in your discard pile.", "D8")
            duel = turn.draw(duel, card)
        case _:
            return _apply_outside_the_turn(duel, seat, move)
    return turn.advance(duel)


def _apply_outside_the_turn(duel: Duel, seat: SeatId, move: Move) -> Duel:
    match move:
        case moves.Deal():
            return decks.deal(duel, move)
        case moves.ChooseDeck(cards):
            return decks.choose(duel, seat, cards)
        case moves.NameJudge(judge):
            return ceremony.name_judge(duel, judge)
        case moves.Punish(card):
            return ceremony.punish(duel, card)
        case moves.Lots(cards):
            return ceremony.lay_out(duel, cards)
        case moves.Take(card):
            return ceremony.take(duel, card)
        case moves.Strike(link):
            return manual.strike(duel, link)
        case moves.ThrowOut(player):
            return manual.throw_out(duel, player)
        case moves.Settle(correction):
            return manual.apply(duel, seat, correction)
    return manual.apply(duel, seat, move)


def reveals(before: Duel, after: Duel) -> bool:
    """A card has left a hand, or the ceremony has laid every deck open."""
    return (before.ceremony is None) != (after.ceremony is None) or any(
        card not in after.players[seat].hand
        for seat, player in before.players.items()
        for card in player.hand
    )
