"""Whom the game waits for, and which chapter of the rule book answers each move.

Set-up (D3, D6, D7) is in `decks`; a turn (D8-D13) in `turn`, `actions`, `legal` and `chain`;
free text and calls (D14, D18) in `manual`; and what follows the game (D15-D17) in `ceremony`.
"""

from collections.abc import Mapping, Set
from random import Random

from msgspec.structs import replace

from tablegames.engine import Chance, Move, Refusal, SeatId, Waiting, require
from tablegames.mechanics.manual import Adjust, Applied

from . import actions, ceremony, chain, decks, manual, moves, turn
from .pieces import opponents
from .state import BY_HAND, IN_PLAY, DubiousSetup, Duel, Player, Result, Step

GUEST_SYMBOLS = "●▲■◆♥"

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


def start(setup: DubiousSetup) -> Duel:
    decks.check_entrants(setup)
    players = {
        seat: Player(seat, setup.entrant(seat).symbol or symbol)
        for seat, symbol in zip(setup.seats, GUEST_SYMBOLS, strict=False)
    }
    return Duel(setup, Step.DEAL, players, trophy=setup.trophy)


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
    if duel.ceremony:
        return ceremony.apply(duel, move)
    match move:
        case moves.Deal():
            return decks.deal(duel, move)
        case moves.ChooseDeck(cards):
            return decks.choose(duel, seat, cards)
        case moves.Strike(link):
            return manual.strike(duel, link)
        case moves.ThrowOut(player):
            return manual.throw_out(duel, player)
        case moves.Settle(correction):
            return manual.apply(duel, seat, correction)
    if duel.step in BY_HAND:
        return manual.apply(duel, seat, move)
    return turn.advance(_take_part_in_turn(duel, seat, move))


def result(duel: Duel) -> Result:
    ending, held = ceremony.so_far(duel), ceremony.in_decks(duel)
    assert duel.trophy
    return Result(
        winner=ending.winner,
        won_by=ending.won_by,
        judge=ending.judge,
        rounds=duel.round,
        vp={seat: player.vp for seat, player in duel.players.items()},
        decks={seat: tuple(card.id for card in each.deck) for seat, each in duel.players.items()},
        dealt=tuple(held[card.id] for cards in duel.dealt.values() for card in cards),
        punished=held.get(ending.punished),
        ripped=ending.ripped,
        trophy=ceremony.holding(duel, ending.winner, duel.trophy),
        signatures=ceremony.signatures(duel),
        transfers=ceremony.transfers(duel),
    )


def reveals(before: Duel, after: Duel) -> bool:
    """A card has left a hand, or the ceremony has laid every deck open."""
    return (before.ceremony is None) != (after.ceremony is None) or any(
        card not in after.players[seat].hand
        for seat, player in before.players.items()
        for card in player.hand
    )


def _take_part_in_turn(duel: Duel, seat: SeatId, move: Move) -> Duel:
    """In the order of D8."""
    match move:
        case moves.PlayCard():
            return actions.play_card(duel, seat, move)
        case moves.Use():
            return actions.use(duel, seat, move)
        case moves.Buy():
            return actions.buy(duel, seat)
        case moves.Aim(target):
            require(target in chain.aims(duel), "That effect cannot be aimed there.")
            return chain.join_triggered(duel, target)
        case moves.Pass() if duel.step is Step.RESPOND:
            return replace(duel, responders=duel.responders[1:])
        case moves.Pass():
            return replace(duel, window=duel.window[1:])
        case moves.EndMain():
            return turn.end_main(duel)
        case moves.Draw(card):
            return turn.draw(duel, card)
    assert isinstance(move, moves.EndTurn)
    return turn.next_turn(turn.raise_cap(duel) if move.raise_cap else duel)
