"""A game from end to end: when each move may be made, and which clause governs it.

In the rule book's order: `decks` (D2 to D7), `turn` (D8, D9), `abilities` (D10, D11), `chain`
(D12), `fields` (D13), `calls` (D14) and `ceremony` (D15 to D17). Of D18, blocks are in `effects`
and `targets`, and free text in `manual`. What the chronicle says of it all is in `narration`.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from tablegames.engine import Chance, Move, Refusal, SeatId, Waiting
from tablegames.mechanics.manual import Adjust, Applied
from tablegames.mechanics.timetable import Timetable, When, table_is_at

from . import abilities, calls, ceremony, chain, decks, fields, manual, moves, turn
from .pieces import from_seat, opponents_at
from .setup import DubiousSetup
from .state import BY_HAND, IN_PLAY, Duel, Player, Result, Step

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

TIMETABLE = Timetable(
    When(moves.Deal, {Step.DEAL}),
    When(moves.ChooseDeck, {Step.CHOOSE}),
    When((moves.PlayCard, moves.Buy, moves.EndMain), {Step.MAIN}),
    When(moves.Draw, {Step.DRAW}),
    When(moves.EndTurn, {Step.RAISE}),
    When(moves.Use, {Step.MAIN, Step.RESPOND, Step.WINDOW}),
    When(moves.Pass, {Step.RESPOND, Step.WINDOW}),
    When(moves.Aim, {Step.AIM}),
    When((moves.ThrowOut, moves.Settle, moves.Strike), IN_PLAY),
    When(moves.DealIn, IN_PLAY | {Step.CHOOSE}),
    When(moves.NameJudge, {Step.JUDGE}),
    When(moves.Punish, {Step.PUNISH}),
    When(moves.Lots, {Step.LOTS}),
    When(moves.Take, {Step.PICK}),
    When((Adjust, moves.Tap, moves.Untap, moves.MoveCard, Applied), BY_HAND),
    meanwhile=table_is_at(STEP_NAMES),
)


def start(setup: DubiousSetup) -> Duel:
    decks.check_entrants(setup)
    decks.check_race(setup)
    vp, tokens = setup.starting_vp, setup.tokens
    players = {
        seat: Player(seat, setup.entrant(seat).symbol or symbol, vp, tokens, tokens)
        for seat, symbol in zip(setup.seats, GUEST_SYMBOLS, strict=False)
    }
    brought = (signed for entrant in setup.entrants for signed in entrant.cards)
    starred = frozenset(signed.card.id for signed in brought if signed.starred)
    house, opponents = setup.in_public(), opponents_at(setup.seats)
    return Duel(setup, house, Step.DEAL, players, opponents, trophy=setup.trophy, starred=starred)


def waiting_for(duel: Duel) -> Waiting:
    also = duel.opponents[duel.asked[0]] if duel.step in BY_HAND else ()
    return _waiting(duel.step, duel.round, duel.asked, also)


@lru_cache(maxsize=4096)
def _waiting(
    step: Step, round: int, asked: tuple[SeatId, ...], also: tuple[SeatId, ...]
) -> Waiting:
    name = STEP_NAMES[step]
    if step in IN_PLAY:
        return Waiting(f"Round {round}: {name}", asked, also)
    return Waiting(
        name,
        asked,
        chance=step in (Step.DEAL, Step.JUDGE, Step.LOTS),
        together="decks" if step is Step.CHOOSE else "",
    )


def chance(duel: Duel, rng: Random) -> Chance:
    if duel.step is Step.DEAL:
        return decks.shuffle(duel, rng)
    if duel.step is Step.JUDGE:
        return ceremony.draw_judge(duel, rng)
    return ceremony.draw_lots(duel, rng)


def apply(duel: Duel, seat: SeatId, move: Move) -> Duel:
    TIMETABLE.check(move, duel.step)
    if take_part := _PARTS_OF_A_TURN.get(type(move)):
        return turn.play_on(take_part(duel, seat, move))
    match move:
        case moves.Deal():
            return decks.deal(duel, move)
        case moves.ChooseDeck(cards):
            return decks.choose(duel, seat, cards)
        case moves.DealIn(player, card):
            return decks.deal_in(duel, player, card)
        case moves.ThrowOut(player):
            return calls.throw_out(duel, player)
        case moves.NameJudge(judge):
            return ceremony.name_judge(duel, judge)
        case moves.Punish(card):
            return ceremony.punish(duel, card) if card else ceremony.decline(duel)
        case moves.Lots(cards):
            return ceremony.lay_out(duel, cards)
        case moves.Take(card):
            return ceremony.take(duel, card)
        case Adjust() | moves.Tap() | moves.Untap() | moves.MoveCard() | Applied():
            return manual.apply(duel, seat, move)
        case moves.Settle():
            return calls.settle(duel, move)
        case moves.Strike(link):
            return calls.strike(duel, link)
    raise Refusal("That is not a move in Dubious.")


def winners(duel: Duel) -> tuple[SeatId, ...]:
    return (ceremony.so_far(duel).winner,)


def turn_order(duel: Duel) -> tuple[SeatId, ...]:
    """Chance picks who goes first (D6), so it need not be the first seat."""
    return from_seat(duel.setup.seats, duel.first)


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


def _pass(duel: Duel) -> Duel:
    return abilities.decline(duel) if duel.step is Step.WINDOW else chain.decline(duel)


_PARTS_OF_A_TURN: Mapping[type[Move], Callable[[Duel, SeatId, Any], Duel]] = {
    moves.PlayCard: fields.play_card,
    moves.Use: chain.activate,
    moves.Aim: lambda duel, seat, move: chain.aim(duel, move.target),
    moves.Pass: lambda duel, seat, move: _pass(duel),
    moves.Buy: lambda duel, seat, move: turn.buy_vp(duel, seat),
    moves.EndMain: lambda duel, seat, move: turn.end_main_phase(duel),
    moves.Draw: lambda duel, seat, move: turn.draw(duel, move.card),
    moves.EndTurn: lambda duel, seat, move: turn.end_turn(duel, move),
}
"""The moves of D8 to D13, after which the turn plays on."""
