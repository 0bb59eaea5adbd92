"""After the game: the Judge, the signing and the draw, D15 to D17."""

from random import Random

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import narration
from .cards import DubiousCard
from .moves import Lots, NameJudge
from .pieces import ask, find, without
from .state import Ceremony, Duel, Holding, Signature, Step, Transfer, Victory


def begin(duel: Duel, winner: SeatId, won_by: Victory) -> Duel:
    """A win ends play at once. With no loser left there is no Judge, and so no draw (D17)."""
    duel = replace(duel, ceremony=Ceremony(winner, won_by), chain=(), triggered=())
    duel = narration.wins(duel, winner, won_by)
    return ask(duel, Step.JUDGE) if losers(duel) else ask(narration.trophy_signed(duel), Step.OVER)


def losers(duel: Duel) -> tuple[SeatId, ...]:
    """D15: those who could be Judge, which nobody who was thrown out can (D14)."""
    return duel.opponents[so_far(duel).winner]


def draw_judge(duel: Duel, rng: Random) -> NameJudge:
    """D15: a random loser is the Judge."""
    return NameJudge(rng.choice(losers(duel)))


def name_judge(duel: Duel, judge: SeatId) -> Duel:
    require(judge in losers(duel), "The Judge must be one of the losers.", "D15")
    duel = replace(duel, ceremony=replace(so_far(duel), judge=judge))
    return ask(narration.is_judge(duel, judge), Step.PUNISH, judge)


def punishable(duel: Duel) -> list[Holding]:
    """D15: the Judge may punish one card in any other player's deck."""
    return [held for held in in_decks(duel).values() if held.seat != so_far(duel).judge]


def punish(duel: Duel, card_id: str) -> Duel:
    """D15: the first punishment fills the card's star, and a second rips it up."""
    ceremony = so_far(duel)
    held = next((each for each in punishable(duel) if each.card.id == card_id), None)
    if held is None:
        raise Refusal("The Judge can punish only a card in another player's deck.", "D15")
    ripped = card_id in duel.starred
    duel = replace(duel, ceremony=replace(ceremony, punished=card_id, ripped=ripped))
    return sign_trophy(narration.punishes(duel, ceremony.judge, held.card, ripped=ripped))


def decline(duel: Duel) -> Duel:
    """D15: or the Judge may decline."""
    return sign_trophy(narration.declines(duel, so_far(duel).judge))


def sign_trophy(duel: Duel) -> Duel:
    """D16: the trophy is signed between the punishment and the draw."""
    return ask(narration.trophy_signed(duel), Step.LOTS)


def signatures(duel: Duel) -> tuple[Signature, ...]:
    """D16: the trophy gets every player's own symbol."""
    return tuple(
        Signature(seat, duel.setup.entrant(seat).owner, player.symbol)
        for seat, player in duel.players.items()
    )


def piles(duel: Duel) -> tuple[tuple[DubiousCard, ...], tuple[DubiousCard, ...]]:
    """D17: the draw is from the Judge's deck and the Winner's, less a card just ripped."""
    ceremony = so_far(duel)
    ripped = ceremony.punished if ceremony.ripped else ""
    return duel.players[ceremony.judge].deck, without(duel.players[ceremony.winner].deck, ripped)


def stakes(duel: Duel) -> tuple[int, int]:
    """D17: how many cards are drawn from the Judge and from the Winner. A small deck gives all."""
    judges, winners = piles(duel)
    return min(duel.setup.judge_lots, len(judges)), min(duel.setup.winner_lots, len(winners))


def draw_lots(duel: Duel, rng: Random) -> Lots:
    """D17: they are drawn at random."""
    drawn = map(rng.sample, piles(duel), stakes(duel))
    return Lots(tuple(card.id for cards in drawn for card in cards))


def lay_out(duel: Duel, ids: tuple[str, ...]) -> Duel:
    """D17: they are laid out for the Judge."""
    judges, winners = ([card for card in pile if card.id in ids] for pile in piles(duel))
    due = stakes(duel)
    require(
        (len(judges), len(winners)) == due and len(ids) == sum(due),
        f"The draw is {due[0]} of the Judge's cards and {due[1]} of the Winner's.",
        "D17",
    )
    ceremony = replace(so_far(duel), lots=(*judges, *winners))
    return ask(replace(duel, ceremony=ceremony), Step.PICK, ceremony.judge)


def take(duel: Duel, card_id: str) -> Duel:
    """D17: the Judge takes one. The Winner takes the rest and the trophy."""
    ceremony = so_far(duel)
    card = find(ceremony.lots, card_id)
    if card is None:
        raise Refusal("Take one of the cards that are laid out.", "D17")
    duel = replace(duel, ceremony=replace(ceremony, taken=card_id))
    duel = narration.judge_takes(duel, ceremony.judge, card)
    return ask(narration.winner_takes(duel, ceremony.winner), Step.OVER)


def transfers(duel: Duel) -> tuple[Transfer, ...]:
    """D17: the cards of the draw that change hands."""
    ceremony, held = so_far(duel), in_decks(duel)
    moved = []
    for card in ceremony.lots:
        was = held[card.id]
        now = holding(duel, ceremony.judge if card.id == ceremony.taken else ceremony.winner, card)
        if now.seat != was.seat:
            moved.append(Transfer(card, was.seat, was.owner, now.seat, now.owner))
    return tuple(moved)


def so_far(duel: Duel) -> Ceremony:
    if duel.ceremony is None:
        raise Refusal("Nobody has won yet.")
    return duel.ceremony


def holding(duel: Duel, seat: SeatId, card: DubiousCard) -> Holding:
    return Holding(card, seat, duel.setup.entrant(seat).owner)


def in_decks(duel: Duel) -> dict[str, Holding]:
    return {
        card.id: holding(duel, seat, card)
        for seat, player in duel.players.items()
        for card in player.deck
    }
